//! What can be wrong with a file of records.

use std::{fmt, io};

use outflank_board::{ParsePositionError, TranscriptError};

use crate::lines::MAX_LINE_BYTES;
use crate::reader::MAX_LEADING_FAULTS;

/// A fault in the input. It prints as one line: the place, if it has one, then the cause.
#[derive(Debug)]
pub struct ReadError {
    pub(crate) line: Option<usize>,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("binary data, not text")]
    Binary,
    #[error("longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("empty: there is no position or transcript in it")]
    Empty,
    #[error("giving up after {MAX_LEADING_FAULTS} bad lines and no good one")]
    Hopeless,
    #[error("{0:?} is neither a position nor a transcript")]
    Unrecognised(String),
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error("{0:?} is not a move with its score, such as A2:+38")]
    Score(String),
    #[error("bad GGF: {0}")]
    Ggf(String),
}

impl ReadError {
    /// The line of the fault, from 1, unless it concerns the input as a whole.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}
