//! The `outflank` command: arguments in, text out.
//!
//! **Internal to Outflank:** it is a library only so that the Python package can carry the command.

mod analyze;
mod bench;
mod book;
mod check;
mod classic;
mod cli;
mod console;
mod convert;
mod dataset;
mod diagram;
mod event;
mod grade;
mod input;
mod interrupt;
mod library;
mod manual;
mod mips;
mod options;
mod perft;
mod play;
mod protocols;
mod review;
mod serve;
mod solve;
mod status;
mod table;
mod train;
mod wythoff;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use clap::Parser;
use outflank_arena::supervisor::watchdog;

use crate::status::Status;

fn dispatch(arguments: &[OsString], program: Option<PathBuf>) -> anyhow::Result<Status> {
    // Kept from clap, which would offer even a hidden command in completions.
    if arguments.get(1).is_some_and(|first| first == watchdog::COMMAND) {
        watchdog::run(&arguments[2..])?;
        return Ok(Status::Done);
    }
    let mut cli = cli::Cli::parse_from(arguments);
    cli.common.program = program;
    cli.run()
}

/// Runs a command line, and gives its exit status. `program` starts this same command again, if
/// the running executable does not.
#[doc(hidden)]
pub fn run(arguments: &[OsString], program: Option<PathBuf>) -> u8 {
    let status = dispatch(arguments, program).unwrap_or_else(|error| {
        // Whoever closed the pipe has all that they wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Done;
        }
        console::complain(format_args!("{error:#}"));
        Status::Failed
    });
    status as u8
}
