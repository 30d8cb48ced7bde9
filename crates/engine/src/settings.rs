//! What an engine may use of the machine.

use outflank_board::Kernels;

/// The resources of an [`Engine`](crate::Engine). None of them changes an exact score.
///
/// ```
/// let mut settings = outflank_engine::Settings::default();
/// settings.threads = 2;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Threads to search on, up to [`Self::MAX_THREADS`]. The default is 1, with which the
    /// same question always gets the same line and node count.
    pub threads: usize,
    /// The most memory that the hash table takes, in MB of 2^20 bytes, from 1 to
    /// [`Self::MAX_HASH_MEGABYTES`]. Small searches touch only a part of it.
    pub hash_megabytes: usize,
    /// The instructions to use.
    pub kernels: Kernels,
}

impl Settings {
    /// The most threads.
    pub const MAX_THREADS: usize = 256;
    /// The largest hash table.
    pub const MAX_HASH_MEGABYTES: usize = 1 << 17;
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: 1, hash_megabytes: 256, kernels: Kernels::Fastest }
    }
}
