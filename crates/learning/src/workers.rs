//! Sharing a batch among the cores.
//!
//! The threads last for one call. A pool's would be missing in a child that Python forks, and the
//! child would wait for them for ever.

use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use outflank_board::Kernels;
use outflank_engine::{Engine, Monitor, Settings};

use crate::error::{LearningError, Result};

/// The same for any number of threads, since a search's estimates may depend on it.
const HASH_MEGABYTES: usize = 64;
/// How soon a stop is passed on.
const POLL: Duration = Duration::from_millis(20);

/// Threads, and the means to stop them.
pub struct Workers {
    /// A monitor serves one search at a time, so each thread has its own.
    monitors: Vec<Monitor>,
    kernels: Kernels,
}

impl Default for Workers {
    fn default() -> Self {
        Self::new(thread::available_parallelism().map_or(1, NonZero::get), Kernels::Fastest)
    }
}

impl Workers {
    pub const MAX: usize = 1024;

    pub fn new(threads: usize, kernels: Kernels) -> Self {
        Self {
            monitors: (0..threads.clamp(1, Self::MAX)).map(|_| Monitor::new()).collect(),
            kernels,
        }
    }

    pub fn stop(&self) {
        self.monitors.iter().for_each(Monitor::stop);
    }

    /// Runs `work`, and stops these workers if `monitor` is stopped meanwhile.
    pub fn until_stopped<T>(&self, monitor: &Monitor, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    if monitor.is_stopped() {
                        self.stop();
                    }
                }
            });
            work()
        })
    }

    /// Does every task. If some fail, the error is that of the first of them.
    pub(crate) fn each<T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        self.share(tasks, || Ok(()), |(), _, task| work(task))
    }

    /// The same, with an engine for each thread.
    pub(crate) fn each_with_engine<T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(&mut Engine, &Monitor, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (HASH_MEGABYTES, self.kernels);
        self.share(tasks, || Ok(Engine::new(settings)?), work)
    }

    fn share<T: Send, S>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        begin: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, &Monitor, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let (threads, tasks) =
            (tasks.len().clamp(1, self.monitors.len()), Mutex::new(tasks.enumerate()));
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let run = |monitor: &Monitor| {
            let mut state = begin().map_err(|error| (0, error))?;
            while let Some((number, task)) = next().filter(|_| !monitor.is_stopped()) {
                work(&mut state, monitor, task).map_err(|error| (number, error))?;
            }
            Ok(())
        };
        let failure = thread::scope(|scope| {
            let helpers: Vec<_> = self.monitors[1..threads]
                .iter()
                .map(|monitor| scope.spawn(|| run(monitor)))
                .collect();
            let own = run(&self.monitors[0]);
            let others = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            others
                .chain([own])
                .filter_map(std::result::Result::err)
                .min_by_key(|(number, _)| *number)
        });
        match failure {
            _ if self.monitors[0].is_stopped() => Err(LearningError::Stopped),
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }
}
