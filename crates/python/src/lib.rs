//! `outflank._native`, which the modules in `python/outflank` make into the Python package.
//!
//! Doc comments here become docstrings. `_native.pyi` has the types, and stubtest holds it to this.

mod arrays;
mod engine;
mod environment;
mod errors;
mod game;
mod interrupt;
mod matches;
mod position;
mod study;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs the `outflank` command. `program` starts it again, for supervising other programs.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>, program: PathBuf) -> u8 {
    py.detach(|| outflank::run(&arguments, Some(program)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{
            batch_evaluate, batch_legal_moves, batch_play, batch_solve, batch_symmetries,
            write_dataset,
        },
        engine::{Analysis, Assessment, Engine, Solution},
        environment::Environment,
        game::{Game, GameReader, write_games},
        matches::play_match,
        position::Position,
        run_command,
        study::{Book, LibraryFile, review_json},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
