//! Othello search on every even board from 4x4 to 20x20: a learned evaluation, a selective
//! search and an exact solver.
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
mod analyze;
mod classical;
mod deepening;
mod engine;
#[doc(hidden)]
pub mod evaluation;
mod level;
mod limits;
mod midgame;
mod monitor;
mod orientation;
#[doc(hidden)]
pub mod pages;
mod root_move;
mod schedule;
mod score;
#[doc(hidden)]
pub mod searcher;
mod selectivity;
mod settings;
mod solution;
mod solver;
mod table;
mod threads;
mod weights;
mod wipe_out;
mod worker;

pub use analysis::{Analysis, Assessment, Candidates, Choice};
pub use engine::{Engine, EngineError};
pub use evaluation::file::WeightsError;
pub use level::{Level, LevelError};
pub use limits::Limits;
pub use monitor::{Monitor, Progress};
#[doc(hidden)]
pub use orientation::Orientation;
#[doc(hidden)]
pub use schedule::Reach;
#[doc(hidden)]
pub use score::hundredths;
pub use settings::Settings;
pub use solution::{Bounds, Outcome, Solution};
pub use weights::Weights;
