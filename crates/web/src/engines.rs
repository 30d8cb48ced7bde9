//! Sharing the machine among the searches of all tabs.
//!
//! Each search has a thread of its own, so that none waits for another and the system deals out
//! the processor. The memory is cut into shares: two large ones, for the usual case of a tab or
//! two, and many small ones. An idle server holds none of it.
//!
//! A review's values depend on the size of its tables, which is therefore not ours to choose.
//! So reviews take turns, as do the retries of their moves.

use std::sync::Arc;

use outflank_board::Kernels;
use outflank_engine::{Engine, EngineError, Settings};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::refusal::Refusal;

const LARGE_SHARES: usize = 2;
const SMALL_SHARES: usize = 32;
/// The small shares get half of the memory, and each needs 1 MB.
pub const MIN_HASH_MEGABYTES: usize = 2 * SMALL_SHARES;
const MAX_REVIEW_THREADS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Engine,
    Review,
    Retry,
}

/// How many jobs of each [`Need`] may run at once.
const PLACES: [usize; 3] = [SMALL_SHARES, 1, 1];

pub struct Engines {
    megabytes: usize,
    kernels: Kernels,
    places: [Arc<Semaphore>; 3],
    large_shares: Arc<Semaphore>,
}

/// The right to run one job, until this is dropped.
pub struct Share {
    need: Need,
    settings: Settings,
    _permits: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

impl Engines {
    pub fn new(megabytes: usize, kernels: Kernels) -> Self {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        Self {
            megabytes,
            kernels,
            places: PLACES.map(semaphore),
            large_shares: semaphore(LARGE_SHARES),
        }
    }

    pub fn running(&self) -> usize {
        self.places.iter().zip(PLACES).map(|(free, all)| all - free.available_permits()).sum()
    }

    /// Waits, first come first served, if every place is taken.
    pub async fn share(&self, need: Need) -> Result<Share, Refusal> {
        let place = Arc::clone(&self.places[need as usize]).acquire_owned().await?;
        let large = Arc::clone(&self.large_shares)
            .try_acquire_owned()
            .ok()
            .filter(|_| need == Need::Engine);
        let parts = 2 * if large.is_some() { LARGE_SHARES } else { SMALL_SHARES };
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (self.megabytes / parts, self.kernels);
        Ok(Share { need, settings, _permits: (place, large) })
    }
}

impl Share {
    pub fn engine(&self) -> Result<Engine, EngineError> {
        Engine::new(self.settings)
    }

    pub fn review_options(&self) -> outflank_review::Options {
        let mut options = outflank_review::Options::default();
        let most = if self.need == Need::Review { MAX_REVIEW_THREADS } else { 1 };
        (options.threads, options.kernels) = (options.threads.min(most), self.settings.kernels);
        options
    }
}

/// Makes this thread, and those that it starts, give way to the server and the browser.
pub fn give_way() {
    // Elsewhere a priority belongs to the whole process. Without one, searching is only ruder.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
