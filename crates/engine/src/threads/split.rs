//! Searching a node on several threads, by Feldmann's Young Brothers Wait Concept.
//!
//! A node's first move usually settles it. Once that move has failed, the others will probably
//! all be needed, so the owner offers them to the crew and goes on taking them itself. Idle
//! threads take from the largest node on offer. An owner that runs out of moves helps only
//! below its own node, so it is free as soon as that node is.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use outflank_board::kernel::cpu::Cpu;

use super::crew::{Chore, Crew, Question, SplitPoint};
use crate::monitor::Abandoned;
use crate::worker::{Verdict, Worker};

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// Tests `chores` with the crew's help. `best` is the verdict on their elder brothers.
    pub fn split(
        &mut self,
        crew: &Crew<W>,
        question: Question,
        chores: Vec<Chore<W>>,
        bar: i32,
        best: Verdict,
    ) -> Result<Verdict, Abandoned> {
        let point = Arc::new(SplitPoint::new(self.within.clone(), question, bar, chores, best));
        crew.open(&point);
        while self.take_move(&point) {}
        crew.close(&point);
        self.help_until(crew, Some(&point), || point.verdict())
    }

    /// A helper thread's whole life.
    pub fn help(&mut self, crew: &Crew<W>) {
        // Only a panic can bring a helper here before the others. They must not wait for it.
        let _dismissal = crew.dismissal();
        while !crew.is_dismissed() {
            if self.help_until(crew, None, || None::<()>).is_err() {
                return;
            }
        }
    }

    /// Fails when the search is stopped, or another thread has made this one's work needless.
    #[inline(always)]
    pub fn check_still_wanted(&mut self) -> Result<(), Abandoned> {
        if self.within.as_ref().is_some_and(|point| point.is_moot()) {
            return Err(Abandoned);
        }
        self.meter.tick()
    }

    /// Searches one move of `point`. False if none was left or the search was abandoned.
    fn take_move(&mut self, point: &Arc<SplitPoint<W>>) -> bool {
        let Some(chore) = point.take() else { return false };
        let outer = (self.within.replace(Arc::clone(point)), self.certainty);
        let reply = match point.question {
            Question::Value { depth } => {
                self.scout_reduced(&self.spot(chore.board), depth, chore.reduction, -point.bar)
            }
            Question::Score { certainty, .. } => {
                self.certainty = certainty;
                self.test(chore.board, -point.bar)
            }
        };
        (self.within, self.certainty) = outer;
        reply.map(|reply| point.finish((-reply, chore.square))).is_ok()
    }

    /// Works on the split points under `ancestor` until `outcome` gives something.
    fn help_until<T>(
        &mut self,
        crew: &Crew<W>,
        ancestor: Option<&SplitPoint<W>>,
        outcome: impl Fn() -> Option<T>,
    ) -> Result<T, Abandoned> {
        let (mut exhausted, mut idle_rounds) = (None, 0u32);
        loop {
            if let Some(outcome) = outcome() {
                return Ok(outcome);
            }
            self.meter.check()?;
            self.check_still_wanted()?;
            if crew.is_dismissed() {
                return Err(Abandoned);
            }
            let opened = Some(crew.opened());
            if exhausted == opened {
                // Work mostly turns up within microseconds, sooner than a sleeper could wake.
                idle_rounds = idle_rounds.saturating_add(1);
                if idle_rounds < 200 {
                    thread::yield_now()
                } else {
                    thread::sleep(Duration::from_micros(100))
                }
            } else if let Some(point) = crew.find_work(ancestor) {
                self.take_move(&point);
                idle_rounds = 0;
            } else {
                exhausted = opened;
            }
        }
    }
}
