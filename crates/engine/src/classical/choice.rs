//! Choosing a move to play: look ahead ever deeper, then solve if the end is in reach.

use std::time::Instant;

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Move, Position};

use super::evaluation::{DISC, evaluate};
use super::lookahead::Lookahead;
use crate::monitor::{Allowance, Meter};
use crate::{Bounds, Choice, Engine, Limits, Monitor};

/// The most empty squares that the solver clears in about the time of a look-ahead to `depth`.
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
        let pace = limits.pace(position, Instant::now());
        monitor.restart(Bounds::default());
        let deepening = Deepening {
            position,
            max_depth: limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH),
            last_start: pace.last_start(false),
            meter: Meter::new(monitor, pace.most),
        };
        let (estimate, end_in_reach) = dispatch(position.size(), self.settings.kernels, deepening);
        if !end_in_reach {
            return Some(estimate);
        }
        let solution = self.prove(position, false, monitor, pace.most);
        let proved = |(best, score)| Choice { best, value: score as f32, exact: true };
        Some(solution.best().zip(solution.bounds.exact()).map_or(estimate, proved))
    }
}

struct Deepening<'a> {
    position: &'a Position,
    max_depth: u32,
    last_start: Allowance,
    meter: Meter<'a>,
}

impl Job for Deepening<'_> {
    /// The deepest finished look-ahead's choice, and whether the solver should take over.
    type Output = (Choice, bool);

    fn run<const W: usize, C: Cpu>(mut self, geometry: &Geometry<W, C>) -> (Choice, bool) {
        let board = Board::of(self.position);
        let empties = geometry.empties(board).len() as u32;
        let depth = self.max_depth.min(empties / 2) as i32;
        let mut lookahead = Lookahead::new(geometry, depth, self.last_start);
        let choice_of = |(value, square): (i32, Option<usize>)| Choice {
            best: square.map_or(Move::Pass, |square| frame::square(geometry.size, square).into()),
            value: value as f32 / DISC as f32,
            exact: false,
        };
        let mut choice = choice_of(lookahead.glance(board));
        let mut before = evaluate(geometry, board);
        for depth in 1..=self.max_depth {
            match lookahead.best(&mut self.meter, board, depth as i32) {
                Ok((value, square)) => {
                    // Odd and even depths lean opposite ways, early in the game by many discs.
                    let is_wipe_out = value.abs() == geometry.area * DISC;
                    let steady = if is_wipe_out { value } else { value.midpoint(before) };
                    (choice, before) = (choice_of((steady, square)), value);
                }
                Err(_) => break,
            }
            if empties <= solver_reach(depth) {
                return (choice, true);
            }
            if self.last_start.is_spent(self.meter.total()) {
                break;
            }
        }
        (choice, false)
    }
}
