//! Reading a book of any program, which its first bytes name.

use std::io::{BufReader, Read};

use crate::book::{self, Book};
use crate::error::BookError;
use crate::{edax, egaroucid};

/// More than a book of ours with the most positions takes on 8x8.
const MAX_BYTES: u64 = 8 << 30;

impl Book {
    /// Reads and checks a book of ours, Edax's `book.dat` or Egaroucid's `.egbk3`.
    pub fn read(file: impl Read) -> Result<Self, BookError> {
        let (mut file, mut bytes) = (BufReader::new(file), Vec::new());
        file.by_ref().take(book::MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes == book::MAGIC {
            file.take(MAX_BYTES).read_to_end(&mut bytes)?;
            Self::decode(bytes)
        } else if let Some(rest) = bytes.strip_prefix(edax::MAGIC) {
            edax::read(&mut rest.chain(file))
        } else if let Some(rest) = bytes.strip_prefix(egaroucid::MAGIC) {
            egaroucid::read(&mut rest.chain(file))
        } else {
            Err(BookError::Foreign)
        }
    }
}
