//! Books on disk, with the file's name in every error.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use outflank_book::Book;

pub fn open(path: &Path) -> Result<Book> {
    let read = || Book::read(File::open(path)?);
    read().with_context(|| path.display().to_string())
}

/// The file is replaced whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| path.display().to_string())
}
