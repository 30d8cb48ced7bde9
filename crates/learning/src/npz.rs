//! NumPy's `.npz` files, written in flat memory.
//!
//! An array's header needs its length, so its rows wait in a temporary file until all are there.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// An array's name, NumPy's code for its type, and the shape of one row.
pub type Layout = (&'static str, &'static str, Vec<usize>);

pub struct Npz {
    draft: AtomicWriteFile,
    arrays: Vec<(Layout, File)>,
}

impl Npz {
    pub fn new(path: &Path, layouts: Vec<Layout>) -> io::Result<Self> {
        // It would be replaced by a plain file.
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let draft = AtomicWriteFile::open(path)?;
        // The system's temporary folder may be in memory.
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
        let arrays = layouts.into_iter().map(|layout| Ok((layout, tempfile::tempfile_in(folder)?)));
        Ok(Self { draft, arrays: arrays.collect::<io::Result<_>>()? })
    }

    /// Adds whole rows to the arrays, in their order.
    pub fn append(&mut self, rows: &[Vec<u8>]) -> io::Result<()> {
        self.arrays.iter_mut().zip(rows).try_for_each(|((_, file), bytes)| file.write_all(bytes))
    }

    /// Puts the file in place.
    pub fn commit(mut self) -> io::Result<()> {
        let mut archive = ZipWriter::new(BufWriter::new(&mut self.draft));
        let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(true);
        for ((name, kind, row), mut file) in self.arrays {
            let width: u64 = kind[2..].parse().map_err(io::Error::other)?;
            let rows = file.stream_position()? / (width * row.iter().product::<usize>() as u64);
            let shape: String = row.iter().map(|length| format!("{length}, ")).collect();
            let header = format!(
                "{{'descr': '{kind}', 'fortran_order': False, 'shape': ({rows}, {shape}), }}"
            );
            archive.start_file(format!("{name}.npy"), options)?;
            // Version 1.0, and a header of 118 bytes, which aligns the data.
            archive.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
            writeln!(archive, "{header:<117}")?;
            file.rewind()?;
            io::copy(&mut file, &mut archive)?;
        }
        archive.finish()?.flush()?;
        self.draft.commit()
    }
}
