//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

pub enum Output {
    Stream {
        out: BufWriter<Box<dyn Write>>,
        is_watched: bool,
    },
    /// On Linux the draft has no name until it is complete, so not even a kill leaves it behind.
    File {
        path: PathBuf,
        draft: BufWriter<AtomicWriteFile>,
    },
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
            let draft = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(&path)?);
            Ok(Self::File { path, draft })
        };
        open().with_context(|| given.display().to_string())
    }

    pub fn nowhere() -> Self {
        Self::Stream { out: BufWriter::new(Box::new(io::sink())), is_watched: false }
    }

    pub fn write(&mut self, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
        match self {
            Self::Stream { out, is_watched } => {
                out.write_all(contents.as_ref())?;
                Ok(if *is_watched { out.flush() } else { Ok(()) }?)
            }
            Self::File { path, draft } => {
                draft.write_all(contents.as_ref()).with_context(|| path.display().to_string())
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
        let replace = || draft.into_inner()?.commit();
        replace().with_context(|| path.display().to_string())
    }
}
