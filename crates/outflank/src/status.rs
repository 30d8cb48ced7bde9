//! The exit status.

/// How a command ended. Bad usage, status 2, is clap's to report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// Bad input or a failed check.
    Failed = 1,
    /// What shells report for a death by Ctrl-C.
    Interrupted = 130,
}
