//! Getting better: puzzles from games, drills, their schedule, and a report on what to practise.

mod cards;
mod counting;
mod puzzle_finder;
mod puzzles;
mod repertoire;
mod themes;
mod weaknesses;

pub use cards::{CardKind, Day};
pub use counting::CountingDrill;
pub use puzzle_finder::Examined;
pub use puzzles::{Puzzle, PuzzleQuery};
pub use repertoire::{Drill, DrillMove, RepertoireSummary};
pub use themes::Theme;
pub use weaknesses::{Group, Losses, Period, Weaknesses};
