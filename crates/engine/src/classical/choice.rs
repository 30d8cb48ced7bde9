//! Choosing a move to play: iterative deepening, then solve if the end is in reach.

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Move, Position};
use outflank_kernel::cpu::Cpu;
use web_time::Instant;

use super::evaluation::evaluate;
use super::search::AlphaBeta;
use crate::monitor::{NodeCounter, SearchLimits};
use crate::score::DISC;
use crate::solver::root::Goal;
use crate::{Bounds, Choice, Engine, Limits, Monitor};

/// The most empty squares that the solver clears in about the time of a search to `depth`.
fn solver_reach(depth: u32) -> u32 {
    depth + depth.min(10)
}

impl Engine {
    /// Like [`Self::choose`], as the classical baseline would. **Internal to Outflank.**
    #[doc(hidden)]
    pub fn choose_classically(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &Monitor,
    ) -> Option<Choice> {
        if position.is_over() {
            return None;
        }
        let time_manager = limits.time_manager(position, Instant::now());
        monitor.restart(Bounds::default());
        let deepening = Deepening {
            position,
            max_depth: limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH),
            soft_limit: time_manager.classical_soft_limit(),
            counter: NodeCounter::new(monitor, time_manager.hard_limit),
        };
        let (estimate, end_in_reach) = dispatch(position.size(), self.settings.kernels, deepening);
        if !end_in_reach {
            return Some(estimate);
        }
        let solution = self.prove(position, Goal::SCORE, monitor, time_manager.hard_limit);
        let depth = position.empties().len() as u32;
        let proved = |(best, score)| Choice { best, value: score as f32, exact: true, depth };
        Some(solution.best().zip(solution.bounds.exact()).map_or(estimate, proved))
    }
}

struct Deepening<'a> {
    position: &'a Position,
    max_depth: u32,
    soft_limit: SearchLimits,
    counter: NodeCounter<'a>,
}

impl Job for Deepening<'_> {
    /// The deepest finished search's choice, and whether the solver should take over.
    type Output = (Choice, bool);

    fn run<const W: usize, C: Cpu>(mut self, geometry: &Geometry<W, C>) -> (Choice, bool) {
        let board = self.position.board();
        let empties = geometry.empties(board).len() as u32;
        let depth = self.max_depth.min(empties / 2) as i32;
        let mut search = AlphaBeta::new(geometry, depth, self.soft_limit);
        let choice_of = |(value, square): (i32, Option<usize>), depth| Choice {
            best: square.map_or(Move::Pass, |square| frame::square(geometry.size, square).into()),
            value: value as f32 / DISC as f32,
            exact: false,
            depth,
        };
        let mut choice = choice_of(search.best_by_evaluation(board), 1);
        let mut before = evaluate(geometry, board);
        for depth in 1..=self.max_depth {
            match search.best(&mut self.counter, board, depth as i32) {
                Ok((value, square)) => {
                    // Odd and even depths lean opposite ways, early in the game by many discs.
                    let is_wipe_out = value.abs() == geometry.area * DISC;
                    let steady = if is_wipe_out { value } else { value.midpoint(before) };
                    (choice, before) = (choice_of((steady, square), depth), value);
                }
                Err(_) => break,
            }
            if empties <= solver_reach(depth) {
                return (choice, true);
            }
            if self.soft_limit.is_spent(self.counter.total()) {
                break;
            }
        }
        (choice, false)
    }
}
