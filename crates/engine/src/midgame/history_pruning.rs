//! History pruning: a move is not even evaluated if what its square has lately gained would leave
//! it far short of the window.
//!
//! On a large board most moves are far from the last few, and gain much the same all through a
//! search. Up to 8x8 every move changes the others, and this loses games.

use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::worker::Worker;

/// Far short is so many percent of a standard deviation, and so many more for each ply of depth.
const MARGIN: (i32, i32) = (150, 55);
/// So many moves are always evaluated: next to the leaves, and further up.
const ALWAYS: (i32, i32) = (2, 10);

/// Which of a node's moves are left out.
#[derive(Clone, Copy)]
pub struct HistoryPruning {
    always: i32,
    least_gain: i32,
}

impl HistoryPruning {
    pub const NONE: Self = Self { always: i32::MAX, least_gain: i32::MIN };

    /// Whether to leave out a move whose square has this `gain`, after so many were `evaluated`.
    #[inline(always)]
    pub fn skips(self, evaluated: i32, gain: i32) -> bool {
        evaluated >= self.always && gain < self.least_gain
    }
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// For a `board` whose static evaluation is `shortfall` under the window.
    #[inline(always)]
    pub(super) fn history_pruning(
        &self,
        board: Board<W>,
        depth: i32,
        shortfall: i32,
    ) -> HistoryPruning {
        if W == 1 || !self.margins.prunes {
            return HistoryPruning::NONE;
        }
        let sigma = self.margins.sigma(self.evaluator.features.phase(board));
        HistoryPruning {
            always: if depth == 1 { ALWAYS.0 } else { ALWAYS.1 },
            least_gain: shortfall - sigma * (MARGIN.0 + MARGIN.1 * depth) / 100,
        }
    }
}
