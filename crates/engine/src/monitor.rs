//! Watching and stopping a search from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use outflank_board::Move;
use web_time::Instant;

use crate::Bounds;

/// Shared with a search, to follow its progress or stop it. It serves one search at a time.
///
/// ```
/// use outflank_board::{Position, Size};
/// use outflank_engine::{Engine, Monitor, Settings};
///
/// let mut engine = Engine::new(Settings::default())?;
/// let monitor = Monitor::new();
/// let solution = std::thread::scope(|scope| {
///     let search = scope.spawn(|| engine.solve(&Position::start(Size::STANDARD), &monitor));
///     monitor.stop();
///     search.join().unwrap()
/// });
/// assert_eq!(solution.bounds.exact(), None);
/// # Ok::<(), outflank_engine::EngineError>(())
/// ```
#[derive(Debug, Default)]
pub struct Monitor {
    stopped: AtomicBool,
    nodes: AtomicU64,
    progress: Mutex<Progress>,
    #[cfg(target_family = "wasm")]
    poll: Option<fn() -> bool>,
}

/// How far the running search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Nodes so far.
    pub nodes: u64,
    /// What is proved of the position's score.
    pub bounds: Bounds,
    /// A move that is proved to reach `bounds.lower`.
    pub best: Option<Move>,
    /// How many moves [`Engine::solve_all`](crate::Engine::solve_all) has scored.
    pub moves_scored: usize,
}

impl Monitor {
    /// A monitor that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that is also stopped once `poll` says so. In WebAssembly no other thread could
    /// stop it. **Internal to Outflank.**
    #[doc(hidden)]
    #[cfg(target_family = "wasm")]
    pub fn polling(poll: fn() -> bool) -> Self {
        Self { poll: Some(poll), ..Self::default() }
    }

    /// Makes the running search, and any later one with this monitor, return what it has.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        if self.poll.is_some_and(|poll| poll()) {
            return true;
        }
        self.stopped.load(Relaxed)
    }

    /// The progress of the running search, or of the last one.
    pub fn progress(&self) -> Progress {
        Progress { nodes: self.nodes.load(Relaxed), ..*self.report() }
    }

    pub(crate) fn restart(&self, bounds: Bounds) {
        self.nodes.store(0, Relaxed);
        *self.report() = Progress { bounds, ..Progress::default() };
    }

    pub(crate) fn report(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The search was told to stop, or its result is no longer wanted. Nothing learnt on the way
/// out may be stored.
#[derive(Debug)]
pub struct Aborted;

/// The time and nodes at which a search stops.
#[derive(Clone, Copy, Default)]
pub struct SearchLimits {
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

impl SearchLimits {
    /// The base-two logarithm of how many table entries a search of this length can fill.
    /// Paging in a larger table would itself overrun a short clock.
    pub fn table_bits(&self) -> i32 {
        const NODES_PER_MICROSECOND: u128 = 32;
        const NODES_PER_ENTRY: u128 = 32;
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let by_time = time.map(|time| time.as_micros() * NODES_PER_MICROSECOND);
        let nodes = by_time.into_iter().chain(self.nodes.map(u128::from)).min();
        (nodes.unwrap_or(u128::MAX) / NODES_PER_ENTRY).max(16).ilog2() as i32
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        self.nodes.is_some_and(|most| nodes >= most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// One thread's node count, and its link to whatever can stop it.
pub struct NodeCounter<'a> {
    /// Those since the last check.
    pub nodes: u64,
    /// Earlier ones not yet added to the monitor, which all threads would otherwise fight over.
    unreported: u64,
    monitor: &'a Monitor,
    search_limits: SearchLimits,
}

impl<'a> NodeCounter<'a> {
    /// Well under a millisecond of search, and enough to hide the cost of reading the clock.
    const NODES_BETWEEN_CHECKS: u64 = 512;
    const NODES_BETWEEN_REPORTS: u64 = 32 * Self::NODES_BETWEEN_CHECKS;

    pub fn new(monitor: &'a Monitor, search_limits: SearchLimits) -> Self {
        Self { nodes: 0, unreported: 0, monitor, search_limits }
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Aborted> {
        if self.nodes < Self::NODES_BETWEEN_CHECKS { Ok(()) } else { self.check() }
    }

    #[cold]
    pub fn check(&mut self) -> Result<(), Aborted> {
        if self.monitor.is_stopped() || self.search_limits.is_spent(self.total()) {
            return Err(Aborted);
        }
        self.unreported += std::mem::take(&mut self.nodes);
        // Threads that share a limit on nodes must know each other's promptly.
        let most = if self.search_limits.nodes.is_some() { 0 } else { Self::NODES_BETWEEN_REPORTS };
        if self.unreported > most {
            self.flush();
        }
        Ok(())
    }

    /// How many nodes even a slow machine can search before the deadline, and none after a stop.
    pub fn nodes_in_time(&self) -> u64 {
        const NODES_PER_MICROSECOND: u64 = 1;
        match self.search_limits.deadline {
            _ if self.monitor.is_stopped() => 0,
            Some(deadline) => {
                let left = deadline.saturating_duration_since(Instant::now());
                left.as_micros() as u64 * NODES_PER_MICROSECOND
            }
            None => u64::MAX,
        }
    }

    /// The nodes of the whole search, as far as this thread knows.
    pub fn total(&self) -> u64 {
        self.monitor.nodes.load(Relaxed) + self.unreported + self.nodes
    }

    fn flush(&mut self) {
        self.monitor.nodes.fetch_add(self.unreported + self.nodes, Relaxed);
        (self.unreported, self.nodes) = (0, 0);
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
