//! What the host, rather than the seat, decides about a player.

use std::path::PathBuf;
use std::time::Duration;

use outflank_board::Kernels;

use crate::ProtocolLog;

/// The surroundings of a player, and the limits on one that is a program of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The instructions that our engine may use.
    pub kernels: Kernels,
    /// The depth for `engine` and `nboard` seats that give none.
    pub depth: Option<u32>,
    /// The `outflank` binary, which supervises each program. By default it is sought on the path.
    pub supervisor: PathBuf,
    /// The folder in which a seat's relative paths start and its program runs.
    pub folder: PathBuf,
    /// The file to which a program's stderr is added.
    pub log: Option<PathBuf>,
    /// The most resident memory for a program and its children, in MB.
    pub memory_megabytes: u64,
    /// How long a program may take to start, or to set up a game.
    pub startup_time: Duration,
    /// How long a program may take over a move when there is no clock.
    pub timeout: Duration,
    /// How late a move may come, to allow for the machine.
    pub margin: Duration,
    /// Gets every line to and from a program.
    #[doc(hidden)]
    pub protocol_log: Option<ProtocolLog>,
    /// Whether a MIPS routine forfeits for any breach of the calling convention, even a harmless one.
    pub checks_conventions: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            kernels: Kernels::Fastest,
            depth: None,
            supervisor: "outflank".into(),
            folder: ".".into(),
            log: None,
            memory_megabytes: 2048,
            startup_time: Duration::from_secs(10),
            timeout: Duration::from_secs(30),
            margin: Duration::from_millis(50),
            protocol_log: None,
            checks_conventions: false,
        }
    }
}
