//! The books of Outflank, Edax and Egaroucid.

#![no_main]

use outflank_book::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    // Without the right checksum, a book of ours would never get as far as its positions.
    if bytes.starts_with(b"outflank") && bytes.len() >= 24 {
        let checksum = crc32fast::hash(&bytes[24..]);
        bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
    }
    let Ok(book) = Book::read(&bytes[..]) else { return };
    for position in book.positions() {
        let Some(chosen) = book.choose(&position, 1) else { continue };
        book.line(&position, chosen.played).iter().fold(position, |at, &one| at.play(one).unwrap());
    }
    if let Ok(exported) = book.merged(&book).to_edax() {
        Book::read(&exported[..]).unwrap();
    }
});
