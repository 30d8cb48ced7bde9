//! The opening book: looking positions up, growing it by search, and other programs' books.
//! **Internal to Outflank:** use `outflank book`. Anything here may change in any release.
//!
//! ```
//! use outflank_board::{Position, Size};
//! use outflank_book::Book;
//!
//! let start = Position::start(Size::STANDARD);
//! let moves = Book::built_in(start.size()).moves(&start);
//! assert_eq!(moves.len(), 4);
//! ```

mod book;
mod builder;
mod built_in;
mod edax;
mod egaroucid;
mod entry;
mod error;
mod growth;
mod key;
mod openings;
mod read;

pub use book::Book;
pub use builder::Builder;
pub use entry::BookMove;
pub use error::BookError;
pub use growth::{Growth, value_moves};
pub use openings::even_openings;
