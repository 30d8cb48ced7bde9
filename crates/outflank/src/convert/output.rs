//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub enum Output {
    Stream {
        out: BufWriter<Box<dyn Write>>,
        is_watched: bool,
    },
    /// The draft has no name until it is complete, so that not even a kill leaves it behind.
    File {
        path: PathBuf,
        draft: BufWriter<File>,
    },
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Output {
    /// Fails at once if the file could not be written later.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let stream = |out: Box<dyn Write>, is_watched| Self::Stream {
            out: BufWriter::with_capacity(1 << 16, out),
            is_watched,
        };
        let Some(given) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(stream(Box::new(io::stdout()), io::stdout().is_terminal()));
        };
        let open = || {
            let existing = fs::metadata(given).ok();
            // A device or a pipe is written to, not replaced.
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Ok(stream(Box::new(File::options().write(true).open(given)?), false));
            }
            ensure!(existing.is_none_or(|file| !file.permissions().readonly()), "it is read-only");
            let path = fs::canonicalize(given).unwrap_or_else(|_| given.to_owned());
            fs::metadata(folder(&path))?;
            let draft = BufWriter::with_capacity(1 << 16, tempfile::tempfile_in(folder(&path))?);
            Ok(Self::File { path, draft })
        };
        open().with_context(|| given.display().to_string())
    }

    pub fn nowhere() -> Self {
        Self::Stream { out: BufWriter::new(Box::new(io::sink())), is_watched: false }
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        match self {
            Self::Stream { out, is_watched } => {
                out.write_all(text.as_bytes())?;
                Ok(if *is_watched { out.flush() } else { Ok(()) }?)
            }
            Self::File { path, draft } => {
                draft.write_all(text.as_bytes()).with_context(|| path.display().to_string())
            }
        }
    }

    /// Lets whoever reads a stream see what there is so far.
    pub fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream { out, .. } = self { out.flush() } else { Ok(()) }
    }

    /// Puts the file in place. Without this, whatever was there stays.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let Self::File { path, draft } = self else { return Ok(()) };
        let replace = || -> io::Result<()> {
            let mut draft = draft.into_inner()?;
            draft.rewind()?;
            // Made as any new file is, so that the user's mask decides who may read it.
            let mut named =
                tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
            if let Ok(old) = fs::metadata(&path) {
                named.as_file().set_permissions(old.permissions())?;
            }
            io::copy(&mut draft, named.as_file_mut())?;
            named.as_file().sync_all()?;
            named.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        replace().with_context(|| path.display().to_string())
    }
}
