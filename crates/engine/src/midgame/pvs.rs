//! Principal variation search (PVS) with aspiration windows, and the principal variation itself.

use outflank_board::Move;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::Node;
use super::history_pruning::HistoryPruning;
use super::ordering::{MoveList, pick_best};
use super::smoothing::Smoothing;
use crate::monitor::Aborted;
use crate::score::BestMove;
use crate::table::midgame::MidgameEntry;
use crate::worker::Worker;

/// Most values lie this near to the last iteration's.
const ASPIRATION: i32 = 180;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// The value of `node` at `depth`, found through ever wider windows around `guess`.
    pub fn aspiration_search(
        &mut self,
        node: &Node<W>,
        depth: i32,
        guess: i32,
    ) -> Result<i32, Aborted> {
        let mut width = ASPIRATION;
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let value = self.pvs(node, depth, alpha, beta)?;
            width *= 2;
            if value <= alpha {
                alpha = value - width;
            } else if value >= beta {
                beta = value + width;
            } else {
                return Ok(value);
            }
        }
    }

    /// The value of `node` if it lies between the even `alpha` and `beta`, else a bound beyond them.
    pub fn pvs(
        &mut self,
        node: &Node<W>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        compiled!(self.geometry.cpu(), {
            if depth == 0 {
                return Ok(node.static_eval);
            }
            if self.is_solved_leaf(node, depth) {
                return Ok(self.solve_leaf_within(node, alpha, beta));
            }
            if node.moves.is_empty() {
                let Some(passed) = self.passed(node) else { return Ok(node.static_eval) };
                return Ok(-self.pvs(&passed, depth, -beta, -alpha)?);
            }
            let smoothing = Smoothing::new(node.static_eval, depth, self.geometry.area);
            let window = (smoothing.window(alpha + 1) - 1, smoothing.window(beta - 1) + 1);
            if depth == 1 {
                let best = self.frontier_search(node, window.1, HistoryPruning::NONE);
                return Ok(smoothing.apply(best.0));
            }
            self.check_abort()?;
            let known = self.midgame_table.get(node.board());
            if let Some(value) = known.and_then(|known| known.cutoff(depth, alpha, beta)) {
                return Ok(value);
            }
            let hash_move = known.map(|known| known.square);
            let (value, square) = self.pvs_moves(node, depth, window, hash_move)?;
            let value = smoothing.apply(value);
            let entry = MidgameEntry {
                value,
                is_lower_bound: value > alpha,
                is_upper_bound: value < beta,
                depth,
                square,
            };
            self.midgame_table.put(node.board(), entry);
            Ok(value)
        })
    }

    #[inline(always)]
    fn pvs_moves(
        &mut self,
        node: &Node<W>,
        depth: i32,
        (alpha, beta): (i32, i32),
        hash_move: Option<usize>,
    ) -> Result<BestMove, Aborted> {
        let mut list = MoveList::new();
        self.score_moves(node, node.moves, depth, &mut list);
        match list.iter().position(|scored| Some(scored.square()) == hash_move) {
            Some(at) => list.swap(0, at),
            None => pick_best(&mut list),
        }
        let first = self.child(node, &list[0]);
        let mut best = (-self.pvs(&first, depth - 1, -beta, -alpha)?, list[0].square());
        for at in 1..list.len() {
            if best.0 >= beta {
                break;
            }
            pick_best(&mut list[at..]);
            let (next, floor) = (self.child(node, &list[at]), alpha.max(best.0));
            let reduction = self.reduction(node, depth, at, floor + 1 - list[at].estimate());
            let mut value = -self.null_window_reduced(&next, depth - 1, reduction, -floor - 1)?;
            if floor < value && value < beta {
                value = -self.pvs(&next, depth - 1, -beta, -floor)?;
            }
            if value > floor {
                best.1 = list[at].square();
            }
            best.0 = best.0.max(value);
        }
        Ok(best)
    }

    /// Adds the play that a search of `board` to `depth` expected, as far as the table recalls it.
    pub fn extend_pv(&mut self, mut board: Board<W>, mut depth: i32, line: &mut Vec<Move>) {
        while depth > 0 {
            let node = self.node(board);
            let recalled = self.midgame_table.get(board).map(|known| known.square);
            let played =
                match recalled.filter(|&square| !(Bits::single(square) & node.moves).is_empty()) {
                    Some(square) => self.move_to(square),
                    None if node.moves.is_empty() && self.passed(&node).is_some() => Move::Pass,
                    None if depth == 1 && !node.moves.is_empty() => {
                        let square = self.best_by_evaluation(&node).1;
                        self.move_to(square)
                    }
                    None => return,
                };
            line.push(played);
            board = self.after(board, played);
            depth -= i32::from(played != Move::Pass);
        }
    }
}
