//! Why a book cannot be used.

use std::io;

use outflank_board::Size;

/// The most positions in a book. Egaroucid's largest have some tens of millions.
pub const MAX_POSITIONS: usize = 100_000_000;

/// Why a book cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    /// The file cannot be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not an opening book of Outflank, Edax (book.dat) or Egaroucid (.egbk3)")]
    Foreign,
    /// It is a program's book, in a version that is not read.
    #[error("a book of {program} in format {found}, but this release reads format {known}")]
    Format {
        /// The program's name.
        program: &'static str,
        /// The file's version.
        found: u32,
        /// The version that is read.
        known: u32,
    },
    /// It was cut short or changed.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// It says that it has too many positions.
    #[error("a book of {0} positions, but the most is {MAX_POSITIONS}")]
    TooLarge(usize),
    /// Edax plays on 8x8 alone.
    #[error("a book for {0} cannot be written for Edax, which plays on 8x8")]
    NotStandard(Size),
}

impl BookError {
    /// The error of a read in the middle of a book, where the end of the file is damage.
    pub(crate) fn in_body(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("the file is cut short".to_owned()),
            _ => error.into(),
        }
    }

    /// The number of positions that a header gives, if it is within the limit.
    pub(crate) fn count(bytes: [u8; 4]) -> Result<usize, Self> {
        let count = u32::from_le_bytes(bytes) as usize;
        if count > MAX_POSITIONS { Err(Self::TooLarge(count)) } else { Ok(count) }
    }
}

/// The next `N` bytes of a book.
pub fn take<const N: usize>(file: &mut impl io::Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map_err(BookError::in_body)?;
    Ok(bytes)
}

/// Fails if a book goes on after the positions that its header counts.
pub fn expect_end(file: &mut impl io::Read) -> Result<(), BookError> {
    match file.read(&mut [0])? {
        0 => Ok(()),
        _ => Err(BookError::Damaged("the file goes on after its last position".to_owned())),
    }
}
