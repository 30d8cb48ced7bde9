//! Where a line comes near the end of the game, the solver values it in place of the evaluation.
//!
//! Only the lines that have kept their depth get there. So the search puts its exact scores on the
//! lines that matter, and becomes a proof by degrees.

use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::Node;
use crate::score::{DISC, INFINITY};
use crate::solver::MAX_SHALLOW_EMPTIES;
use crate::worker::Worker;

/// A node is solved if it has at most so many empty squares, and its search would stop no more than
/// so many moves short of the end.
const MAX_EMPTIES: i32 = 11;
const MAX_STOPS_SHORT: i32 = 8;
const _: () = assert!(MAX_EMPTIES as usize <= MAX_SHALLOW_EMPTIES);

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    #[inline(always)]
    pub(super) fn is_solved_leaf(&self, node: &Node<W>, depth: i32) -> bool {
        let empties = self.geometry.empties(node.board()).len();
        empties <= MAX_EMPTIES && empties - depth <= MAX_STOPS_SHORT && self.margins.prunes
    }

    /// A bound on the score as a value, on the same side of `gamma` as that value.
    pub(super) fn solve_leaf(&mut self, node: &Node<W>, gamma: i32) -> i32 {
        let between_scores = gamma.div_euclid(2 * DISC) * 2 + 1;
        let (geometry, nodes) = (self.geometry, &mut self.counter.nodes);
        let shallow = &mut self.shallow;
        DISC * compiled!(
            geometry.cpu(),
            shallow.solve(geometry, nodes, node.board(), between_scores)
        )
    }

    /// The score as a value if it lies between the even `alpha` and `beta`, else a bound beyond them.
    pub(super) fn solve_leaf_within(&mut self, node: &Node<W>, alpha: i32, beta: i32) -> i32 {
        let (mut lower, mut upper, mut value) = (-INFINITY, INFINITY, node.static_eval);
        while lower.max(alpha) < upper.min(beta) {
            let gamma = value.clamp(lower.max(alpha) + 1, upper.min(beta) - 1) | 1;
            value = self.solve_leaf(node, gamma);
            *(if value > gamma { &mut lower } else { &mut upper }) = value;
        }
        value
    }
}
