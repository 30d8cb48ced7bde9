//! The endgame solver: null-window searches to the end of the game. [`root`] repeats them until the
//! bounds meet.
//!
//! The fewer the empty squares, the less a node can afford, so the search has two parts:
//!
//! | Module | Uses |
//! |---|---|
//! | [`deep`] | The transposition table, [`ordering`] by [`proof_cost`], threads, [`selective`] search |
//! | [`shallow`] | Fastest-first and parity ordering, and no shared state |

mod children;
mod deep;
mod ordering;
mod proof_cost;
pub mod root;
mod selective;
pub mod shallow;
mod stability;

/// The most empty squares that the shallow search has room for on a wide board.
pub const MAX_SHALLOW_EMPTIES: usize = 11;

/// Smaller nodes are done before another thread could join in.
pub const SPLIT_EMPTIES: i32 = 14;
