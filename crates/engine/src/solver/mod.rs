//! The exact solver.
//!
//! All of it answers one question: is a board's score above or below a *bar*? Scores are even
//! and bars odd, so there is no tie, and the opponent's bar is just the negation. The answer is
//! itself a bound on the score, on the same side of the bar. [`root`] repeats such tests until
//! the bounds meet.
//!
//! The fewer the empty squares, the less a node can afford, so the search has tiers:
//!
//! | Module | Uses |
//! |---|---|
//! | [`deep`] | the shared table, ordering by look-ahead, threads |
//! | [`shallow`] | a private cache and fastest-first ordering; lower down, parity alone |
//! | [`last_squares`] | a list of the empty squares instead of move generation |

mod crew;
mod deep;
mod last_squares;
mod ordering;
mod root;
mod shallow;
mod split;
mod stability;

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use outflank_board::Position;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};

use self::crew::{Crew, SplitPoint};
use self::root::Root;
use self::shallow::Shallow;
use crate::lookahead::Lookahead;
use crate::monitor::{Allowance, Meter};
use crate::table::{Memory, Table};
use crate::{Bounds, Monitor, Settings, Solution};

/// Below every score.
const NO_SCORE: i32 = -1000;

/// How much to find out, besides the score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Move,
    Line,
    EveryMove,
}

pub struct Task<'a> {
    pub position: &'a Position,
    pub goal: Goal,
    pub settings: Settings,
    pub memory: &'a mut Memory,
    pub monitor: &'a Monitor,
    pub allowance: Allowance,
}

pub fn solve(task: Task) -> Solution {
    let (monitor, started) = (task.monitor, Instant::now());
    let solution = dispatch(task.position.size(), task.settings.kernels, task);
    Solution { nodes: monitor.progress().nodes, elapsed: started.elapsed(), ..solution }
}

/// One thread of a solve.
struct Worker<'a, const W: usize, C> {
    geometry: &'a Geometry<W, C>,
    meter: Meter<'a>,
    table: Table<'a, W>,
    shallow: Shallow<W, C>,
    lookahead: Lookahead<'a, W, C>,
    /// None when the thread works alone.
    crew: Option<&'a Crew<W>>,
    /// The innermost split point whose move this thread is searching.
    within: Option<Arc<SplitPoint<W>>>,
}

impl Job for Task<'_> {
    type Output = Solution;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Solution {
        let Self { position, goal, settings, memory, monitor, allowance } = self;
        monitor.restart(Bounds { lower: -geometry.area, upper: geometry.area });
        let empties = position.empties().len() as i32;
        // A small solve keeps to a corner of the memory, so that it need not page all of it in.
        let table = memory
            .table(1 << (empties - 2).clamp(4, allowance.table_bits().min(usize::BITS as i32 - 2)));
        let helpers = if empties > split::MIN_EMPTIES { settings.threads - 1 } else { 0 };
        let crew = Crew::default();
        let worker = || Worker {
            geometry,
            meter: Meter::new(monitor, allowance),
            table,
            shallow: Shallow::new(geometry, empties),
            lookahead: Lookahead::new(geometry, empties / 3, allowance),
            crew: (helpers > 0).then_some(&crew),
            within: None,
        };
        thread::scope(|scope| {
            let _dismissal = crew.dismissal();
            for _ in 0..helpers {
                // If the system has no more threads, those already started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || worker().help(&crew));
            }
            Root::new(worker(), monitor).solve(position, goal)
        })
    }
}
