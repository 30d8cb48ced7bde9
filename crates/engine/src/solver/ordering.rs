//! Which move to try first at a deep node. It decides the size of the tree, and never a score.
//!
//! The best move to try is not the strongest, but the one with the least
//! [proof cost](super::proof_cost). The larger the tree below, the more it pays to spend on finding it.

use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use super::children::{Child, pick_cheapest, shortlist};
use super::proof_cost::NO_COST;
use crate::monitor::Aborted;
use crate::score::DISC;
use crate::worker::Worker;

/// A node with at most so many empty squares, valued so many discs under its window, is not ordered.
/// It is an all-node: every move will fail low, in any order.
const ALL_NODE: (i32, i32) = (15, 11);
/// The lead that a move is hoped to have before it is valued. From so many empty squares on, all are.
const HOPE: i32 = 30 * DISC;
const VALUE_ALL_EMPTIES: i32 = 17;

/// A node's size is this much for each empty square, plus its first move's cost up to a cap.
const SIZE_PER_EMPTY: i32 = 5 * DISC;
const MAX_FIRST_COST: i32 = 15 * DISC;
/// The order matters less if no move may fail high. So the size shrinks by the second of these for
/// each disc that the first move's lead lacks of the first.
const DOUBTFUL: (i32, i32) = (2, 4 * DISC);
/// From this size on the first few moves get a look-ahead, and with each step it is a pair of moves deeper.
const LOOK_AHEAD_SIZE: i32 = 89 * DISC;
const SIZE_PER_DEPTH: i32 = 22 * DISC;
const MAX_DEPTH: i32 = 4;
/// How many moves get it, and how much dearer than the first they may seem.
const WIDTH: usize = 4;
const MARGIN: i32 = 7 * DISC;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Gives the children of `board` their costs and leads, for a search at `gamma`.
    /// `lead` is the one that `board` got from its parent.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        board: Board<W>,
        gamma: i32,
        lead: i32,
        children: &mut [Child<W>],
    ) -> Result<(), Aborted> {
        let empties = self.geometry.empties(board).len();
        if children.len() < 2 || empties <= ALL_NODE.0 && lead < -ALL_NODE.1 {
            children.iter_mut().for_each(|child| child.lead = -lead as i16);
            return Ok(());
        }
        let node = self.evaluator.features.read(board);
        let hope = if empties < VALUE_ALL_EMPTIES { HOPE } else { NO_COST };
        let valued = self.estimate(&node, gamma, hope, children);
        pick_cheapest(valued);
        let doubt = (DOUBTFUL.0 + i32::from(valued[0].lead)).max(0) * DOUBTFUL.1;
        let size = empties * SIZE_PER_EMPTY + valued[0].cost.min(MAX_FIRST_COST) - doubt;
        if size < LOOK_AHEAD_SIZE {
            return Ok(());
        }
        let rivals = shortlist(valued, WIDTH, MARGIN);
        if rivals.len() > 1 {
            let depth = ((size - LOOK_AHEAD_SIZE) / SIZE_PER_DEPTH).min(MAX_DEPTH);
            self.look_ahead(&node, gamma, depth, NO_COST, rivals)?;
            // Costs from different depths cannot be compared, so these stay ahead of the others.
            rivals.iter_mut().for_each(|child| child.cost -= NO_COST);
        }
        Ok(())
    }
}
