//! The `outflank` command: arguments in, text out.

mod analyze;
mod bench;
mod book;
mod check;
mod classic;
mod cli;
mod console;
mod convert;
mod diagram;
mod event;
mod grade;
mod input;
mod interrupt;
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
mod train;
mod wythoff;

use std::process::ExitCode;
use std::{env, io};

use clap::Parser;
use outflank_arena::supervisor::watchdog;

use crate::status::Status;

fn run() -> anyhow::Result<Status> {
    // Kept from clap, which would offer even a hidden command in completions.
    if env::args_os().nth(1).is_some_and(|first| first == watchdog::COMMAND) {
        watchdog::run(&env::args_os().skip(2).collect::<Vec<_>>())?;
        return Ok(Status::Done);
    }
    cli::Cli::parse().run()
}

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|error| {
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
