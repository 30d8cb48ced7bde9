//! Move ordering in the midgame: by static evaluation and mobility, corrected by the table.

use outflank_kernel::bits::Bits;
use outflank_kernel::cpu::Cpu;
use smallvec::SmallVec;

use super::Node;
use crate::worker::Worker;

/// The cost of a reply. Of two moves that fail high, the one with fewer is quicker to prove.
const REPLY: i32 = 29;
/// Below this depth the table seldom knows a node's children.
const TABLE_ORDERING_DEPTH: i32 = 4;

/// A move with the static evaluation of the board after it.
#[derive(Clone, Copy)]
pub struct ScoredMove<const W: usize> {
    pub flips: Bits<W>,
    replies: Bits<W>,
    /// For the mover.
    pub static_eval: i32,
    /// The highest goes first. The square is in the lowest bits.
    rank: i32,
}

pub type MoveList<const W: usize> = SmallVec<[ScoredMove<W>; 32]>;

impl<const W: usize> ScoredMove<W> {
    /// The static evaluation, or what an earlier search found instead.
    #[inline(always)]
    pub fn estimate(&self) -> i32 {
        (self.rank >> 9) + REPLY * self.replies.len()
    }

    #[inline(always)]
    pub fn square(&self) -> usize {
        self.rank as usize % 512
    }
}

/// Moves the best of `moves` to the front. A cut-off spares the rest of a sort.
#[inline(always)]
pub fn pick_best<const W: usize>(list: &mut [ScoredMove<W>]) {
    let mut best = i64::MIN;
    for (at, scored) in list.iter().enumerate() {
        best = best.max(i64::from(scored.rank) << 32 | at as i64);
    }
    list.swap(0, best as u32 as usize);
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    #[inline(always)]
    pub(super) fn score_move(
        &mut self,
        node: &Node<W>,
        square: usize,
        depth: i32,
    ) -> ScoredMove<W> {
        let flips = self.geometry.flips(node.board(), square);
        if depth > 2 {
            self.midgame_table.prefetch(self.geometry.cpu(), node.board().after(square, flips));
        }
        let replies = self.geometry.moves(node.board().after(square, flips));
        let static_eval = self.evaluate_move(node, square, flips, Some(replies));
        let promise = static_eval - REPLY * replies.len();
        ScoredMove { flips, replies, static_eval, rank: promise * 512 + square as i32 }
    }

    /// All of `moves`, ranked for a search to `depth`.
    #[inline(always)]
    pub(super) fn score_moves(
        &mut self,
        node: &Node<W>,
        moves: Bits<W>,
        depth: i32,
        list: &mut MoveList<W>,
    ) {
        for square in moves {
            list.push(self.score_move(node, square, depth));
        }
        if depth >= TABLE_ORDERING_DEPTH {
            for scored in list {
                let next = node.board().after(scored.square(), scored.flips);
                // An earlier search that disagrees with the static evaluation knows better.
                if let Some(known) = self.midgame_table.get(next) {
                    let gain = -known.value - scored.static_eval;
                    let is_shown =
                        if gain > 0 { known.is_upper_bound } else { known.is_lower_bound };
                    if is_shown {
                        scored.rank += gain * 512;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn child(&self, node: &Node<W>, scored: &ScoredMove<W>) -> Node<W> {
        let patterns = self.evaluator.features.after(&node.patterns, scored.square(), scored.flips);
        Node { patterns, moves: scored.replies, static_eval: -scored.static_eval }
    }
}
