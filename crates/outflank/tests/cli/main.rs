//! The `outflank` binary, run as its users run it.

mod analyze;
mod book;
mod checker;
mod classic;
mod clocks;
mod convert;
mod diagnosis;
mod diagram;
mod editions;
mod errors;
mod fpga;
mod grading;
mod help;
mod library;
mod match_control;
mod matches;
mod misbehaviour;
mod planted;
mod play;
mod protocols;
mod reference;
mod review;
mod sample_runs;
mod scratch;
mod seats;
mod serve;
mod solve;
mod stored_events;
mod supervisor;
#[cfg(unix)]
mod terminal;
mod tournaments;
mod train;
mod wythoff;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_outflank");

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs the binary to its end. The time limit only turns a hang into a failure.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(Path::new("."), arguments, input)
}

fn run_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    // No test may touch the library of whoever runs it.
    command.current_dir(folder).env("OUTFLANK_LIBRARY", folder.join("library.sqlite"));
    command.args(arguments).write_stdin(input.as_ref()).timeout(Duration::from_secs(600));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// The output of a run that must succeed without a word on stderr.
fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, input);
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{arguments:?}");
    run.out
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A file of the repository, by its path from this crate.
fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn read(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}
