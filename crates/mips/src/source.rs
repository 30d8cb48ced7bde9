//! Source files as students save them.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_INCLUDED_FILES: usize = 100;

/// A text file, with line feeds for its line endings.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    pub fn decode(name: &str, file: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        decoder
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| error.to_string())?;
        if bytes.contains(&0) || bytes.len() > MAX_FILE_BYTES {
            return Err("not a text file of at most 1 MB".to_owned());
        }
        Ok(Self::new(name, &String::from_utf8_lossy(&bytes)))
    }

    /// The names in its `.include` lines.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| {
            let (directive, rest) = line.trim_start().split_once('"')?;
            directive.trim_end().eq_ignore_ascii_case(".include").then(|| rest.split('"').next())?
        })
    }

    /// Whether an `.include` of `path` means this file. Folders and letter case are ignored,
    /// since course sites flatten the one and Windows forgives the other.
    pub fn answers_to(&self, path: &str) -> bool {
        let file_name = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_lowercase);
        file_name(&self.name) == file_name(path)
    }

    /// Reads the files of one program, and those that they include from their own folder or below.
    pub fn read_all(paths: &[impl AsRef<Path>]) -> Result<Vec<Self>, String> {
        let open = |path: &Path| {
            let file = File::open(path).map_err(|error| error.to_string())?;
            Self::decode(&path.to_string_lossy(), file)
        };
        let mut sources = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let named = |cause| {
                if paths.len() > 1 { format!("{}: {cause}", path.display()) } else { cause }
            };
            sources.push(open(path).map_err(named)?);
        }
        let mut next = 0;
        while next < sources.len() && sources.len() < paths.len() + MAX_INCLUDED_FILES {
            let folder = Path::new(&sources[next].name).with_file_name("");
            let wanted: Vec<String> =
                sources[next].includes().map(|name| name.replace('\\', "/")).collect();
            for name in wanted {
                let mut parts = Path::new(&name).components();
                let stays_inside =
                    parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
                let path = folder.join(&name);
                let is_plain_file = path.symlink_metadata().is_ok_and(|file| file.is_file());
                if stays_inside
                    && is_plain_file
                    && !sources.iter().any(|known| known.answers_to(&name))
                {
                    sources.push(open(&path).map_err(|cause| format!("{name}: {cause}"))?);
                }
            }
            next += 1;
        }
        Ok(sources)
    }
}

/// A line's code, and the comment after it if there is one.
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let (mut quote, mut escaped) = (None, false);
    for (at, symbol) in line.char_indices() {
        match (quote, symbol) {
            (None, '#') => return (&line[..at], Some(&line[at + 1..])),
            (None, '"' | '\'') => quote = Some(symbol),
            (Some(open), _) if open == symbol && !escaped => quote = None,
            _ => {}
        }
        escaped = symbol == '\\' && !escaped;
    }
    (line, None)
}
