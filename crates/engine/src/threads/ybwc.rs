//! Searching a node on several threads, by the Young Brothers Wait Concept (YBWC; Feldmann, 1993).
//!
//! A node's first move usually settles it. Once that move has failed, the others will probably
//! all be needed, so the owner offers them at a split point and goes on taking them itself. Idle
//! threads take from the largest node on offer. An owner that runs out of moves helps only
//! below its own node, so it is free as soon as that node is.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use outflank_kernel::cpu::Cpu;

use super::split_point::{SplitPoint, SplitPoints, Subsearch, Task};
use crate::monitor::Aborted;
use crate::score::BestMove;
use crate::worker::Worker;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Searches `tasks` with the other threads' help. `best` is that of the moves before them.
    pub fn split(
        &mut self,
        split_points: &SplitPoints<W>,
        subsearch: Subsearch,
        tasks: Vec<Task<W>>,
        gamma: i32,
        best: BestMove,
    ) -> Result<BestMove, Aborted> {
        let point = Arc::new(SplitPoint::new(self.within.clone(), subsearch, gamma, tasks, best));
        split_points.open(&point);
        while self.take_move(&point) {}
        split_points.close(&point);
        self.help_until(split_points, Some(&point), || point.result())
    }

    /// A helper thread's whole life.
    pub fn help(&mut self, split_points: &SplitPoints<W>) {
        // Only a panic can bring a helper here before the others. They must not wait for it.
        let _guard = split_points.stop_guard();
        while !split_points.is_stopped() {
            if self.help_until(split_points, None, || None::<()>).is_err() {
                return;
            }
        }
    }

    /// Fails when the search is stopped, or another thread has made this one's work needless.
    #[inline(always)]
    pub fn check_abort(&mut self) -> Result<(), Aborted> {
        if self.within.as_ref().is_some_and(|point| point.is_obsolete()) {
            return Err(Aborted);
        }
        self.counter.tick()
    }

    /// Searches one move of `point`. False if none was left or the search was aborted.
    fn take_move(&mut self, point: &Arc<SplitPoint<W>>) -> bool {
        let Some(task) = point.take() else { return false };
        let outer = (self.within.replace(Arc::clone(point)), self.selectivity);
        let reply = match point.subsearch {
            Subsearch::Value { depth } => self.null_window_reduced(
                &self.node(task.board),
                depth,
                task.reduction,
                -point.gamma,
            ),
            Subsearch::Score { selectivity, .. } => {
                self.selectivity = selectivity;
                self.solve_node(task.board, -point.gamma, task.lead)
            }
        };
        (self.within, self.selectivity) = outer;
        reply.map(|reply| point.finish((-reply, task.square))).is_ok()
    }

    /// Works on the split points under `ancestor` until `outcome` gives something.
    fn help_until<T>(
        &mut self,
        split_points: &SplitPoints<W>,
        ancestor: Option<&SplitPoint<W>>,
        outcome: impl Fn() -> Option<T>,
    ) -> Result<T, Aborted> {
        let (mut exhausted, mut idle_rounds) = (None, 0u32);
        loop {
            if let Some(outcome) = outcome() {
                return Ok(outcome);
            }
            self.counter.check()?;
            self.check_abort()?;
            if split_points.is_stopped() {
                return Err(Aborted);
            }
            let opened = Some(split_points.opened());
            if exhausted == opened {
                // Work mostly turns up within microseconds, sooner than a sleeper could wake.
                idle_rounds = idle_rounds.saturating_add(1);
                if idle_rounds < 200 {
                    thread::yield_now()
                } else {
                    thread::sleep(Duration::from_micros(100))
                }
            } else if let Some(point) = split_points.find_work(ancestor) {
                self.take_move(&point);
                idle_rounds = 0;
            } else {
                exhausted = opened;
            }
        }
    }
}
