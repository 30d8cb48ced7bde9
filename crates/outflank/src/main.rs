//! The `outflank` binary.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(outflank::run(&env::args_os().collect::<Vec<_>>(), None))
}
