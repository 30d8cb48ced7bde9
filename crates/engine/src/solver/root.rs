//! From null-window searches to an exact score, a line of play, and the score of every move.

use std::cmp::Reverse;
use std::time::Duration;

use outflank_board::Move;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::monitor::Aborted;
use crate::score::{DISC, NO_SCORE, nearest_score};
use crate::selectivity::Selectivity;
use crate::worker::{RootSearch, Worker};
use crate::{Bounds, Monitor, Solution};

/// After this many steps in one direction the guess was far off, and the step grows.
const STEPS_PER_STRIDE: i32 = 4;
/// With more empty squares than this no selective search will finish, and some bound is wanted soon.
const MAX_SELECTIVE_EMPTIES: i32 = 40;
/// The first guess comes from a search that stops this many moves short of the end.
const GUESS_STOPS_SHORT: i32 = 12;
/// A ply less is spent on the guess for each time that it lies this far outside the window.
const MARGIN_PER_PLY: i32 = 2 * DISC;
/// The selective searches that come before the exact one, each from so many empty squares up.
const SELECTIVE_SEARCHES: [(Selectivity, i32); 2] = [(Selectivity(0), 19), (Selectivity(1), 27)];

/// What a solve is to prove.
#[derive(Clone, Copy)]
pub struct Goal {
    /// Of a score at or beyond either end of this, no more is wanted than that it is there.
    pub window: Bounds,
    pub every_move: bool,
}

impl Goal {
    pub const SCORE: Self =
        Self { window: Bounds { lower: NO_SCORE, upper: -NO_SCORE }, every_move: false };
    pub const OUTCOME: Self = Self { window: Bounds { lower: -2, upper: 2 }, every_move: false };
}

/// Whether `bounds` tell all that is wanted within `window`.
fn is_settled(bounds: Bounds, window: Bounds) -> bool {
    bounds.lower.max(window.lower) >= bounds.upper.min(window.upper)
}

pub struct Solve<'a> {
    pub goal: Goal,
    pub monitor: &'a Monitor,
}

impl RootSearch for Solve<'_> {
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
        // An aborted solve has left all that it proved in `solution`.
        let _ = self.prove(&mut worker, board, &mut solution);
        if self.goal.every_move {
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
    ) -> Result<(), Aborted> {
        let window = self.goal.window;
        let guess = worker.first_guess(board, window)?;
        worker.mtdf(board, guess, window, bounds, |bounds, proved_by| {
            if let Some(best) = proved_by {
                *line = vec![best];
            }
            let mut progress = self.monitor.report();
            (progress.bounds, progress.best) = (bounds, line.first().copied());
        })?;
        match line.first() {
            Some(_) if window != Goal::SCORE.window => Ok(()),
            // Every move loses, so the one that looks best will do.
            None if window != Goal::SCORE.window => {
                worker.extend_pv(board, 1, line);
                Ok(())
            }
            Some(&best) => worker.extend_solved_pv(worker.after(board, best), -bounds.lower, line),
            None => worker.extend_solved_pv(board, bounds.lower, line),
        }
    }

    fn score_moves<const W: usize, C: Cpu>(
        &self,
        worker: &mut Worker<W, C>,
        board: Board<W>,
        solution: &mut Solution,
    ) {
        let (moves, window) = (worker.legal_moves(board), self.goal.window);
        let (best, only) = (solution.best(), moves.len() == 1);
        for played in moves {
            let mut bounds = solution.bounds;
            if Some(played) != best && !only {
                let mut reply = Bounds { upper: bounds.upper, ..worker.any_score() }.negated();
                let next = worker.after(board, played);
                // Once aborted, each remaining move returns at once with its first bounds.
                if let Ok(guess) = worker.first_guess(next, window.negated()) {
                    let _ = worker.mtdf(next, guess, window.negated(), &mut reply, |_, _| ());
                }
                bounds = reply.negated();
            }
            solution.moves.push((played, bounds));
            self.monitor.report().moves_scored += usize::from(is_settled(bounds, window));
        }
        solution.moves.sort_by_key(|&(played, bounds)| {
            let ends =
                [bounds.lower, bounds.upper].map(|end| end.clamp(window.lower, window.upper));
            (Reverse(ends), Some(played) != best)
        });
    }
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    pub fn any_score(&self) -> Bounds {
        Bounds { lower: -self.geometry.area, upper: self.geometry.area }
    }

    /// Guesses with a small share of the time that a proof will take.
    fn first_guess(&mut self, board: Board<W>, window: Bounds) -> Result<i32, Aborted> {
        self.counter.check()?;
        // There is only one null window to try.
        if window.upper - window.lower == 2 {
            return Ok(window.upper);
        }
        let known = self.endgame_table.get(board, Selectivity::EXACT);
        if known.lower == known.upper {
            return Ok(known.lower.into());
        }
        let (node, empties) = (self.node(board), self.geometry.empties(board).len());
        let is_hopeless = empties > MAX_SELECTIVE_EMPTIES;
        let mut value = node.static_eval;
        for depth in 1..=if is_hopeless { 4 } else { empties - GUESS_STOPS_SHORT } {
            value = self.aspiration_search(&node, depth, value)?;
            let beyond = (window.lower * DISC - value).max(value - window.upper * DISC).max(0);
            // The further the score lies outside the window, the smaller the proof to come.
            if depth + beyond / MARGIN_PER_PLY >= empties - GUESS_STOPS_SHORT {
                break;
            }
        }
        let mut score = Ok(nearest_score(value));
        for (selectivity, from_empties) in SELECTIVE_SEARCHES {
            if let (Ok(guess), true) = (&score, empties >= from_empties && !is_hopeless) {
                self.selectivity = selectivity;
                score = self.score_within(board, *guess, window);
            }
        }
        self.selectivity = Selectivity::EXACT;
        score
    }

    /// The score of `board`, at the present selectivity.
    pub fn score(&mut self, board: Board<W>, guess: i32) -> Result<i32, Aborted> {
        self.score_within(board, guess, Goal::SCORE.window)
    }

    /// The same, or the nearest end of `window`.
    fn score_within(
        &mut self,
        board: Board<W>,
        guess: i32,
        window: Bounds,
    ) -> Result<i32, Aborted> {
        let mut bounds = self.any_score();
        self.mtdf(board, guess, window, &mut bounds, |_, _| ())?;
        Ok(bounds.lower.clamp(window.lower, window.upper))
    }

    /// MTD(f) (Plaat, 1996): searches with one null window after another until `bounds` meet
    /// or leave `window`. After each search, `proved` gets the bounds and any move that raised the lower one.
    fn mtdf(
        &mut self,
        board: Board<W>,
        guess: i32,
        window: Bounds,
        bounds: &mut Bounds,
        mut proved: impl FnMut(Bounds, Option<Move>),
    ) -> Result<(), Aborted> {
        // A fail high needs one good move and a fail low needs them all, so it is
        // cheapest to start under the score.
        let (mut gamma, mut steps) = (guess - 1, 0i32);
        while !is_settled(*bounds, window) {
            gamma =
                gamma.clamp(bounds.lower.max(window.lower) + 1, bounds.upper.min(window.upper) - 1);
            let (score, best) = self.solve_for_move(board, gamma)?;
            let direction = (score - gamma).signum();
            steps = if steps.signum() == direction { steps + direction } else { direction };
            // Only a selective search can contradict itself, and overshoot the other bound.
            let score = score.clamp(bounds.lower, bounds.upper);
            *(if direction > 0 { &mut bounds.lower } else { &mut bounds.upper }) = score;
            gamma = score + direction + 2 * (steps / STEPS_PER_STRIDE);
            proved(*bounds, best);
        }
        Ok(())
    }

    /// Adds moves that hold `score` from `board` on. The table has most of them already.
    pub fn extend_solved_pv(
        &mut self,
        mut board: Board<W>,
        mut score: i32,
        line: &mut Vec<Move>,
    ) -> Result<(), Aborted> {
        while let (_, Some(best)) = self.solve_for_move(board, score - 1)? {
            line.push(best);
            (board, score) = (self.after(board, best), -score);
        }
        Ok(())
    }

    /// A bound on the score of `board`, and, if it is above `gamma`, a move that reaches it.
    /// There is no move in a finished game.
    pub fn solve_for_move(
        &mut self,
        board: Board<W>,
        gamma: i32,
    ) -> Result<(i32, Option<Move>), Aborted> {
        let geometry = self.geometry;
        let (score, best) = if !geometry.moves(board).is_empty() {
            let (score, square) = self.solve_moves(board, gamma, 0, false)?;
            (score, (score > gamma).then(|| self.move_to(square)))
        } else if geometry.moves(board.passed()).is_empty() {
            (geometry.final_margin(board), None)
        } else {
            (-self.solve_moves(board.passed(), -gamma, 0, false)?.0, Some(Move::Pass))
        };
        Ok((score, best.filter(|_| score > gamma)))
    }
}
