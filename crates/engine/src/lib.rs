//! Othello search on every even board from 4x4 to 20x20: an exact solver, and a player built on it.
//!
//! ```
//! use outflank_board::{Position, Size};
//! use outflank_engine::{Engine, Monitor, Settings};
//!
//! let mut engine = Engine::new(Settings::default())?;
//! let solution = engine.solve(&Position::start(Size::MIN), &Monitor::new());
//! // With perfect play, Black loses 4x4 Othello by ten.
//! assert_eq!(solution.bounds.exact(), Some(-10));
//! # Ok::<(), outflank_engine::EngineError>(())
//! ```
//!
//! Every score is a disc margin for the side to move, with empty squares going to the winner.

mod analysis;
mod cache;
mod choice;
mod engine;
mod evaluation;
mod level;
mod limits;
mod lookahead;
mod monitor;
mod settings;
mod solution;
mod solver;
mod table;

pub use analysis::{Analysis, Assessment, Candidates};
pub use choice::Choice;
pub use engine::{Engine, EngineError};
pub use level::{Level, LevelError};
pub use limits::Limits;
pub use monitor::{Monitor, Progress};
pub use settings::Settings;
pub use solution::{Bounds, Solution};
