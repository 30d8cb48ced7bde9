//! How hard a review looks.

use std::num::NonZero;
use std::thread;

use outflank_board::{Game, Kernels, Size};

/// The default depth, and the empty squares from which positions are solved.
const fn effort(size: Size) -> (u32, usize) {
    match size.side() {
        ..=8 => (12, 20),
        10 => (8, 20),
        12..=14 => (6, 20),
        _ => (4, 20),
    }
}

/// How many more squares are solved so that a game which ends with some empty still has all of
/// its last moves exact. Each one doubles the time or worse.
const SPARE_EMPTIES: usize = 4;

/// The settings of a [`Reviewer`](crate::Reviewer). Only `depth` and `exact` change a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How many moves to look ahead for an estimate. The default goes by the size of the board.
    pub depth: Option<u32>,
    /// Positions with no more empty squares than this are solved. The default is the last 20 moves.
    pub exact: Option<usize>,
    /// How many positions to search at once. The default is one for each core.
    pub threads: usize,
    /// The instructions to use.
    pub kernels: Kernels,
}

impl Default for Options {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Self { depth: None, exact: None, threads, kernels: Kernels::Fastest }
    }
}

impl Options {
    pub(crate) fn depth_for(&self, game: &Game) -> u32 {
        self.depth.unwrap_or(effort(game.start().size()).0)
    }

    pub(crate) fn exact_for(&self, game: &Game) -> usize {
        let end = game.position();
        let left = Some(end.empties().len()).filter(|_| end.is_over());
        let spare = left.filter(|&left| left <= effort(end.size()).1).unwrap_or(0);
        self.exact.unwrap_or(effort(end.size()).1 + spare.min(SPARE_EMPTIES))
    }
}
