//! A folder of students' work.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The names in a folder, sorted so that every machine numbers them alike.
/// Hidden files are left out.
pub fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(PathBuf::from(entry?.file_name())));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.to_string_lossy().starts_with('.'));
    names.sort();
    Ok(names)
}
