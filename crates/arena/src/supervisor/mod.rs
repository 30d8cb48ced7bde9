//! Every program that is not ours runs under this supervisor. It guards against accidents, and
//! is not a security sandbox.
//!
//! `Child` exchanges lines with a program under a deadline. Below it, each system has its own
//! `Link`, which starts the program, holds it to its limits, and sees that nothing of it outlives
//! the host, even one that is killed. Both do so through a second `outflank` process.

mod child;
mod limits;
mod program;
mod report;
mod stderr;
mod temp_folder;
#[cfg(unix)]
mod unix;
pub mod watchdog;
#[cfg(windows)]
mod windows;

pub use child::Child;
pub use limits::UNENFORCED;
pub use program::{Program, is_executable};
pub use system::end_all;
pub use temp_folder::TempFolder;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;
