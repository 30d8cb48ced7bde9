//! The endgame solver: null-window searches to the end of the game. [`root`] repeats them until the
//! bounds meet.
//!
//! The fewer the empty squares, the less a node can afford, so the search has two parts:
//!
//! | Module | Uses |
//! |---|---|
//! | [`deep`] | The transposition table, [`ordering`] by the midgame search, threads, [`selective`] search |
//! | [`shallow`] | Fastest-first and parity ordering, and no shared state |

mod deep;
mod ordering;
pub mod root;
mod selective;
pub mod shallow;
mod stability;

/// Up to here, ordering by the evaluation saves less time than it takes.
pub const SHALLOW_EMPTIES: i32 = 11;

/// The most that the shallow search has room for: three batches of four moves.
const MAX_SHALLOW_EMPTIES: usize = 12;

/// Smaller nodes are done before another thread could join in.
pub const SPLIT_EMPTIES: i32 = 14;
