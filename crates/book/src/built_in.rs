//! The books that come with Outflank.

use std::sync::LazyLock;

use outflank_board::Size;

use crate::book::Book;

impl Book {
    /// Our own book for a board. It is empty except on 6x6, 8x8 and 10x10.
    pub fn built_in(size: Size) -> &'static Self {
        static BOOKS: LazyLock<Vec<Book>> = LazyLock::new(|| {
            let book = |size: Size| match size.side() {
                6 => Book::embedded(size, include_bytes!("../books/6x6.book")),
                8 => Book::embedded(size, include_bytes!("../books/8x8.book")),
                10 => Book::embedded(size, include_bytes!("../books/10x10.book")),
                _ => Book::empty(size),
            };
            Size::all().map(book).collect()
        });
        &BOOKS[(size.side() - Size::MIN.side()) / 2]
    }
}
