//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use outflank_board::Move;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use web_time::Instant;

use crate::limits::TimeManager;
use crate::monitor::Aborted;
use crate::root_move::RootMove;
use crate::schedule::{Iteration, schedule};
use crate::score::DISC;
use crate::worker::{RootSearch, Worker};
use crate::{Analysis, Assessment, Candidates};

/// A best move that loses this much from one iteration to the next is unstable.
const SETBACK: i32 = 3 * DISC / 2;
/// When every move is valued and no depth is asked for, a move's search lags one ply behind the
/// best move's for each time that it is this much worse. The effort so goes where the choice is.
const LAG_PER_PLY: i32 = 48;
const MAX_LAG: i32 = 8;
/// The first iterations cost next to nothing, so no move lags behind them.
const FULL_ITERATIONS: usize = 6;
/// The largest random bonus of a first move. It shrinks to nothing when the board is half full.
/// On 8x8 it gives away about a fifth of a disc a game. With one disc, only a few openings are left.
const MAX_BONUS: i32 = 2 * DISC;

pub struct IterativeDeepening<'a> {
    pub candidates: Candidates,
    pub depth: Option<u32>,
    pub time_manager: TimeManager,
    pub started: Instant,
    /// With it, a move of nearly the best value may come first.
    pub variety: Option<ChaCha8Rng>,
    /// None if a move is wanted to play, and no line.
    pub deepened: Option<&'a mut dyn FnMut(&Analysis)>,
}

impl RootSearch for IterativeDeepening<'_> {
    type Output = Analysis;

    fn run<const W: usize, C: Cpu>(
        mut self,
        mut worker: Worker<W, C>,
        board: Board<W>,
    ) -> Analysis {
        let (area, empties) = (worker.geometry.area, worker.geometry.empties(board).len());
        let mut root_moves = Vec::new();
        for played in worker.legal_moves(board) {
            let mut root_move = RootMove::new(&mut worker, board, played);
            if let Some(random) = &mut self.variety {
                let most = (MAX_BONUS * (2 * empties - area) / area).max(0);
                root_move.bonus = random.random_range(0..=most) & !1;
            }
            root_moves.push(root_move);
        }
        let is_partial = self.deepened.is_none() && RootMove::drop_undecided(&mut root_moves);
        sort(&mut root_moves);

        let (mut analysis, schedule) = (Analysis::default(), schedule(empties, self.depth));
        for (done, &iteration) in schedule.iter().enumerate() {
            let Some(&before) = root_moves.first() else { break };
            if self.iterate(&mut worker, &schedule[..=done], &mut root_moves).is_err() {
                self.salvage(&mut worker, &mut root_moves, &mut analysis);
                break;
            }
            analysis.moves = self.assess(&mut worker, &root_moves);
            analysis.depth =
                if let Iteration::Depth(depth) = iteration { depth } else { empties } as u32;
            (analysis.nodes, analysis.elapsed) = (worker.counter.total(), self.started.elapsed());
            if let Some(deepened) = &mut self.deepened {
                deepened(&analysis);
            }
            let best = &root_moves[0];
            let is_unstable = best.played != before.played || best.value < before.value - SETBACK;
            if self.time_manager.is_past_soft_limit(is_unstable) || worker.counter.check().is_err()
            {
                break;
            }
        }
        if is_partial {
            // A move that was left out may be the best.
            analysis.moves.iter_mut().for_each(|one| one.exact = false);
        }
        (analysis.nodes, analysis.elapsed) = (worker.counter.total(), self.started.elapsed());
        analysis
    }
}

fn sort<const W: usize>(root_moves: &mut [RootMove<W>]) {
    root_moves.sort_by_key(|root_move| Reverse(root_move.rank()));
}

/// The one of `iterations` that a move should have had, which is `behind` the best by so much.
fn due(iterations: &[Iteration], behind: i32) -> Iteration {
    let (mut lag, mut at) = ((behind / LAG_PER_PLY).min(MAX_LAG), iterations.len() - 1);
    while at >= FULL_ITERATIONS && lag >= iterations[at].step() {
        (lag, at) = (lag - iterations[at].step(), at - 1);
    }
    iterations[at]
}

impl IterativeDeepening<'_> {
    /// How many of the best moves get a value, and which other one does.
    fn wanted(&self) -> (usize, Option<Move>) {
        match self.candidates {
            Candidates::All => (usize::MAX, None),
            Candidates::Best(count) => (count.max(1), None),
            Candidates::BestAnd(also) => (1, Some(also)),
        }
    }

    /// Makes the last of `iterations`. It values the wanted moves, and shows that the others are
    /// no better. Even if it is aborted, the first of `root_moves` is the best so far.
    fn iterate<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        iterations: &[Iteration],
        root_moves: &mut [RootMove<W>],
    ) -> Result<(), Aborted> {
        let ((count, also), iteration) = (self.wanted(), iterations[iterations.len() - 1]);
        let may_lag = self.candidates == Candidates::All
            && self.depth.is_none()
            && iteration != Iteration::EXACT;
        for at in 0..root_moves.len() {
            let (best, rival) = (root_moves[0].value, root_moves[(count - 1).min(at)]);
            let root_move = &mut root_moves[at];
            let is_wanted = at < count || Some(root_move.played) == also;
            if !is_wanted && !root_move.beats(worker, iteration, &rival, at)? {
                continue;
            }
            let mut outcome = Ok(());
            while outcome.is_ok() {
                let behind = if may_lag && at > 0 { best - root_move.value } else { 0 };
                if root_move.valued_by >= Some(due(iterations, behind)) {
                    break;
                }
                outcome = root_move.search(worker, due(iterations, behind));
            }
            if outcome.is_ok() || !is_wanted {
                sort(&mut root_moves[..=at]);
            }
            outcome?;
        }
        Ok(())
    }

    fn assess<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        root_moves: &[RootMove<W>],
    ) -> Vec<Assessment> {
        let (count, also) = self.wanted();
        let is_wanted = |(at, one): &(usize, &RootMove<W>)| *at < count || Some(one.played) == also;
        let assess = |(_, root_move): (usize, &RootMove<W>)| {
            let mut assessment = root_move.assess(worker);
            if self.deepened.is_some() {
                root_move.extend_line(worker, &mut assessment.line);
            }
            assessment
        };
        root_moves.iter().enumerate().filter(is_wanted).map(assess).collect()
    }

    /// Adds what an aborted iteration found to the `analysis` of the last whole one. Where a few
    /// moves are to be compared, they keep their values of one depth.
    fn salvage<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        root_moves: &mut [RootMove<W>],
        analysis: &mut Analysis,
    ) {
        let is_all = self.candidates == Candidates::All;
        if is_all {
            sort(root_moves);
        } else if self.wanted() != (1, None) && !analysis.moves.is_empty() {
            return;
        }
        let earlier = std::mem::replace(&mut analysis.moves, self.assess(worker, root_moves));
        for new in &mut analysis.moves {
            // The move has its score, but is not proved to be the best.
            new.exact &= is_all;
            // A stopped solver gives no lines.
            let old = earlier.iter().find(|old| old.played == new.played);
            if let Some(old) = old.filter(|_| new.line.len() == 1 && !new.exact) {
                new.line.clone_from(&old.line);
            }
        }
    }
}
