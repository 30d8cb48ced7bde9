//! The supervisor on Windows.
//!
//! A program and all that it starts are in one job object, which only the host has open. So Windows
//! ends them all when the host ends, however it does.
//!
//! A process can only be put in a job once it runs, and by then it might have started another. So
//! the host first starts a gate: a second `outflank` process, which starts the program when it is
//! told that it is in the job.

mod job;
mod link;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::process::{self, Command};

pub use self::job::detach;
pub use self::link::{Link, end_all};

/// The gate. It takes the command, and exits as that does. None if there is no command.
pub fn supervise(arguments: &[OsString]) -> Option<io::Result<()>> {
    let (executable, arguments) = arguments.split_first()?;
    let run = || {
        // Without a buffer, which would take the program's input too.
        File::from(io::stdin().as_handle().try_clone_to_owned()?).read_exact(&mut [0])?;
        job::fail_without_dialogs();
        let status = Command::new(executable).args(arguments).status()?;
        process::exit(status.code().unwrap_or(1))
    };
    Some(run())
}
