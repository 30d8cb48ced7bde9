//! Every program that is not ours runs under this supervisor. It guards against accidents, and
//! is not a security sandbox.
//!
//! The host does not start the program itself, but a watchdog: a second `outflank` process that
//! starts it, watches its memory and its children, and kills them all when the host hangs up.
//! Being a process apart, it does so even after `kill -9` of the host. The program's stdin and
//! stdout go straight to the host, so the watchdog adds nothing to a move.
//!
//! Host and watchdog talk over a socket, which is the watchdog's stderr. A byte from the host asks
//! for a report; the watchdog sends one more when the program ends.

mod child;
mod descendants;
mod program;
mod report;
mod temp_folder;
pub mod watchdog;

pub use child::{Child, end_all};
pub use program::Program;
pub use temp_folder::TempFolder;
