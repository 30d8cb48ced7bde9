//! The books that come with Outflank.

use std::sync::OnceLock;

use outflank_board::Size;

use crate::book::Book;

fn slot(size: Size) -> &'static OnceLock<Book> {
    const SIZES: usize = (Size::MAX.side() - Size::MIN.side()) / 2 + 1;
    static BOOKS: [OnceLock<Book>; SIZES] = [const { OnceLock::new() }; SIZES];
    &BOOKS[(size.side() - Size::MIN.side()) / 2]
}

#[cfg(not(target_family = "wasm"))]
impl Book {
    /// Our own book for a board. It is empty except on 6x6, 8x8 and 10x10.
    pub fn built_in(size: Size) -> &'static Self {
        slot(size).get_or_init(|| match size.side() {
            6 => Self::embedded(size, include_bytes!("../books/6x6.book")),
            8 => Self::embedded(size, include_bytes!("../books/8x8.book")),
            10 => Self::embedded(size, include_bytes!("../books/10x10.book")),
            _ => Self::empty(size),
        })
    }
}

/// A web page fetches only the books that it needs, so in WebAssembly none is embedded.
#[cfg(target_family = "wasm")]
impl Book {
    /// Our own book for a board, or an empty one until that is [built in](Self::build_in).
    pub fn built_in(size: Size) -> &'static Self {
        static EMPTY: std::sync::LazyLock<Vec<Book>> =
            std::sync::LazyLock::new(|| Size::all().map(Book::empty).collect());
        let empty = || EMPTY.iter().find(|book| book.size() == size);
        slot(size).get().or_else(empty).expect("every size has an empty book")
    }

    /// Makes a file of ours the built-in book of its board.
    pub fn build_in(bytes: Vec<u8>) -> Result<(), crate::BookError> {
        let book = Self::decode(bytes)?;
        slot(book.size()).get_or_init(|| book);
        Ok(())
    }
}
