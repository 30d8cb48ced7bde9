//! Iterative deepening: round after round over the moves of the position that was asked about.

use std::cmp::Reverse;
use std::time::Instant;

use outflank_board::Move;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;

use crate::caution::markdown;
use crate::evaluation::DISC;
use crate::limits::Pace;
use crate::midgame::Spot;
use crate::monitor::Abandoned;
use crate::solver::root::nearest_score;
use crate::solver::selective::Certainty;
use crate::worker::{Errand, Worker};
use crate::{Analysis, Assessment, Candidates, Limits};

/// A best move that loses this much from one round to the next is in doubt.
const SETBACK: i32 = 3 * DISC / 2;
/// With fewer empty squares a proof is as quick as the least certain pass.
const MIN_SELECTIVE_EMPTIES: i32 = 16;
/// That pass takes about as long as a search that stops this many moves short of the end.
const SOLVER_HEAD_START: i32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Round {
    Depth(i32),
    ToTheEnd(Certainty),
}

/// The rounds that `limit` allows with `empties` squares left.
fn schedule(empties: i32, limit: Option<u32>) -> impl Iterator<Item = Round> {
    let deepest = limit.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH) as i32;
    // Each pass reaches about as many empty squares as it can in the time of that depth.
    let in_reach = move |certainty: &Certainty| {
        let slack = 2 * i32::from(Certainty::PROVED.0 - certainty.0);
        let reach = (2 * deepest).min(deepest + 10).min(deepest / 2 + 15 + slack);
        empties <= reach.max(deepest)
    };
    // A pass is left out where the next one is hardly slower.
    let is_useful = move |certainty: &Certainty| {
        *certainty == Certainty::PROVED
            || empties >= MIN_SELECTIVE_EMPTIES + 2 * i32::from(certainty.0)
    };
    let passes = (Certainty::LEAST.0..=Certainty::PROVED.0).map(Certainty);
    let passes = passes.filter(in_reach).filter(is_useful);
    let ends = passes.clone().next().is_some();
    let deepest = if ends { deepest.min((empties - SOLVER_HEAD_START).max(1)) } else { deepest };
    (1..=deepest).map(Round::Depth).chain(passes.map(Round::ToTheEnd))
}

#[derive(Clone, Copy)]
struct Contender<const W: usize> {
    played: Move,
    next: Spot<W>,
    /// What an estimate of it loses for the risk of a wipe-out.
    markdown: i32,
    /// For the mover, from the last round that it took part in.
    value: i32,
    /// If not, `value` is only an upper bound.
    is_valued: bool,
}

pub struct Rounds<'a> {
    pub candidates: Candidates,
    pub depth: Option<u32>,
    pub pace: Pace,
    pub started: Instant,
    /// None if only the best move is wanted, and no line.
    pub deepened: Option<&'a mut dyn FnMut(&Analysis)>,
}

impl Errand for Rounds<'_> {
    type Output = Analysis;

    fn run<const W: usize, C: Cpu>(
        mut self,
        mut worker: Worker<W, C>,
        board: Board<W>,
    ) -> Analysis {
        let contender = |played| {
            let next = worker.spot(worker.after(board, played));
            let markdown = markdown(worker.geometry, next.node.board);
            Contender { played, next, markdown, value: -next.glance - markdown, is_valued: true }
        };
        let mut contenders: Vec<_> = worker.legal_moves(board).into_iter().map(contender).collect();
        contenders.sort_by_key(|contender| Reverse(contender.value));
        worker.meter.nodes += contenders.len() as u64;

        let (mut analysis, empties) = (Analysis::default(), worker.geometry.empties(board).len());
        for round in schedule(empties, self.depth) {
            let Some(&before) = contenders.first() else { break };
            if self.play(&mut worker, round, &mut contenders).is_err() {
                // A move that has already beaten the last round's best is the better bet.
                let Contender { played, value, .. } = contenders[0];
                if self.deepened.is_none() && played != before.played {
                    let (value, line) = (in_discs(&worker, value), vec![played]);
                    analysis.moves = vec![Assessment { played, value, exact: false, line }];
                }
                break;
            }
            analysis.moves = self.assess(&mut worker, round, &contenders);
            analysis.depth = if let Round::Depth(depth) = round { depth } else { empties } as u32;
            (analysis.nodes, analysis.elapsed) = (worker.meter.total(), self.started.elapsed());
            if let Some(deepened) = &mut self.deepened {
                deepened(&analysis);
            }
            let best = &contenders[0];
            let is_in_doubt = best.played != before.played || best.value < before.value - SETBACK;
            let is_spent = self.pace.last_start(is_in_doubt).is_spent(worker.meter.total());
            if is_spent || worker.meter.check().is_err() {
                break;
            }
        }
        (analysis.nodes, analysis.elapsed) = (worker.meter.total(), self.started.elapsed());
        analysis
    }
}

impl Rounds<'_> {
    /// How many of the best moves get a value, and which other one does.
    fn wanted(&self) -> (usize, Option<Move>) {
        match self.candidates {
            Candidates::All => (usize::MAX, None),
            Candidates::Best(count) => (count.max(1), None),
            Candidates::BestAnd(also) => (1, Some(also)),
        }
    }

    /// Values the wanted moves, and shows that the others are no better. Even if it is abandoned,
    /// the first of `contenders` is the best so far.
    fn play<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        round: Round,
        contenders: &mut [Contender<W>],
    ) -> Result<(), Abandoned> {
        let (count, also) = self.wanted();
        let sort = |contenders: &mut [Contender<W>]| {
            contenders.sort_by_key(|one| Reverse(one.is_valued.then_some(one.value)));
        };
        for at in 0..contenders.len() {
            if at >= count && Some(contenders[at].played) != also {
                let floor = contenders[count - 1].value;
                let contender = &mut contenders[at];
                let bound = round.test(worker, contender, floor)?;
                (contender.value, contender.is_valued) = (bound, false);
                if bound <= floor {
                    continue;
                }
            }
            let Contender { value: guess, is_valued: had_value, .. } = contenders[at];
            let value = round.value(worker, &contenders[at]);
            // One that has passed its test counts as better, even if its value never comes.
            if value.is_ok() || (!had_value && at >= count) {
                contenders[at].value = *value.as_ref().unwrap_or(&guess);
                contenders[at].is_valued = true;
                sort(&mut contenders[..=at]);
            }
            value?;
        }
        Ok(())
    }

    fn assess<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        round: Round,
        contenders: &[Contender<W>],
    ) -> Vec<Assessment> {
        let (count, also) = self.wanted();
        let is_wanted =
            |(at, one): &(usize, &Contender<W>)| *at < count || Some(one.played) == also;
        let assess = |(_, &Contender { played, next, value, .. }): (usize, &Contender<W>)| {
            let (board, mut line) = (next.node.board, vec![played]);
            match round {
                _ if self.deepened.is_none() => {}
                Round::Depth(depth) => worker.extend_line(board, depth - 1, &mut line),
                // A line that is cut short is still right as far as it goes.
                Round::ToTheEnd(_) => drop(worker.extend_proof(board, -value / DISC, &mut line)),
            }
            let exact = round == Round::ToTheEnd(Certainty::PROVED)
                || (next.moves.is_empty() && worker.legal_moves(board).is_empty());
            Assessment { played, value: in_discs(worker, value), exact, line }
        };
        contenders.iter().enumerate().filter(is_wanted).map(assess).collect()
    }
}

/// A markdown may take a value beyond the worst score.
fn in_discs<const W: usize, C: Cpu>(worker: &Worker<W, C>, value: i32) -> f32 {
    value.max(-worker.geometry.area * DISC) as f32 / DISC as f32
}

impl Round {
    /// A bound on the worth of a move: above `floor` if the move is better than that.
    fn test<const W: usize, C: Cpu>(
        self,
        worker: &mut Worker<W, C>,
        Contender { next, markdown, .. }: &Contender<W>,
        floor: i32,
    ) -> Result<i32, Abandoned> {
        Ok(match self {
            Self::Depth(depth) => {
                -worker.scout(next, depth - 1, -(floor + markdown + 1))? - markdown
            }
            Self::ToTheEnd(certainty) => {
                worker.certainty = certainty;
                -DISC * worker.test(next.node.board, -(floor / DISC + 1))?
            }
        })
    }

    /// The worth of a move.
    fn value<const W: usize, C: Cpu>(
        self,
        worker: &mut Worker<W, C>,
        &Contender { ref next, markdown, value: guess, .. }: &Contender<W>,
    ) -> Result<i32, Abandoned> {
        Ok(match self {
            Self::Depth(depth) => -worker.aspire(next, depth - 1, -(guess + markdown))? - markdown,
            Self::ToTheEnd(certainty) => {
                worker.certainty = certainty;
                -DISC * worker.score(next.node.board, nearest_score(-guess))?
            }
        })
    }
}
