//! Why training cannot go on.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("no memory for the weights: {0}")]
    Memory(#[from] io::Error),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Engine(#[from] outflank_engine::EngineError),
    #[error("stopped: the same command goes on from here")]
    Stopped,
}

impl TrainError {
    pub(crate) fn at(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
