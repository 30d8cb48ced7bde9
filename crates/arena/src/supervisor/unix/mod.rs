//! The supervisor on Unix.
//!
//! The host does not start the program itself, but a watchdog: a second `outflank` process that
//! starts it, watches its memory and its children, and kills them all when the host hangs up.
//! Being a process apart, it does so even after `kill -9` of the host. The program's stdin and
//! stdout go straight to the host, so the watchdog adds nothing to a move.
//!
//! Host and watchdog talk over a socket, which is the watchdog's stderr. A byte from the host asks
//! for a report; the watchdog sends one more when the program ends.

mod descendants;
mod link;
mod watchdog;
mod wire;

use std::os::unix::process::CommandExt;
use std::process::Command;

pub use self::link::{Link, end_all};
pub use self::watchdog::supervise;

/// Puts a process out of the terminal's reach: Ctrl-C is for the host.
pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}
