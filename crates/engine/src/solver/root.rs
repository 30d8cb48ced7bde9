//! From tests against a bar to an exact score, a line of play, and the score of every move.

use std::cmp::Reverse;
use std::time::Duration;

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame;
use outflank_board::{Move, Position};

use super::{Goal, Worker};
use crate::evaluation::DISC;
use crate::monitor::Abandoned;
use crate::{Bounds, Monitor, Solution};

/// How many discs under the guess the first bar lies.
const START_UNDER_GUESS: i32 = 2;
/// How far the bar drops under a new upper bound. Odd, like a bar.
const FALL: i32 = 5;
/// After this many rises in a row the guess was far off, and the step grows.
const RISES_PER_STRIDE: i32 = 8;

pub struct Root<'a, const W: usize, C> {
    worker: Worker<'a, W, C>,
    monitor: &'a Monitor,
}

impl<'a, const W: usize, C: Cpu> Root<'a, W, C> {
    pub(super) fn new(worker: Worker<'a, W, C>, monitor: &'a Monitor) -> Self {
        Self { worker, monitor }
    }

    pub fn solve(mut self, position: &Position, goal: Goal) -> Solution {
        let area = self.worker.geometry.area;
        let bounds = Bounds { lower: -area, upper: area };
        let mut solution = Solution {
            bounds,
            line: Vec::new(),
            moves: Vec::new(),
            nodes: 0,
            elapsed: Duration::ZERO,
        };
        if position.is_over() {
            let score = position.margin(position.turn());
            solution.bounds = Bounds { lower: score, upper: score };
            return solution;
        }
        // An abandoned solve has left all that it proved in `solution`.
        let _ = self.prove(position, goal, &mut solution);
        if goal == Goal::EveryMove {
            self.score_moves(position, &mut solution);
        }
        solution
    }

    fn prove(
        &mut self,
        position: &Position,
        goal: Goal,
        solution: &mut Solution,
    ) -> Result<(), Abandoned> {
        let monitor = self.monitor;
        let (mut board, line) = (Board::of(position), &mut solution.line);
        self.narrow(board, &mut solution.bounds, |bounds, proved_by| {
            if let Some(best) = proved_by {
                *line = vec![best];
            }
            let mut progress = monitor.report();
            (progress.bounds, progress.best) = (bounds, line.first().copied());
        })?;

        // Any move that holds the score is a best move. The table has most of them already.
        let mut score = solution.bounds.lower;
        for ply in 0.. {
            if ply == line.len() {
                match self.test(board, score - 1)?.1 {
                    Some(best) => line.push(best),
                    None => break,
                }
            }
            if goal == Goal::Move {
                break;
            }
            (board, score) = (self.after(board, line[ply]), -score);
        }
        Ok(())
    }

    fn score_moves(&mut self, position: &Position, solution: &mut Solution) {
        let mut moves: Vec<Move> = position.legal_moves().map(Move::Place).collect();
        if moves.is_empty() {
            moves.push(Move::Pass);
        }
        let (best, only) = (solution.best(), moves.len() == 1);
        for played in moves {
            let mut bounds = solution.bounds;
            if Some(played) != best && !only {
                let mut reply = Bounds { lower: -self.worker.geometry.area, ..bounds }.negated();
                // Once abandoned, each remaining move returns at once with its first bounds.
                let _ = self.narrow(self.after(Board::of(position), played), &mut reply, |_, _| ());
                bounds = reply.negated();
            }
            solution.moves.push((played, bounds));
            self.monitor.report().moves_scored += usize::from(bounds.exact().is_some());
        }
        solution.moves.sort_by_key(|&(played, bounds)| {
            (Reverse((bounds.lower, bounds.upper)), Some(played) != best)
        });
    }

    /// Tests `board` against one bar after another until `bounds` meet: Plaat's MTD(f).
    /// After each test, `proved` gets the bounds and any move that raised the lower one.
    fn narrow(
        &mut self,
        board: Board<W>,
        bounds: &mut Bounds,
        mut proved: impl FnMut(Bounds, Option<Move>),
    ) -> Result<(), Abandoned> {
        self.worker.meter.check()?;
        // A test that passes needs one good move and a test that fails needs them all, so it is
        // cheapest to start under the score and climb in small steps.
        let mut bar = (self.guess(board)? - START_UNDER_GUESS) | 1;
        let mut rises = 0;
        while bounds.exact().is_none() {
            bar = bar.clamp(bounds.lower + 1, bounds.upper - 1);
            let (score, best) = self.test(board, bar)?;
            if score > bar {
                rises += 1;
                (bounds.lower, bar) = (score, score + 1 + 2 * (rises / RISES_PER_STRIDE));
            } else {
                (bounds.upper, bar, rises) = (score, score - FALL, 0);
            }
            proved(*bounds, best.filter(|_| rises > 0));
        }
        Ok(())
    }

    fn guess(&mut self, board: Board<W>) -> Result<i32, Abandoned> {
        let Worker { geometry, lookahead, meter, .. } = &mut self.worker;
        let empties = geometry.empties(board).len();
        // A bound is wanted soon even where no solve can finish, and trees there are wide.
        let deepest = if empties > 40 { 4 } else { 10 };
        let depth = (empties - 12).clamp(2, deepest);
        let (mut value, mut before) = (0, 0);
        for depth in 1..=depth {
            (before, value) = (value, lookahead.best(meter, board, depth)?.0);
        }
        // Odd and even depths lean opposite ways.
        Ok((before + value).div_euclid(2 * DISC))
    }

    /// A bound on the score of `board`, and, if it is above `bar`, a move that reaches it.
    /// There is no move in a finished game.
    fn test(&mut self, board: Board<W>, bar: i32) -> Result<(i32, Option<Move>), Abandoned> {
        let geometry = self.worker.geometry;
        if !geometry.moves(board).is_empty() {
            let (score, square) = self.worker.test_moves(board, bar)?;
            Ok((score, (score > bar).then(|| frame::square(geometry.size, square).into())))
        } else if geometry.moves(board.passed()).is_empty() {
            Ok((geometry.final_margin(board), None))
        } else {
            Ok((-self.worker.test_moves(board.passed(), -bar)?.0, Some(Move::Pass)))
        }
    }

    fn after(&self, board: Board<W>, played: Move) -> Board<W> {
        let geometry = self.worker.geometry;
        played.square().map_or(board.passed(), |square| {
            let square = frame::index(geometry.size, square);
            board.after(square, geometry.flips(board, square))
        })
    }
}
