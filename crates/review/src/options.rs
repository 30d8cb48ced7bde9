//! How deeply a review searches.

use std::num::NonZero;
use std::thread;

use outflank_board::{Game, Kernels, Size};

/// The default depths. docs/review.md has the same table.
struct Defaults {
    depth: u32,
    /// Positions with this many empty squares are solved.
    exact: usize,
    /// A game that ends with up to this many squares empty is solved from as much earlier, so that
    /// it has as many exact moves as any other. Each one doubles the time or worse.
    spare: usize,
}

const fn defaults(size: Size) -> Defaults {
    match size.side() {
        ..=8 => Defaults { depth: 14, exact: 20, spare: 4 },
        10 => Defaults { depth: 10, exact: 20, spare: 2 },
        12..=14 => Defaults { depth: 8, exact: 20, spare: 0 },
        _ => Defaults { depth: 6, exact: 20, spare: 0 },
    }
}

/// The settings of a [`Reviewer`](crate::Reviewer). The threads and kernels change no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How many moves to look ahead for an estimate. The default goes by the size of the board,
    /// and takes the values of the opening book for as long as the game stays in it.
    pub depth: Option<u32>,
    /// Positions with no more empty squares than this are solved. The default is the last 20 moves.
    pub exact: Option<usize>,
    /// Whether to try to prove wins by the whole board, which can take seconds. The default is to.
    pub proves_sweeps: bool,
    /// How many positions to search at once. The default is one for each core.
    pub threads: usize,
    /// The instructions to use.
    pub kernels: Kernels,
}

impl Default for Options {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Self { depth: None, exact: None, proves_sweeps: true, threads, kernels: Kernels::Fastest }
    }
}

impl Options {
    pub(crate) fn depth_for(&self, game: &Game) -> u32 {
        self.depth.unwrap_or(defaults(game.start().size()).depth)
    }

    pub(crate) fn exact_for(&self, game: &Game) -> usize {
        let end = game.position();
        let Defaults { exact, spare, .. } = defaults(end.size());
        let left = Some(end.empties().len()).filter(|&left| left <= spare && end.is_over());
        self.exact.unwrap_or(exact + left.unwrap_or(0))
    }
}
