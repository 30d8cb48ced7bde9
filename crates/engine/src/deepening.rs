//! Iterative deepening over the moves of the root, first by depth and then by selectivity.

use std::cmp::Reverse;
use std::time::Instant;

use outflank_board::Move;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::caution::markdown;
use crate::limits::TimeManager;
use crate::midgame::Node;
use crate::monitor::Aborted;
use crate::score::DISC;
use crate::score::nearest_score;
use crate::selectivity::Selectivity;
use crate::worker::{RootSearch, Worker};
use crate::{Analysis, Assessment, Candidates, Limits};

/// A best move that loses this much from one iteration to the next is unstable.
const SETBACK: i32 = 3 * DISC / 2;
/// With fewer empty squares a proof is as quick as the most selective search.
const MIN_SELECTIVE_EMPTIES: i32 = 16;
/// That search takes about as long as a search that stops this many moves short of the end.
const SOLVER_HEAD_START: i32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Iteration {
    Depth(i32),
    Endgame(Selectivity),
}

/// The iterations that `limit` allows with `empties` squares left.
fn schedule(empties: i32, limit: Option<u32>) -> impl Iterator<Item = Iteration> {
    let deepest = limit.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
    // Each selectivity reaches about as many empty squares as it can in the time of that depth.
    let in_reach = move |selectivity: &Selectivity| {
        let slack = 2 * i32::from(Selectivity::EXACT.0 - selectivity.0);
        let reach = (2 * deepest).min(deepest + 10).min(deepest / 2 + 15 + slack);
        empties <= reach.max(deepest)
    };
    // A selectivity is left out where the next one is hardly slower.
    let is_useful = move |selectivity: &Selectivity| {
        *selectivity == Selectivity::EXACT
            || empties >= MIN_SELECTIVE_EMPTIES + 2 * i32::from(selectivity.0)
    };
    let selective = (Selectivity::LOWEST.0..=Selectivity::EXACT.0).map(Selectivity);
    let selective = selective.filter(in_reach).filter(is_useful);
    let ends = selective.clone().next().is_some();
    let deepest = if ends { deepest.min((empties - SOLVER_HEAD_START).max(1)) } else { deepest };
    (1..=deepest).map(Iteration::Depth).chain(selective.map(Iteration::Endgame))
}

#[derive(Clone, Copy)]
struct RootMove<const W: usize> {
    played: Move,
    next: Node<W>,
    /// What an estimate of it loses for the risk of a wipe-out.
    markdown: i32,
    /// For the mover, from the last iteration that it took part in.
    value: i32,
    /// If not, `value` is only an upper bound.
    is_valued: bool,
}

pub struct IterativeDeepening<'a> {
    pub candidates: Candidates,
    pub depth: Option<u32>,
    pub time_manager: TimeManager,
    pub started: Instant,
    /// None if only the best move is wanted, and no line.
    pub deepened: Option<&'a mut dyn FnMut(&Analysis)>,
}

impl RootSearch for IterativeDeepening<'_> {
    type Output = Analysis;

    fn run<const W: usize, C: Cpu>(
        mut self,
        mut worker: Worker<W, C>,
        board: Board<W>,
    ) -> Analysis {
        let root_move = |played| {
            let next = worker.node(worker.after(board, played));
            let markdown = markdown(worker.geometry, next.board());
            RootMove {
                played,
                next,
                markdown,
                value: -next.static_eval - markdown,
                is_valued: true,
            }
        };
        let mut root_moves: Vec<_> = worker.legal_moves(board).into_iter().map(root_move).collect();
        root_moves.sort_by_key(|root_move| Reverse(root_move.value));
        worker.counter.nodes += root_moves.len() as u64;

        let (mut analysis, empties) = (Analysis::default(), worker.geometry.empties(board).len());
        for iteration in schedule(empties, self.depth) {
            let Some(&before) = root_moves.first() else { break };
            if self.iterate(&mut worker, iteration, &mut root_moves).is_err() {
                // A move that has already beaten the last iteration's best is the better bet.
                let RootMove { played, value, .. } = root_moves[0];
                if self.deepened.is_none() && played != before.played {
                    let (value, line) = (in_discs(&worker, value), vec![played]);
                    analysis.moves = vec![Assessment { played, value, exact: false, line }];
                }
                break;
            }
            analysis.moves = self.assess(&mut worker, iteration, &root_moves);
            analysis.depth =
                if let Iteration::Depth(depth) = iteration { depth } else { empties } as u32;
            (analysis.nodes, analysis.elapsed) = (worker.counter.total(), self.started.elapsed());
            if let Some(deepened) = &mut self.deepened {
                deepened(&analysis);
            }
            let best = &root_moves[0];
            let is_unstable = best.played != before.played || best.value < before.value - SETBACK;
            let is_spent =
                self.time_manager.soft_limit(is_unstable).is_spent(worker.counter.total());
            if is_spent || worker.counter.check().is_err() {
                break;
            }
        }
        (analysis.nodes, analysis.elapsed) = (worker.counter.total(), self.started.elapsed());
        analysis
    }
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

    /// Values the wanted moves, and shows that the others are no better. Even if it is aborted,
    /// the first of `root_moves` is the best so far.
    fn iterate<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        iteration: Iteration,
        root_moves: &mut [RootMove<W>],
    ) -> Result<(), Aborted> {
        let (count, also) = self.wanted();
        let sort = |root_moves: &mut [RootMove<W>]| {
            root_moves.sort_by_key(|one| Reverse(one.is_valued.then_some(one.value)));
        };
        for at in 0..root_moves.len() {
            if at >= count && Some(root_moves[at].played) != also {
                let floor = root_moves[count - 1].value;
                let root_move = &mut root_moves[at];
                let bound = iteration.null_window(worker, root_move, floor)?;
                (root_move.value, root_move.is_valued) = (bound, false);
                if bound <= floor {
                    continue;
                }
            }
            let RootMove { value: guess, is_valued: had_value, .. } = root_moves[at];
            let value = iteration.value(worker, &root_moves[at]);
            // One that has failed high counts as better, even if its value never comes.
            if value.is_ok() || (!had_value && at >= count) {
                root_moves[at].value = *value.as_ref().unwrap_or(&guess);
                root_moves[at].is_valued = true;
                sort(&mut root_moves[..=at]);
            }
            value?;
        }
        Ok(())
    }

    fn assess<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        iteration: Iteration,
        root_moves: &[RootMove<W>],
    ) -> Vec<Assessment> {
        let (count, also) = self.wanted();
        let is_wanted = |(at, one): &(usize, &RootMove<W>)| *at < count || Some(one.played) == also;
        let assess = |(_, &RootMove { played, next, value, .. }): (usize, &RootMove<W>)| {
            let (board, mut line) = (next.board(), vec![played]);
            match iteration {
                _ if self.deepened.is_none() => {}
                Iteration::Depth(depth) => worker.extend_pv(board, depth - 1, &mut line),
                // A line that is cut short is still right as far as it goes.
                Iteration::Endgame(_) => {
                    drop(worker.extend_solved_pv(board, -value / DISC, &mut line))
                }
            }
            let exact = iteration == Iteration::Endgame(Selectivity::EXACT)
                || (next.moves.is_empty() && worker.legal_moves(board).is_empty());
            Assessment { played, value: in_discs(worker, value), exact, line }
        };
        root_moves.iter().enumerate().filter(is_wanted).map(assess).collect()
    }
}

/// A markdown may take a value beyond the worst score.
fn in_discs<const W: usize, C: Cpu>(worker: &Worker<W, C>, value: i32) -> f32 {
    value.max(-worker.geometry.area * DISC) as f32 / DISC as f32
}

impl Iteration {
    /// A bound on the value of a move: above `floor` if the move is better than that.
    fn null_window<const W: usize, C: Cpu>(
        self,
        worker: &mut Worker<W, C>,
        RootMove { next, markdown, .. }: &RootMove<W>,
        floor: i32,
    ) -> Result<i32, Aborted> {
        Ok(match self {
            Self::Depth(depth) => {
                -worker.null_window(next, depth - 1, -(floor + markdown + 1))? - markdown
            }
            Self::Endgame(selectivity) => {
                worker.selectivity = selectivity;
                -DISC * worker.solve_null_window(next.board(), -(floor / DISC + 1))?
            }
        })
    }

    /// The value of a move.
    fn value<const W: usize, C: Cpu>(
        self,
        worker: &mut Worker<W, C>,
        &RootMove { ref next, markdown, value: guess, .. }: &RootMove<W>,
    ) -> Result<i32, Aborted> {
        Ok(match self {
            Self::Depth(depth) => {
                -worker.aspiration_search(next, depth - 1, -(guess + markdown))? - markdown
            }
            Self::Endgame(selectivity) => {
                worker.selectivity = selectivity;
                -DISC * worker.score(next.board(), nearest_score(-guess))?
            }
        })
    }
}
