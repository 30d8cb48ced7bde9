//! The search that stops short of the end, and asks the evaluation.
//!
//! It picks the engine's moves until the solver can take over, and then guides the solver. Values
//! are estimates, in [`DISC`](crate::evaluation::DISC)ths of a disc. Passes do not count as depth.
//!
//! | Module | Job |
//! |---|---|
//! | [`principal`] | Principal-variation search, for the nodes whose value is wanted |
//! | [`scout`] | Tests against a bar, for all the others, with every guess that saves work |

pub mod estimates;
pub mod history;
pub mod margins;
mod ordering;
mod principal;
mod scout;
#[cfg(test)]
mod tests;

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;

use crate::evaluation::features::Node;
use crate::worker::Worker;

/// A node with what its parent has already worked out, to order it among its brothers.
#[derive(Clone, Copy)]
pub struct Spot<const W: usize> {
    pub node: Node<W>,
    pub moves: Bits<W>,
    /// The evaluation.
    pub glance: i32,
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    pub fn spot(&self, board: Board<W>) -> Spot<W> {
        compiled!(self.geometry.cpu(), {
            let node = self.evaluator.features.node(board);
            Spot { moves: self.geometry.moves(board), glance: self.evaluator.value(&node), node }
        })
    }

    /// The spot after a pass, unless the game is over.
    #[inline(always)]
    fn passed(&self, spot: &Spot<W>) -> Option<Spot<W>> {
        let moves = self.geometry.moves(spot.node.board.passed());
        (!moves.is_empty()).then(|| Spot { node: spot.node.passed(), moves, glance: -spot.glance })
    }

    /// The best of the moves by the evaluation alone, or the first that reaches `beta`.
    #[inline(always)]
    fn last_ply(&mut self, spot: &Spot<W>, beta: i32) -> (i32, usize) {
        let (board, mut untried) = (spot.node.board, spot.moves);
        let empties = self.geometry.empties(board).len();
        let mut best = (i32::MIN, 0);
        while !untried.is_empty() {
            let square = self.history.likeliest(empties, untried);
            let flips = self.geometry.flips(board, square);
            self.meter.nodes += 1;
            let value = self.evaluator.value_of_move(&spot.node, square, flips).0;
            if value >= beta {
                self.history.credit(empties, square, spot.moves ^ untried);
                return (value, square);
            }
            best = best.max((value, square));
            untried ^= Bits::single(square);
        }
        best
    }
}
