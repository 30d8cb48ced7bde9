//! From tests against a bar to an exact score, a line of play, and the score of every move.

use std::cmp::Reverse;
use std::time::Duration;

use outflank_board::Move;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;

use super::ordering::Outlook;
use super::selective::Certainty;
use crate::evaluation::DISC;
use crate::monitor::Abandoned;
use crate::worker::{Errand, Worker};
use crate::{Bounds, Monitor, Solution};

/// After this many steps in one direction the guess was far off, and the step grows.
const STEPS_PER_STRIDE: i32 = 4;
/// With more empty squares than this no pass will finish, and some bound is wanted soon.
const MAX_SELECTIVE_EMPTIES: i32 = 40;
/// The first guess comes from a search that stops this many moves short of the end.
const GUESS_STOPS_SHORT: i32 = 12;
/// The selective passes that come before a proof, each from so many empty squares up.
const REHEARSALS: [(Certainty, i32); 2] = [(Certainty(2), 19), (Certainty(3), 27)];

pub struct Solve<'a> {
    pub every_move: bool,
    pub monitor: &'a Monitor,
}

impl Errand for Solve<'_> {
    type Output = Solution;

    fn run<const W: usize, C: Cpu>(self, mut worker: Worker<W, C>, board: Board<W>) -> Solution {
        let mut solution = Solution {
            bounds: worker.any_score(),
            line: Vec::new(),
            moves: Vec::new(),
            nodes: 0,
            elapsed: Duration::ZERO,
        };
        if worker.legal_moves(board).is_empty() {
            let score = worker.geometry.final_margin(board);
            solution.bounds = Bounds { lower: score, upper: score };
            return solution;
        }
        // An abandoned solve has left all that it proved in `solution`.
        let _ = self.prove(&mut worker, board, &mut solution);
        if self.every_move {
            self.score_moves(&mut worker, board, &mut solution);
        }
        solution
    }
}

impl Solve<'_> {
    fn prove<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        board: Board<W>,
        Solution { bounds, line, .. }: &mut Solution,
    ) -> Result<(), Abandoned> {
        let guess = worker.likely_score(board)?;
        worker.narrow(board, guess, bounds, |bounds, proved_by| {
            if let Some(best) = proved_by {
                *line = vec![best];
            }
            let mut progress = self.monitor.report();
            (progress.bounds, progress.best) = (bounds, line.first().copied());
        })?;
        match line.first() {
            Some(&best) => worker.extend_proof(worker.after(board, best), -bounds.lower, line),
            None => worker.extend_proof(board, bounds.lower, line),
        }
    }

    fn score_moves<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        board: Board<W>,
        solution: &mut Solution,
    ) {
        let moves = worker.legal_moves(board);
        let (best, only) = (solution.best(), moves.len() == 1);
        for played in moves {
            let mut bounds = solution.bounds;
            if Some(played) != best && !only {
                let mut reply = Bounds { upper: bounds.upper, ..worker.any_score() }.negated();
                let next = worker.after(board, played);
                // Once abandoned, each remaining move returns at once with its first bounds.
                if let Ok(guess) = worker.likely_score(next) {
                    let _ = worker.narrow(next, guess, &mut reply, |_, _| ());
                }
                bounds = reply.negated();
            }
            solution.moves.push((played, bounds));
            self.monitor.report().moves_scored += usize::from(bounds.exact().is_some());
        }
        solution.moves.sort_by_key(|&(played, bounds)| {
            (Reverse((bounds.lower, bounds.upper)), Some(played) != best)
        });
    }
}

/// The score nearest to a value of the midgame search.
pub fn nearest_score(value: i32) -> i32 {
    (value + DISC).div_euclid(2 * DISC) * 2
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    pub fn any_score(&self) -> Bounds {
        Bounds { lower: -self.geometry.area, upper: self.geometry.area }
    }

    /// Guesses with a small share of the time that a proof will take.
    fn likely_score(&mut self, board: Board<W>) -> Result<i32, Abandoned> {
        self.meter.check()?;
        let (spot, empties) = (self.spot(board), self.geometry.empties(board).len());
        let is_hopeless = empties > MAX_SELECTIVE_EMPTIES;
        let mut value = spot.glance;
        for depth in 1..=if is_hopeless { 4 } else { empties - GUESS_STOPS_SHORT } {
            value = self.aspire(&spot, depth, value)?;
        }
        let mut score = Ok(nearest_score(value));
        for (certainty, from_empties) in REHEARSALS {
            if let (Ok(guess), true) = (&score, empties >= from_empties && !is_hopeless) {
                self.certainty = certainty;
                score = self.score(board, *guess);
            }
        }
        self.certainty = Certainty::PROVED;
        score
    }

    /// The score of `board`, as certain as this pass.
    pub fn score(&mut self, board: Board<W>, guess: i32) -> Result<i32, Abandoned> {
        let mut bounds = self.any_score();
        self.narrow(board, guess, &mut bounds, |_, _| ())?;
        Ok(bounds.lower)
    }

    /// Tests `board` against one bar after another until `bounds` meet: Plaat's MTD(f).
    /// After each test, `proved` gets the bounds and any move that raised the lower one.
    fn narrow(
        &mut self,
        board: Board<W>,
        guess: i32,
        bounds: &mut Bounds,
        mut proved: impl FnMut(Bounds, Option<Move>),
    ) -> Result<(), Abandoned> {
        // A test that passes needs one good move and a test that fails needs them all, so it is
        // cheapest to start under the score.
        let (mut bar, mut steps) = (guess - 1, 0i32);
        while bounds.lower < bounds.upper {
            bar = bar.clamp(bounds.lower + 1, bounds.upper - 1);
            let (score, best) = self.test_for_move(board, bar)?;
            let direction = (score - bar).signum();
            steps = if steps.signum() == direction { steps + direction } else { direction };
            // Only a selective pass can contradict itself, and overshoot the other bound.
            let score = score.clamp(bounds.lower, bounds.upper);
            *(if direction > 0 { &mut bounds.lower } else { &mut bounds.upper }) = score;
            bar = score + direction + 2 * (steps / STEPS_PER_STRIDE);
            proved(*bounds, best);
        }
        Ok(())
    }

    /// Adds moves that hold `score` from `board` on. The table has most of them already.
    pub fn extend_proof(
        &mut self,
        mut board: Board<W>,
        mut score: i32,
        line: &mut Vec<Move>,
    ) -> Result<(), Abandoned> {
        while let (_, Some(best)) = self.test_for_move(board, score - 1)? {
            line.push(best);
            (board, score) = (self.after(board, best), -score);
        }
        Ok(())
    }

    /// A bound on the score of `board`, and, if it is above `bar`, a move that reaches it.
    /// There is no move in a finished game.
    fn test_for_move(
        &mut self,
        board: Board<W>,
        bar: i32,
    ) -> Result<(i32, Option<Move>), Abandoned> {
        let geometry = self.geometry;
        let (score, best) = if !geometry.moves(board).is_empty() {
            let (score, square) = self.test_moves(board, bar, Outlook::Open, false)?;
            (score, (score > bar).then(|| self.move_to(square)))
        } else if geometry.moves(board.passed()).is_empty() {
            (geometry.final_margin(board), None)
        } else {
            (-self.test_moves(board.passed(), -bar, Outlook::Open, false)?.0, Some(Move::Pass))
        };
        Ok((score, best.filter(|_| score > bar)))
    }
}
