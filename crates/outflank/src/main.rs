//! The `outflank` command: arguments in, text out.

mod bench;
mod check;
mod classic;
mod cli;
mod console;
mod event;
mod input;
mod interrupt;
mod manual;
mod options;
mod perft;
mod play;
mod protocols;
mod solve;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// How a command ended. Bad usage, status 2, is clap's to report.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// Bad input or a failed check.
    Failed = 1,
    /// What shells report for a death by Ctrl-C.
    Interrupted = 130,
}

fn main() -> ExitCode {
    let status = cli::Cli::parse().run().unwrap_or_else(|error| {
        // Whoever closed the pipe has all that they wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Done;
        }
        console::complain(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}
