//! Sharing the machine among the searches of all tabs.
//!
//! Each search has a thread of its own, so that none waits for another and the system divides
//! the processor time. The memory is divided into shares: two large ones, for the usual case of a tab or
//! two, and many small ones. An idle server holds none of it.
//!
//! A review's values depend on the size of its tables, which is therefore not ours to choose.
//! So reviews take turns, as do the retries of their moves and the searches for puzzles.

use std::sync::Arc;

use outflank_board::Kernels;
use outflank_engine::Settings;
use outflank_service::{Error, Resources, Search};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const LARGE_SHARES: usize = 2;
const SMALL_SHARES: usize = 32;
/// The small shares get half of the memory, and each needs 1 MB.
pub const MIN_HASH_MEGABYTES: usize = 2 * SMALL_SHARES;
const MAX_REVIEW_THREADS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Queue {
    Engine,
    Review,
    Retry,
    Puzzles,
}

/// How many searches of each [`Queue`] may run at once.
const CAPACITIES: [usize; 4] = [SMALL_SHARES, 1, 1, 1];

pub struct Scheduler {
    megabytes: usize,
    kernels: Kernels,
    queues: [Arc<Semaphore>; 4],
    large_shares: Arc<Semaphore>,
}

/// The right to run one search, until this is dropped.
pub struct SearchPermit {
    pub resources: Resources,
    _permits: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

impl Scheduler {
    pub fn new(megabytes: usize, kernels: Kernels) -> Self {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        let (queues, large_shares) = (CAPACITIES.map(semaphore), semaphore(LARGE_SHARES));
        Self { megabytes, kernels, queues, large_shares }
    }

    pub fn running(&self) -> usize {
        self.queues.iter().zip(CAPACITIES).map(|(free, all)| all - free.available_permits()).sum()
    }

    /// Waits, first come first served, if the search's queue is full.
    pub async fn permit(&self, search: &Search) -> Result<SearchPermit, Error> {
        let queue = match search {
            Search::Review { .. } => Queue::Review,
            Search::Retry { .. } => Queue::Retry,
            Search::Examine { .. } => Queue::Puzzles,
            _ => Queue::Engine,
        };
        let place = Arc::clone(&self.queues[queue as usize]).acquire_owned().await?;
        let large = Arc::clone(&self.large_shares).try_acquire_owned().ok();
        let large = large.filter(|_| queue == Queue::Engine);
        let parts = 2 * if large.is_some() { LARGE_SHARES } else { SMALL_SHARES };
        let mut engine = Settings::default();
        (engine.hash_megabytes, engine.kernels) = (self.megabytes / parts, self.kernels);
        let resources = Resources { engine, review_threads: MAX_REVIEW_THREADS };
        Ok(SearchPermit { resources, _permits: (place, large) })
    }
}

/// Makes this thread, and those that it starts, give way to the server and the browser.
pub fn lower_priority() {
    // On other systems a priority belongs to the whole process, so it is left alone.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
