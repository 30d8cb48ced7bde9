//! Playing an event's missing games, several at a time.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use outflank_arena::supervisor;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::HostError;
use crate::event::System;
use crate::folder::Folder;
use crate::prepared::PreparedEvent;
use crate::record::GameRecord;
use crate::schedule::{self, Pairing};
use crate::scoreboard::Scoreboard;
use crate::worker::Worker;

/// How often the caller is asked whether to go on, while no game ends.
const TICK: Duration = Duration::from_millis(50);

/// Why the run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// All games are played, or the SPRT has decided.
    Complete,
    /// The caller broke off. Games in progress are dropped, to be played again on resuming.
    Interrupted,
    /// This Swiss round, from 1, has no pairing without a repeat.
    Unpairable(u64),
}

/// `watch` is called after each game and at least every 50 ms.
///
/// After a run that was cut short, this process can start no more programs.
pub fn run(
    prepared: PreparedEvent,
    folder: &mut Folder,
    mut watch: impl FnMut(&Scoreboard) -> ControlFlow<()>,
) -> Result<Finish, HostError> {
    let pool =
        ThreadPoolBuilder::new().num_threads(prepared.jobs).build().map_err(HostError::new)?;
    let shared = Arc::new(Shared { prepared, idle: Mutex::default() });
    let (sender, results) = mpsc::channel();
    let mut scheduler = Scheduler { pool, shared, sender, results, in_play: 0 };
    let finish = scheduler.play_rounds(folder, &mut watch);
    scheduler.shut_down();
    folder.sync()?;
    finish
}

/// What the threads of the pool share.
struct Shared {
    prepared: PreparedEvent,
    /// Workers between two games, with their programs still running.
    idle: Mutex<Vec<Worker>>,
}

impl Shared {
    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, pairing: Pairing) -> Result<GameRecord, HostError> {
        let mut worker = self.idle().pop().unwrap_or_default();
        // Without a result, the scheduler would wait for ever.
        let record = catch_unwind(AssertUnwindSafe(|| worker.play(&self.prepared, pairing)));
        self.idle().push(worker);
        let failure = |_| HostError::new(format!("game {}: the host itself failed", pairing.game));
        record.map_err(failure)?
    }
}

/// Hands out games, and is the only writer of their results.
struct Scheduler {
    pool: ThreadPool,
    shared: Arc<Shared>,
    sender: Sender<Result<GameRecord, HostError>>,
    results: Receiver<Result<GameRecord, HostError>>,
    in_play: usize,
}

impl Scheduler {
    fn play_rounds(
        &mut self,
        folder: &mut Folder,
        watch: &mut impl FnMut(&Scoreboard) -> ControlFlow<()>,
    ) -> Result<Finish, HostError> {
        let PreparedEvent { event, jobs, .. } = &self.shared.prepared;
        for round in 0..event.rounds {
            let encounters = match event.system {
                System::Swiss => folder.scoreboard_mut().encounters_of(round),
                _ => Some(schedule::fixed_encounters(event)),
            };
            let Some(encounters) = encounters else { return Ok(Finish::Unpairable(round + 1)) };
            let mut pairings = schedule::pairings(event, round, encounters);
            loop {
                let scoreboard = folder.scoreboard();
                if scoreboard.accepted.is_some() {
                    return Ok(Finish::Complete);
                }
                if watch(scoreboard).is_break() {
                    return Ok(Finish::Interrupted);
                }
                let missing =
                    pairings.by_ref().filter(|at| event.owns(at.game) && !scoreboard.has(at.game));
                // One more than there are threads, so that none waits for this one to wake.
                for pairing in missing.take(jobs + 1 - self.in_play) {
                    self.start(pairing);
                    self.in_play += 1;
                }
                if self.in_play == 0 {
                    break;
                }
                if let Ok(record) = self.results.recv_timeout(TICK) {
                    self.in_play -= 1;
                    folder.record(&record?)?;
                }
            }
        }
        Ok(Finish::Complete)
    }

    fn start(&self, pairing: Pairing) {
        let (shared, sender) = (Arc::clone(&self.shared), self.sender.clone());
        // Nobody listens once the run has been cut short.
        self.pool.spawn_fifo(move || drop(sender.send(shared.play(pairing))));
    }

    fn shut_down(self) {
        if self.in_play == 0 {
            // Side by side, since each program has a moment to exit.
            let workers = std::mem::take(&mut *self.shared.idle());
            self.pool.scope(|scope| workers.into_iter().for_each(|it| scope.spawn(|_| drop(it))));
        } else {
            // A built-in player cannot be stopped in mid-move, so those threads are left behind.
            supervisor::end_all();
        }
        self.shared.prepared.seats.iter().for_each(|(seat, _)| seat.discard_build());
    }
}
