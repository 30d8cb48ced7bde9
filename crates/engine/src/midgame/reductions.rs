//! Late move reductions (LMR): a move that looks bad is first searched less deeply.
//!
//! Chess programs reduce by a move's place in the list. Here every move has a static evaluation,
//! so the reduction mostly follows how far that falls short of the window.

use outflank_kernel::cpu::Cpu;

use super::Node;
use crate::monitor::Aborted;
use crate::worker::Worker;

/// A reduction is worked out in parts of a ply.
const PLY: i32 = 64;
/// The parts for each standard deviation that a move falls short, and more for each ply of depth.
const BY_SHORTFALL: i32 = 70;
const BY_SHORTFALL_AND_DEPTH: i32 = 4;
/// The parts for each ply of depth, whenever the number of moves that have failed doubles.
const BY_PLACE: i32 = 2;
/// A move that falls short by less than this percentage of a standard deviation is not reduced.
const NEAR: i32 = 50;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// How much less deeply to search a move of `node` at first, after `tried` others have failed
    /// low. `shortfall` is how far the move's estimate lies under the window.
    #[inline(always)]
    pub fn reduction(&self, node: &Node<W>, depth: i32, tried: usize, shortfall: i32) -> i32 {
        let sigma = self.margins.sigma(self.evaluator.features.phase(node.board()));
        // Among dozens of moves it pays to take the evaluation's word alone. On 8x8 it gains nothing.
        let most = if W == 1 { depth - 2 } else { depth - 1 };
        if !self.margins.prunes || most < 1 || tried == 0 || 100 * shortfall < NEAR * sigma {
            return 0;
        }
        let by_place = BY_PLACE * depth * tried.ilog2() as i32;
        let by_shortfall = (BY_SHORTFALL + BY_SHORTFALL_AND_DEPTH * depth) * shortfall / sigma;
        ((by_place + by_shortfall) / PLY).clamp(0, most)
    }

    /// Like [`Self::null_window`], but takes a shallower search's word that the move to `node` fails.
    #[inline(always)]
    pub fn null_window_reduced(
        &mut self,
        node: &Node<W>,
        depth: i32,
        reduction: i32,
        gamma: i32,
    ) -> Result<i32, Aborted> {
        let value = self.null_window(node, depth - reduction, gamma)?;
        if reduction > 0 && value < gamma {
            self.null_window(node, depth, gamma)
        } else {
            Ok(value)
        }
    }
}
