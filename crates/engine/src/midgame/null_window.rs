//! The null-window search of the midgame, with its forward pruning.

use outflank_kernel::bits::Bits;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::Node;
use super::ordering::{MoveList, ScoredMove, pick_best};
use super::probcut::{PROBE_FROM_DEPTH, probe_depth};
use super::smoothing::Smoothing;
use crate::monitor::Aborted;
use crate::score::{BestMove, DISC, INFINITY};
use crate::table::midgame::MidgameEntry;
use crate::threads::split_point::{Subsearch, Task};
use crate::worker::Worker;

/// Shallower nodes are done before another thread could join in.
const SPLIT_DEPTH: i32 = 8;
/// Up to this depth, moves are evaluated one by one in the history's order. One that looks good
/// enough is searched at once, since its subtree is smaller than the rest of the move list.
const STAGED_DEPTH: i32 = 3;
/// The same on a large board, whose move lists are far longer.
const WIDE_STAGED_DEPTH: i32 = SPLIT_DEPTH - 1;
/// Good enough is this percentage of a standard deviation above the window.
const STAGED_MARGIN: i32 = 22;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the value of `node` at `depth`, on the same side of `gamma` as that value
    /// probably is.
    pub fn null_window(&mut self, node: &Node<W>, depth: i32, gamma: i32) -> Result<i32, Aborted> {
        compiled!(self.geometry.cpu(), {
            let board = node.board();
            if depth == 0 {
                return Ok(node.static_eval);
            }
            if node.moves.is_empty() {
                let Some(passed) = self.passed(node) else { return Ok(node.static_eval) };
                return Ok(-self.null_window(&passed, depth, -gamma)?);
            }
            let known = if depth > 1 { self.midgame_table.get(board) } else { None };
            if let Some(value) = known.and_then(|known| known.cutoff(depth, gamma - 1, gamma + 1)) {
                return Ok(value);
            }
            if self.margins.prunes
                && let Some(value) = self.wipe_out(node, depth)
            {
                return Ok(value);
            }
            let phase = self.evaluator.features.phase(board);
            if let Some(value) =
                beyond(node.static_eval, gamma, self.margins.of_static_eval(phase, depth))
            {
                return Ok(value);
            }
            if self.is_solved_leaf(node, depth) {
                return Ok(self.solve_leaf(node, gamma));
            }
            let smoothing = Smoothing::new(node.static_eval, depth, self.geometry.area);
            let window = smoothing.window(gamma);
            if depth == 1 {
                let pruning = self.history_pruning(node.board(), depth, window - node.static_eval);
                return Ok(smoothing.apply(self.frontier_search(node, window, pruning).0));
            }
            self.check_abort()?;
            let mut hash_move = known.map(|known| known.square);
            if depth >= PROBE_FROM_DEPTH {
                let margin = self.margins.of_probe(phase, depth);
                if let Some(value) = self.probcut(node, probe_depth(depth), gamma, margin)? {
                    return Ok(value);
                }
                hash_move = hash_move.or_else(|| Some(self.midgame_table.get(board)?.square));
            }
            let (value, square) = self.null_window_moves(node, depth, window, hash_move)?;
            let value = smoothing.apply(value);
            let square = hash_move.filter(|_| value < gamma).unwrap_or(square);
            let entry = MidgameEntry {
                value,
                is_lower_bound: value > gamma,
                is_upper_bound: value < gamma,
                depth,
                square,
            };
            self.midgame_table.put(board, entry);
            Ok(value)
        })
    }

    /// A bound, if a search to `depth` lies `margin` beyond `gamma`. It looks only on the side to
    /// which the static evaluation leans.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &Node<W>,
        depth: i32,
        gamma: i32,
        margin: i32,
    ) -> Result<Option<i32>, Aborted> {
        let far_gamma = gamma + margin * (node.static_eval - gamma).signum();
        if far_gamma.abs() >= self.geometry.area * DISC {
            return Ok(None);
        }
        Ok(beyond(self.null_window(node, depth, far_gamma)?, gamma, margin))
    }

    #[inline(always)]
    fn null_window_moves(
        &mut self,
        node: &Node<W>,
        depth: i32,
        gamma: i32,
        hash_move: Option<usize>,
    ) -> Result<BestMove, Aborted> {
        // The hash move often settles the matter before anything is spent on ordering.
        let (mut best, mut moves, mut tried) = ((-INFINITY, 0), node.moves, 0);
        if let Some(square) = hash_move.filter(|&square| square < 64 * W && moves.has(square)) {
            let scored = self.score_move(node, square, depth);
            best = (-self.null_window(&self.child(node, &scored), depth - 1, -gamma)?, square);
            if best.0 > gamma {
                return Ok(best);
            }
            (moves, tried) = (moves ^ Bits::single(square), 1);
        }

        let mut list = MoveList::new();
        if depth <= if W == 1 { STAGED_DEPTH } else { WIDE_STAGED_DEPTH } {
            let empties = self.geometry.empties(node.board()).len();
            let sigma = self.margins.sigma(self.evaluator.features.phase(node.board()));
            let pruning = self.history_pruning(node.board(), depth, gamma - node.static_eval);
            while !moves.is_empty() {
                let (square, gain) = self.history.best(empties, moves);
                if pruning.skips((tried + list.len()) as i32, gain) {
                    moves = Bits::NONE;
                    break;
                }
                moves ^= Bits::single(square);
                let scored = self.score_move(node, square, depth);
                if 100 * (scored.static_eval - gamma) < STAGED_MARGIN * sigma {
                    list.push(scored);
                    continue;
                }
                let value = -self.null_window(&self.child(node, &scored), depth - 1, -gamma)?;
                (best, tried) = (best.max((value, square)), tried + 1);
                if value > gamma {
                    return Ok(best);
                }
            }
        }
        self.score_moves(node, moves, depth, &mut list);
        self.null_window_list(node, depth, gamma, &mut list, tried, best)
    }

    /// Searches the moves of `list`, after `tried` others have given `best`.
    #[inline(always)]
    fn null_window_list(
        &mut self,
        node: &Node<W>,
        depth: i32,
        gamma: i32,
        list: &mut [ScoredMove<W>],
        tried: usize,
        mut best: BestMove,
    ) -> Result<BestMove, Aborted> {
        for at in 0..list.len() {
            let may_split = depth >= SPLIT_DEPTH && tried + at > 0 && at + 1 < list.len();
            if let Some(split_points) = self.split_points.filter(|_| may_split) {
                let tasks = (at..list.len()).map(|at| {
                    pick_best(&mut list[at..]);
                    let (square, flips) = (list[at].square(), list[at].flips);
                    let shortfall = gamma - list[at].estimate();
                    let reduction = self.reduction(node, depth, tried + at, shortfall);
                    Task { board: node.board().after(square, flips), square, reduction, lead: 0 }
                });
                let (subsearch, tasks) = (Subsearch::Value { depth: depth - 1 }, tasks.collect());
                return self.split(split_points, subsearch, tasks, gamma, best);
            }
            pick_best(&mut list[at..]);
            let (scored, next) = (&list[at], self.child(node, &list[at]));
            let reduction = self.reduction(node, depth, tried + at, gamma - scored.estimate());
            let value = -self.null_window_reduced(&next, depth - 1, reduction, -gamma)?;
            if value > best.0 {
                best = (value, scored.square());
                if value > gamma {
                    break;
                }
            }
        }
        Ok(best)
    }
}

/// What is left of `value` after giving up `margin` towards `gamma`, if it stays on its side.
#[inline(always)]
pub fn beyond(value: i32, gamma: i32, margin: i32) -> Option<i32> {
    ((value - gamma).abs() > margin).then(|| value - margin * (value - gamma).signum())
}
