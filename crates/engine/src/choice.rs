//! Choosing a move to play: look ahead ever deeper, then solve if the end is in reach.

use std::time::Instant;

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Kernels, Move, Position};

use crate::evaluation::{DISC, evaluate};
use crate::lookahead::Lookahead;
use crate::monitor::{Allowance, Meter};
use crate::{Bounds, Limits, Monitor, Solution};

/// A move, and what the engine makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// Its worth in discs.
    pub value: f32,
    /// Whether the move is proved best and `value` is its score. If not, both are estimates.
    pub exact: bool,
}

/// The most empty squares that the solver clears in about the time of a look-ahead to `depth`.
fn solver_reach(depth: u32) -> u32 {
    depth + depth.min(10)
}

pub fn choose(
    position: &Position,
    limits: Limits,
    kernels: Kernels,
    monitor: &Monitor,
    solve: impl FnOnce(Allowance) -> Solution,
) -> Option<Choice> {
    if position.is_over() {
        return None;
    }
    let started = Instant::now();
    let time = limits.move_time(position.empties().len());
    let part = |parts: u32| Allowance {
        deadline: time.and_then(|time| started.checked_add(time / parts)),
        nodes: limits.nodes.map(|nodes| nodes / u64::from(parts)),
    };
    let area = position.size().area() as i32;
    monitor.restart(Bounds { lower: -area, upper: area });
    let deepening = Deepening {
        position,
        max_depth: limits.depth.unwrap_or(u32::MAX).clamp(1, Limits::MAX_DEPTH),
        // Each iteration takes about twice as long as all those before it.
        last_start: part(3),
        meter: Meter::new(monitor, part(1)),
    };
    let (estimate, end_in_reach) = dispatch(position.size(), kernels, deepening);
    if !end_in_reach {
        return Some(estimate);
    }
    let nodes = limits.nodes.map(|nodes| nodes.saturating_sub(monitor.progress().nodes));
    let solution = solve(Allowance { nodes, ..part(1) });
    let lower = solution.bounds.lower as f32;
    Some(match solution.best() {
        Some(best) if solution.bounds.exact().is_some() => {
            Choice { best, value: lower, exact: true }
        }
        // Cut short: a proved win, or more than was hoped for, beats the estimate.
        Some(best) if lower > estimate.value.min(0.0) => {
            Choice { best, value: lower, exact: false }
        }
        _ => estimate,
    })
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
