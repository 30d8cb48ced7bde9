//! The solver: tests of final scores against a bar. [`root`] repeats them until the bounds meet.
//!
//! The fewer the empty squares, the less a node can afford, so the search has tiers:
//!
//! | Module | Uses |
//! |---|---|
//! | [`deep`] | the shared table, ordering by the midgame search, threads, [`selective`] passes |
//! | [`shallow`] | only the choice between the next two and the last |
//! | [`narrow`] | a private cache, and ordering by the [`effort`] that a move leaves |
//! | [`last_squares`] | a list of the empty squares instead of move generation |
//! | [`spokes`] | in place of those two on wide boards, only the lines through empty squares |

mod deep;
mod effort;
pub mod ending;
mod last_squares;
mod narrow;
mod ordering;
pub mod root;
pub mod selective;
pub mod shallow;
mod spokes;
mod stability;

/// Below every score.
const NO_SCORE: i32 = -1000;

/// Up to here, ordering by the evaluation saves less time than it takes.
const SHALLOW_EMPTIES: i32 = 11;

/// Smaller nodes are done before another thread could join in.
pub const SPLIT_EMPTIES: i32 = 14;
