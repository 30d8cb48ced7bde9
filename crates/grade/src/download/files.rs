//! The files of a folder or a zip, with the zips inside it opened.
//!
//! Nothing is unpacked to disk here, so no name in an archive can lead anywhere.

use std::fs;
use std::io::{Cursor, Read, Seek};
use std::path::{Component, Path};

use outflank_mips::Source;
use zip::ZipArchive;

const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
/// In one student's zip, with the zips inside it.
const STUDENT: Budget = Budget { files: 2000, bytes: 64 << 20 };
const CLASS: Budget = Budget { files: 200_000, bytes: 4 << 30 };
const MAX_ARCHIVE_DEPTH: usize = 3;
const MAX_FOLDER_DEPTH: usize = 20;
/// A little more than a source file may have, even in UTF-16.
const MAX_TEXT_BYTES: u64 = 3 << 20;

pub struct Found {
    /// With `/` between its parts. A zip counts as a folder.
    pub path: String,
    /// The error says why it cannot be used.
    pub text: Result<String, String>,
}

struct Budget {
    files: usize,
    bytes: u64,
}

/// Hidden files, and what operating systems add to an archive.
fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn is_archive(path: &str, start: &[u8]) -> bool {
    let is_document = [".docx", ".xlsx", ".pptx", ".odt", ".pages", ".jar"]
        .iter()
        .any(|end| path.to_lowercase().ends_with(end));
    start.starts_with(b"PK\x03\x04") && !is_document
}

struct Reader<'a> {
    found: Vec<Found>,
    /// A folder that is not to be read: that of our own results.
    skipped: Option<&'a Path>,
}

impl Reader<'_> {
    fn refuse(&mut self, path: &str, reason: impl ToString) {
        self.found.push(Found { path: path.to_owned(), text: Err(reason.to_string()) });
    }

    fn folder(&mut self, folder: &Path, prefix: &str, budget: &mut Budget) -> std::io::Result<()> {
        let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        if entries.iter().all(|entry| is_litter(&entry.file_name().to_string_lossy()))
            && !prefix.is_empty()
        {
            self.refuse(prefix, "an empty folder");
        }
        for entry in entries {
            let (name, kind) =
                (entry.file_name().to_string_lossy().into_owned(), entry.file_type()?);
            let path = format!("{prefix}{name}");
            let outcome = match () {
                () if is_litter(&name) || self.skipped == Some(&entry.path()) => Ok(()),
                () if kind.is_dir() && path.matches('/').count() < MAX_FOLDER_DEPTH => {
                    self.folder(&entry.path(), &format!("{path}/"), budget)
                }
                () if kind.is_file() => {
                    fs::File::open(entry.path()).map(|file| self.file(&path, file, 0, budget))
                }
                () => Err(std::io::Error::other(
                    "a link, a device or a folder nested too deep, which is not followed",
                )),
            };
            outcome.unwrap_or_else(|error| self.refuse(&path, error));
        }
        Ok(())
    }

    fn file(&mut self, path: &str, mut file: impl Read, depth: usize, budget: &mut Budget) {
        budget.files = budget.files.saturating_sub(1);
        if budget.files == 0 || budget.bytes == 0 {
            return self.refuse(path, "beyond the limit of files or bytes");
        }
        let mut bytes = Vec::new();
        let read = file.by_ref().take(4).read_to_end(&mut bytes).and_then(|_| {
            let most = if is_archive(path, &bytes) { MAX_ARCHIVE_BYTES } else { MAX_TEXT_BYTES };
            file.take(most).read_to_end(&mut bytes)
        });
        budget.bytes = budget.bytes.saturating_sub(bytes.len() as u64);
        let outcome = match read {
            Err(error) => Err(error.to_string()),
            Ok(_) if !is_archive(path, &bytes) => Source::decode(path, &bytes[..]).map(|source| {
                self.found.push(Found { path: path.to_owned(), text: Ok(source.text) })
            }),
            Ok(_) if bytes.len() as u64 > MAX_ARCHIVE_BYTES => {
                Err("a zip of more than 64 MB".to_owned())
            }
            Ok(_) if depth >= MAX_ARCHIVE_DEPTH => {
                Err(format!("zips are nested more than {MAX_ARCHIVE_DEPTH} deep"))
            }
            Ok(_) if depth > 0 => {
                self.archive(Cursor::new(bytes), &format!("{path}/"), depth + 1, budget)
            }
            Ok(_) => self.archive(Cursor::new(bytes), &format!("{path}/"), 1, &mut { STUDENT }),
        };
        outcome.unwrap_or_else(|reason| self.refuse(path, reason));
    }

    fn archive(
        &mut self,
        file: impl Read + Seek,
        prefix: &str,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let mut archive =
            ZipArchive::new(file).map_err(|error| format!("not a readable zip: {error}"))?;
        let before = self.found.len();
        for index in 0..archive.len() {
            if budget.files == 0 || budget.bytes == 0 {
                return Err("the rest of this zip is beyond the limit of files or bytes".to_owned());
            }
            let name = archive
                .name_for_index(index)
                .and_then(Result::ok)
                .unwrap_or("?".into())
                .replace('\\', "/");
            let parts: Vec<&str> =
                name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
            let path = format!("{prefix}{}", parts.join("/"));
            let is_plain = |part: &&str| {
                matches!(Path::new(part).components().next(), Some(Component::Normal(_)))
            };
            match archive.by_index(index) {
                _ if !parts.iter().all(is_plain) => {
                    self.refuse(&path, "its name leads outside its folder")
                }
                _ if name.ends_with('/')
                    || parts.is_empty()
                    || parts.iter().any(|part| is_litter(part)) => {}
                Ok(entry) if entry.is_symlink() => {
                    self.refuse(&path, "a link, which is not followed")
                }
                Ok(entry) => self.file(&path, entry, depth, budget),
                Err(error) => self.refuse(&path, error),
            }
        }
        if self.found.len() == before {
            Err("a zip with no files in it".to_owned())
        } else {
            Ok(())
        }
    }
}

/// `root` is a folder, a zip, or one file.
pub fn read(root: &Path, skipped: Option<&Path>) -> Result<Vec<Found>, String> {
    let (root, skipped) = (
        root.canonicalize().map_err(|error| error.to_string())?,
        skipped.and_then(|path| path.canonicalize().ok()),
    );
    let (mut reader, mut budget) =
        (Reader { found: Vec::new(), skipped: skipped.as_deref() }, CLASS);
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    if root.is_dir() {
        reader.folder(&root, "", &mut budget).map_err(|error| error.to_string())?;
    } else {
        let file = fs::File::open(&root).map_err(|error| error.to_string())?;
        match name.to_lowercase().ends_with(".zip") {
            true => reader.archive(file, "", 0, &mut budget)?,
            false => reader.file(&name, file, 0, &mut budget),
        }
    }
    if budget.files == 0 || budget.bytes == 0 {
        return Err("it has more than 200,000 files or 4 GB".to_owned());
    }
    Ok(reader.found)
}
