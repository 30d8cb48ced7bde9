//! A player's games, studies and practice cards, in one SQLite file.
//! **Internal to Outflank:** use `outflank library`. Anything here may change in any release.
//!
//! ```
//! use outflank_board::Size;
//! use outflank_book::Book;
//! use outflank_library::{Filter, Library};
//! use outflank_records::Record;
//!
//! let library = Library::in_memory();
//! library.add(&Record::parse("f5d6c3", Size::STANDARD)?)?;
//! // The same opening, turned round.
//! let asked = Record::parse("c4e3", Size::STANDARD)?.game;
//! let found = library.explore(&asked, &Filter::default(), Book::built_in(Size::STANDARD))?;
//! assert_eq!((found.games, found.moves[0].square.to_string()), (1, "f6".to_owned()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

pub mod dossier;
mod error;
mod explorer;
mod games;
mod import;
mod index;
mod library;
mod names;
mod positions;
pub mod practice;
mod search;
mod studies;
mod tally;
mod text;

pub use error::LibraryError;
pub use explorer::{BookValue, Exploration, ExploredMove};
pub use games::{GameId, GameSummary};
pub use import::{Import, ImportEvent, ImportTotals};
pub use library::Library;
pub use search::{Filter, GameResult, Query};
pub use studies::{Chapter, ChapterSummary, Draft, Revision, Study};
pub use tally::Tally;
