//! The midgame search: depth-limited alpha-beta on the evaluation.
//!
//! It picks the engine's moves until the solver can take over, and then guides the solver. Passes
//! do not count as depth. [`crate::score`] explains the units.
//!
//! | Module | Job |
//! |---|---|
//! | [`pvs`] | Principal variation search with aspiration windows, at PV nodes |
//! | [`null_window`] | All other nodes, with ProbCut |
//! | [`reductions`] | Late move reductions |
//! | [`history_pruning`] | Leaving out moves on a large board |
//! | [`smoothing`] | Averaging the search with the evaluation, next to the leaves |
//! | [`quiescence`] | One more move at a leaf where a side has few discs |
//! | [`solved_leaves`] | Exact scores at the leaves near the end of the game |
//! | [`ordering`], [`history`] | Move ordering |
//! | [`probcut`] | ProbCut's margins |

pub mod history;
mod history_pruning;
mod null_window;
mod ordering;
pub mod probcut;
mod pvs;
mod quiescence;
mod reductions;
mod smoothing;
mod solved_leaves;
#[cfg(test)]
mod tests;

use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use self::history_pruning::HistoryPruning;
use self::quiescence::{is_quiet, quiesce};
use crate::evaluation::features::PatternBoard;
use crate::score::{BestMove, DISC, INFINITY};
use crate::wipe_out::{WipeOutSearch, few_discs};
use crate::worker::Worker;

/// A node with what its parent has already worked out, to order it among its siblings.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub patterns: PatternBoard<W>,
    pub moves: Bits<W>,
    pub static_eval: i32,
}

impl<const W: usize> Node<W> {
    #[inline(always)]
    pub fn board(&self) -> Board<W> {
        self.patterns.board
    }
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    pub fn node(&self, board: Board<W>) -> Node<W> {
        compiled!(self.geometry.cpu(), {
            let patterns = self.evaluator.features.read(board);
            self.node_with(patterns, self.geometry.moves(board), self.evaluator.value(&patterns))
        })
    }

    /// A node whose evaluation before quiescence is `value`. Like the node itself, what quiescence
    /// visits is not counted: it is the start of a search, or follows a pass.
    #[inline(always)]
    fn node_with(&self, patterns: PatternBoard<W>, moves: Bits<W>, value: i32) -> Node<W> {
        let static_eval = match is_quiet(self.geometry, patterns.board) {
            true => value,
            false => quiesce(&self.evaluator, &patterns, value, &mut 0),
        };
        Node { patterns, moves, static_eval }
    }

    /// The static evaluation after a move, for the side that makes it. The `replies` may be known.
    #[inline(always)]
    fn evaluate_move(
        &mut self,
        node: &Node<W>,
        square: usize,
        flips: Bits<W>,
        replies: Option<Bits<W>>,
    ) -> i32 {
        self.counter.nodes += 1;
        let next = node.board().after(square, flips);
        let value = self.evaluations.get_or_insert_with(
            next,
            #[inline(always)]
            || {
                let replies = match replies {
                    Some(replies) => replies,
                    None => self.geometry.moves(next),
                };
                let value = self.evaluator.value_of_move(&node.patterns, square, flips, replies);
                if is_quiet(self.geometry, next) {
                    return value;
                }
                let patterns = self.evaluator.features.after(&node.patterns, square, flips);
                -quiesce(&self.evaluator, &patterns, -value, &mut self.counter.nodes)
            },
        );
        let empties = self.geometry.empties(node.board()).len();
        self.history.update(empties, square, value - node.static_eval);
        value
    }

    /// The node after a pass, unless the game is over.
    #[inline(always)]
    fn passed(&self, node: &Node<W>) -> Option<Node<W>> {
        let moves = self.geometry.moves(node.board().passed());
        (!moves.is_empty())
            .then(|| self.node_with(node.patterns.passed(), moves, -node.static_eval))
    }

    /// The value of a node at which one side can force a wipe-out. It comes before any forward
    /// pruning, and sees as far as a search to `depth` would, up to four moves.
    #[inline(always)]
    fn wipe_out(&mut self, node: &Node<W>, depth: i32) -> Option<i32> {
        let (geometry, board) = (self.geometry, node.board());
        let (few, won) = (few_discs(geometry), geometry.area * DISC);
        let mut search = WipeOutSearch { geometry, nodes: &mut self.counter.nodes };
        if node.static_eval == won {
            return Some(won);
        }
        if depth > 1 && board.other.len() <= few / 2 && search.winning_move(board, 2).is_some() {
            return Some(won);
        }
        let moves = if depth > 2 { 2 } else { 1 };
        (board.own.len() <= few / 2 && search.is_lost(board, moves)).then_some(-won)
    }

    /// The best of the moves by the evaluation alone.
    #[inline(always)]
    pub fn best_by_evaluation(&mut self, node: &Node<W>) -> BestMove {
        self.frontier_search(node, INFINITY, HistoryPruning::NONE)
    }

    /// The same, or the first move that reaches `beta`.
    #[inline(always)]
    fn frontier_search(&mut self, node: &Node<W>, beta: i32, pruning: HistoryPruning) -> BestMove {
        let (board, mut untried) = (node.board(), node.moves);
        let empties = self.geometry.empties(board).len();
        let mut best = (i32::MIN, 0);
        for evaluated in 0..untried.len() {
            let (square, gain) = self.history.best(empties, untried);
            if pruning.skips(evaluated, gain) {
                break;
            }
            let flips = self.geometry.flips(board, square);
            let value = self.evaluate_move(node, square, flips, None);
            if value >= beta {
                return (value, square);
            }
            best = best.max((value, square));
            untried ^= Bits::single(square);
        }
        best
    }
}
