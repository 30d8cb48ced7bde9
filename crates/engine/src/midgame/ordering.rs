//! The order of a midgame node's moves.

use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::cpu::Cpu;
use smallvec::SmallVec;

use super::Spot;
use crate::evaluation::DISC;
use crate::worker::Worker;

/// The cost of a reply. Of two moves that clear the bar, the one with fewer is quicker to prove.
const REPLY: i32 = DISC / 4;
/// Below this depth the table seldom knows a node's children.
const RECALL_FROM_DEPTH: i32 = 4;

/// A move that has been valued at a glance.
#[derive(Clone, Copy)]
pub struct Branch<const W: usize> {
    pub flips: Bits<W>,
    replies: Bits<W>,
    /// For the mover.
    pub glance: i32,
    /// The highest goes first. The square is in the lowest bits.
    rank: i32,
}

pub type Branches<const W: usize> = SmallVec<[Branch<W>; 32]>;

impl<const W: usize> Branch<W> {
    #[inline(always)]
    pub fn square(&self) -> usize {
        self.rank as usize % 512
    }
}

/// Moves the best of `branches` to the front. A cut-off spares the rest of a sort.
#[inline(always)]
pub fn promote_best<const W: usize>(branches: &mut [Branch<W>]) {
    let mut best = i64::MIN;
    for (at, branch) in branches.iter().enumerate() {
        best = best.max(i64::from(branch.rank) << 32 | at as i64);
    }
    branches.swap(0, best as u32 as usize);
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    #[inline(always)]
    pub(super) fn branch(&mut self, spot: &Spot<W>, square: usize, depth: i32) -> Branch<W> {
        let flips = self.geometry.flips(spot.node.board, square);
        if depth > 2 {
            self.estimates.prefetch(self.geometry.cpu(), spot.node.board.after(square, flips));
        }
        self.meter.nodes += 1;
        let (glance, replies) = self.evaluator.value_of_move(&spot.node, square, flips);
        let promise = glance - REPLY * replies.len();
        Branch { flips, replies, glance, rank: promise * 512 + square as i32 }
    }

    /// All of `moves`, ranked for a search to `depth`.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        spot: &Spot<W>,
        moves: Bits<W>,
        depth: i32,
        branches: &mut Branches<W>,
    ) {
        for square in moves {
            branches.push(self.branch(spot, square, depth));
        }
        if depth >= RECALL_FROM_DEPTH {
            for branch in branches {
                let next = spot.node.board.after(branch.square(), branch.flips);
                // An earlier search that disagrees with the glance knows better.
                if let Some(known) = self.estimates.get(next) {
                    let gain = -known.value - branch.glance;
                    let is_shown = if gain > 0 { known.at_most } else { known.at_least };
                    if is_shown {
                        branch.rank += gain * 512;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn follow(&self, spot: &Spot<W>, branch: &Branch<W>) -> Spot<W> {
        let node = self.evaluator.features.after(&spot.node, branch.square(), branch.flips);
        Spot { node, moves: branch.replies, glance: -branch.glance }
    }
}
