//! A move of the root, and the searches that value it.

use outflank_board::Move;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::Assessment;
use crate::midgame::Node;
use crate::monitor::Aborted;
use crate::schedule::Iteration;
use crate::score::{DISC, nearest_score};
use crate::wipe_out::WipeOutSearch;
use crate::worker::Worker;

/// Each move of the root is searched for a wipe-out within so many moves of the winner's.
const WIPE_OUT_MOVES: i32 = 3;
/// One move more is searched for a side that is outnumbered three to two on a large board, and has at most
/// so many discs. With more, that costs milliseconds a move on 20x20, and nothing can interrupt it.
const HUNTED_DISCS: i32 = 11;

#[derive(Clone, Copy)]
pub struct RootMove<const W: usize> {
    pub played: Move,
    next: Node<W>,
    /// Whether it forces a wipe-out of either side, so that `value` is proved and final.
    is_wipe_out: bool,
    /// For the mover.
    pub value: i32,
    /// The iteration that gave `value`. If there is none, `value` is only an upper bound.
    pub valued_by: Option<Iteration>,
    /// A random head start over the other moves, which varies the engine's games.
    pub bonus: i32,
}

impl<const W: usize> RootMove<W> {
    pub fn new<C: Cpu>(worker: &mut Worker<W, C>, root: Board<W>, played: Move) -> Self {
        let next = worker.node(worker.after(root, played));
        worker.counter.nodes += 1;
        let (geometry, nodes) = (worker.geometry, &mut worker.counter.nodes);
        let (mut search, won) = (WipeOutSearch { geometry, nodes }, geometry.area * DISC);
        let (own, opponent) = (next.board().other.len(), next.board().own.len());
        let is_hunted = W > 1 && own <= HUNTED_DISCS && 2 * opponent > 3 * own;
        let moves = WIPE_OUT_MOVES + i32::from(is_hunted);
        let wipe_out = match search.is_lost(next.board(), WIPE_OUT_MOVES - 1) {
            true => Some(won),
            false => search.winning_move(next.board(), moves).map(|_| -won),
        };
        Self {
            played,
            next,
            is_wipe_out: wipe_out.is_some(),
            value: wipe_out.unwrap_or(-next.static_eval),
            valued_by: Some(Iteration::Depth(0)),
            bonus: 0,
        }
    }

    /// The higher goes first.
    pub fn rank(&self) -> Option<i32> {
        self.valued_by.map(|_| self.value + self.bonus)
    }

    /// Whether this move is better than `rival`, which `tried` others were not. It is left with a
    /// bound as its value.
    pub fn beats<C: Cpu>(
        &mut self,
        worker: &mut Worker<W, C>,
        iteration: Iteration,
        rival: &Self,
        tried: usize,
    ) -> Result<bool, Aborted> {
        let (mut floor, next) = (rival.value, &self.next);
        let bound = match iteration {
            _ if self.is_wipe_out => self.value,
            Iteration::Depth(depth) => {
                floor += rival.bonus - self.bonus;
                let gamma = floor + 1;
                let reduction = worker.reduction(next, depth, tried, gamma + next.static_eval);
                -worker.null_window_reduced(next, depth - 1, reduction, -gamma)?
            }
            Iteration::Endgame(selectivity) => {
                worker.selectivity = selectivity;
                -DISC * worker.solve_null_window(next.board(), -(floor / DISC + 1))?
            }
        };
        // One that has failed high counts as better, even if its value never comes.
        (self.value, self.valued_by) = (bound, (bound > floor).then_some(Iteration::Depth(0)));
        Ok(bound > floor)
    }

    pub fn search<C: Cpu>(
        &mut self,
        worker: &mut Worker<W, C>,
        iteration: Iteration,
    ) -> Result<(), Aborted> {
        let (next, guess) = (&self.next, -self.value);
        self.value = match iteration {
            _ if self.is_wipe_out => self.value,
            Iteration::Depth(depth) => -worker.aspiration_search(next, depth - 1, guess)?,
            Iteration::Endgame(selectivity) => {
                worker.selectivity = selectivity;
                -DISC * worker.score(next.board(), nearest_score(guess))?
            }
        };
        self.valued_by = Some(iteration);
        Ok(())
    }

    /// Its value, with a line of one move.
    pub fn assess<C: Cpu>(&self, worker: &Worker<W, C>) -> Assessment {
        let ends = self.next.moves.is_empty() && worker.legal_moves(self.next.board()).is_empty();
        Assessment {
            played: self.played,
            value: self.value as f32 / DISC as f32,
            exact: self.is_wipe_out || ends || self.valued_by == Some(Iteration::EXACT),
            line: vec![self.played],
        }
    }

    /// Adds the play that is expected after it. A line that is cut short is right as far as it goes.
    pub fn extend_line<C: Cpu>(&self, worker: &mut Worker<W, C>, line: &mut Vec<Move>) {
        let board = self.next.board();
        match self.valued_by {
            _ if self.is_wipe_out => extend_wipe_out(worker, board, line),
            Some(Iteration::Depth(depth)) => worker.extend_pv(board, depth - 1, line),
            Some(Iteration::Endgame(selectivity)) => {
                worker.selectivity = selectivity;
                let _ = worker.extend_solved_pv(board, -self.value / DISC, line);
            }
            None => {}
        }
    }
}

/// Adds the moves of a forced wipe-out, with the winner taking the shortest way.
fn extend_wipe_out<const W: usize, C: Cpu>(
    worker: &Worker<W, C>,
    mut board: Board<W>,
    line: &mut Vec<Move>,
) {
    while let Some(&any) = worker.legal_moves(board).first() {
        let mut search = WipeOutSearch { geometry: worker.geometry, nodes: &mut 0 };
        let winning = (1..=WIPE_OUT_MOVES + 1).find_map(|moves| search.winning_move(board, moves));
        let played = winning.map_or(any, |square| worker.move_to(square));
        line.push(played);
        board = worker.after(board, played);
    }
}
