//! Reads and writes Othello games and positions.
//!
//! A [`Reader`] tells the format from the content: transcripts, GGF, PGN, SGF, WTHOR, JSON, CSV,
//! OBF problems and board strings.
//!
//! ```
//! use outflank_board::Size;
//! use outflank_records::Reader;
//!
//! let file = "% Two records\n----XXX--XX--OX- O; D4:+8; B1:-4;\nf5d6c3\n";
//! let records: Vec<_> = Reader::new(file.as_bytes(), Size::STANDARD).collect::<Result<_, _>>()?;
//! assert_eq!(records[0].scores, [(Some("d4".parse()?), 8), (Some("b1".parse()?), -4)]);
//! assert_eq!((records[1].line, records[1].game.moves().len()), (3, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Format`] writes a record, and says what it has no place for.
//!
//! ```
//! use outflank_board::Size;
//! use outflank_records::{Format, Record};
//!
//! let record = Record::parse("[Black \"Ada\"]\n1. f5 d6", Size::STANDARD)?;
//! assert!(Format::Sgf.write(&record).contains("PB[Ada]"));
//! assert_eq!(Format::Transcript.write(&record), "f5d6\n");
//! assert_eq!(Format::Transcript.omissions(&record), ["names"]);
//! # Ok::<(), outflank_records::ReadError>(())
//! ```

mod clock;
mod comment;
mod details;
mod error;
mod game_tree;
pub mod ggf;
mod note;
mod read;
mod record;
mod spelling;
mod variations;
mod write;

pub use clock::Clock;
pub use details::{Details, Ending, Outcome};
pub use error::ReadError;
pub use game_tree::{GameTree, Node, NodeId};
pub use note::Note;
pub use read::Reader;
pub use read::classify::looks_like_record;
pub use read::wthor::WthorNames;
pub use record::Record;
pub use write::{Format, FormatError};
