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
/// A side that is outnumbered three to two is searched for a loss to so many forcing moves.
const FORCING_MOVES: i32 = 7;
/// The most that it may cost for one move of the root, since a stop is noticed only between those.
const FORCING_NODES: u64 = 250_000;

#[derive(Clone, Copy)]
pub struct RootMove<const W: usize> {
    pub played: Move,
    next: Node<W>,
    /// Whether it forces a wipe-out of either side, so that `value` is proved and final.
    is_wipe_out: bool,
    /// How many forcing moves the opponent needs to wipe the mover out.
    lost_in: Option<i32>,
    /// Whether the search for that was aborted, with no defence found.
    is_undecided: bool,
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
        let is_outnumbered = 2 * next.board().own.len() > 3 * next.board().other.len();
        let forcing = if is_outnumbered { FORCING_MOVES } else { 0 };
        // The search's own limit on nodes is overrun, or the levels that have one would fall into the traps.
        let most_nodes = FORCING_NODES.min(worker.counter.nodes_in_time());
        let (geometry, nodes) = (worker.geometry, &mut worker.counter.nodes);
        let (mut search, won) = (WipeOutSearch { geometry, nodes }, geometry.area * DISC);
        let hunt = search.shortest_forcing_win(next.board(), forcing, most_nodes);
        let is_aborted = hunt.is_err();
        let lost_in = hunt.ok().flatten().map(|(_, moves)| moves);
        let wipe_out = if search.is_lost(next.board(), WIPE_OUT_MOVES - 1) {
            Some(won)
        } else {
            let is_lost =
                lost_in.is_some() || search.winning_move(next.board(), WIPE_OUT_MOVES).is_some();
            is_lost.then_some(-won)
        };
        Self {
            played,
            next,
            is_wipe_out: wipe_out.is_some(),
            lost_in,
            is_undecided: is_aborted && wipe_out.is_none(),
            value: wipe_out.unwrap_or(-next.static_eval),
            valued_by: Some(Iteration::Depth(0)),
            bonus: 0,
        }
    }

    /// Leaves out the moves that the mate search could not decide, if it has cleared another, and says
    /// whether there were any. A defence is usually found at once, so a long search is the sign of a trap.
    pub fn drop_undecided(root_moves: &mut Vec<Self>) -> bool {
        let is_cleared = |one: &Self| !(one.is_undecided || one.is_wipe_out && one.value < 0);
        let count = root_moves.len();
        if root_moves.iter().any(is_cleared) {
            root_moves.retain(|one| !one.is_undecided);
        }
        root_moves.len() < count
    }

    /// The higher goes first. When every move loses, the opponent is left the hardest win to find:
    /// one that needs a quiet move, or else the longest.
    pub fn rank(&self) -> Option<(i32, i32)> {
        self.valued_by.map(|_| match self.lost_in {
            Some(moves) => (self.value, moves),
            None => (self.value + self.bonus, i32::MAX),
        })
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
        let winning = (1..=WIPE_OUT_MOVES)
            .find_map(|moves| search.winning_move(board, moves))
            .or_else(|| Some(search.shortest_forcing_win(board, FORCING_MOVES, u64::MAX).ok()??.0));
        let played = winning.map_or(any, |square| worker.move_to(square));
        line.push(played);
        board = worker.after(board, played);
    }
}
