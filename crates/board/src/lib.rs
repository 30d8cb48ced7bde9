//! The rules of Othello on every even board from 4x4 to 20x20.
//!
//! A [`Position`] is a small value that is copied, not changed: playing a move gives a new one.
//!
//! ```
//! use outflank_board::{Color, Position, Size};
//!
//! let start = Position::start(Size::STANDARD);
//! let moves: Vec<String> = start.legal_moves().map(|square| square.to_string()).collect();
//! assert_eq!(moves, ["d3", "c4", "f5", "e6"]);
//!
//! let next = start.play("f5".parse()?)?;
//! assert_eq!(next.turn(), Color::White);
//! assert_eq!(next.discs(Color::Black).len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Game`] remembers its moves, and reads and writes transcripts.
//!
//! ```
//! use outflank_board::{Color, Game, Position, Size};
//!
//! let game = Game::from_transcript(Position::start(Size::STANDARD), "d3c3b3d2e1d6d7e3f4")?;
//! assert!(game.position().is_over());
//! // It ended 13-0, and empty squares go to the winner.
//! assert_eq!(game.position().margin(Color::Black), 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Notation
//!
//! | Thing | Written as |
//! |---|---|
//! | [`Square`] | Column letter and row number, from `a1` (top left) to `t20` |
//! | [`Move`] | A square, or `pass` |
//! | [`Position`] | The squares row by row (`X` Black, `O` White, `-` empty), a space, the side to move |
//! | Transcript | The moves run together, without passes |

pub mod byte_board;
mod color;
mod game;
#[doc(hidden)]
pub mod kernel;
mod kernels;
mod notation;
mod perft;
mod position;
mod size;
mod square;
mod squares;
mod symmetry;
mod transcript;

pub use color::Color;
pub use game::Game;
pub use kernels::Kernels;
pub use notation::ParsePositionError;
pub use perft::perft;
pub use position::{IllegalMove, Position};
pub use size::{Size, SizeError};
pub use square::{Move, ParseSquareError, Square};
pub use squares::Squares;
pub use symmetry::Symmetry;
pub use transcript::TranscriptError;
