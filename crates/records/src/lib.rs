//! Reads Othello positions and games: one OBF problem, position or transcript a line.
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

mod error;
pub mod ggf;
mod lines;
mod reader;
mod record;

pub use error::ReadError;
pub use reader::Reader;
pub use record::{Record, looks_like_record};
