//! Which move to try first at a deep node. It decides the size of the tree, and never a score.
//!
//! The best move to try is not the strongest, but the one that clears the bar with the least
//! work. So a move's cost adds the replies that it leaves ("fastest first") to their value, and
//! the larger the tree below, the further it pays to look ahead for that value.
//!
//! The constants were tuned on endgames of our own games, for the least time.

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;
use smallvec::SmallVec;

use super::Worker;
use crate::evaluation::{DISC, evaluate};
use crate::lookahead::INFINITY;
use crate::monitor::Abandoned;

/// The look-ahead gains a ply for every two empty squares above this.
const LOOKAHEAD_FROM_EMPTIES: i32 = 13;
const MAX_LOOKAHEAD: i32 = 8;
/// A node valued this many discs under the bar will probably need all its moves, in any order.
const HOPELESS: i32 = 4;
/// The cost of one reply, beside a value seen at a glance and one seen by looking ahead.
const REPLY_AT_A_GLANCE: i32 = 5 * DISC / 2;
const REPLY_LOOKING_AHEAD: i32 = 2 * DISC;
/// The look-ahead tells moves apart from this many discs under the bar to this many over it.
/// A wide lead is worth finding, since it makes for a small proof.
const WINDOW: (i32, i32) = (6, 40);

/// A move and the board after it.
#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub board: Board<W>,
    /// The lowest goes first.
    cost: i32,
    square: u32,
}

pub type Children<const W: usize> = SmallVec<[Child<W>; 16]>;

impl<const W: usize> Child<W> {
    #[inline(always)]
    pub fn new<C: Cpu>(geometry: &Geometry<W, C>, parent: Board<W>, square: usize) -> Self {
        let board = parent.after(square, geometry.flips(parent, square));
        Self { board, cost: 0, square: square as u32 }
    }

    #[inline(always)]
    pub fn square(&self) -> usize {
        self.square as usize
    }

    /// The opponent's moves, with corners counted twice.
    #[inline(always)]
    fn replies<C: Cpu>(&self, geometry: &Geometry<W, C>) -> i32 {
        let replies = geometry.moves(self.board);
        replies.len() + (replies & geometry.corners).len()
    }
}

fn sort<const W: usize>(children: &mut [Child<W>]) {
    children.sort_unstable_by_key(|child| (child.cost, child.square));
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Sorts the children of `board` for a test against `bar`.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        board: Board<W>,
        bar: i32,
        children: &mut [Child<W>],
    ) -> Result<(), Abandoned> {
        if children.len() < 2 {
            return Ok(());
        }
        let geometry = self.geometry;
        let mut depth =
            ((geometry.empties(board).len() - LOOKAHEAD_FROM_EMPTIES) / 2).min(MAX_LOOKAHEAD);
        if depth > 0 && evaluate(geometry, board) < (bar - HOPELESS) * DISC {
            depth -= 2;
        }
        let per_reply = if depth > 0 { REPLY_LOOKING_AHEAD } else { REPLY_AT_A_GLANCE };
        for child in children.iter_mut() {
            child.cost = evaluate(geometry, child.board) + per_reply * child.replies(geometry);
        }
        sort(children);
        if depth <= 0 {
            return Ok(());
        }

        // Only the first place matters much, so each move is searched just far enough to see
        // whether it comes within a disc of the cheapest so far.
        let (alpha, ceiling) = (-(bar + WINDOW.1) * DISC, -(bar - WINDOW.0) * DISC);
        let mut cheapest = 2 * INFINITY;
        for child in children.iter_mut() {
            let effort = per_reply * child.replies(geometry);
            let beta = (cheapest + DISC - effort).clamp(alpha + 1, ceiling);
            let value = self.lookahead.value(&mut self.meter, child.board, depth, alpha, beta)?;
            child.cost =
                if value >= beta { child.cost.max(value + effort) } else { value + effort };
            cheapest = cheapest.min(child.cost);
        }
        sort(children);
        Ok(())
    }
}
