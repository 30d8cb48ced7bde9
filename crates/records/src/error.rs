//! What can be wrong with a file of records.

use std::{fmt, io};

use outflank_board::{ParsePositionError, SizeError};

/// Input that starts with this many bad lines is some other kind of file.
pub const MAX_LEADING_FAULTS: usize = 10;

/// A fault in the input. It prints as one line: the place, if it has one, then the cause.
#[derive(Debug)]
pub struct ReadError {
    pub(crate) line: Option<usize>,
    pub(crate) game: Option<usize>,
    pub(crate) cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("binary data, not text")]
    Binary,
    #[error("{0}, not a file of games")]
    Foreign(&'static str),
    #[error("longer than the limit of {0} bytes")]
    TooLong(usize),
    #[error("brackets are nested deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("empty: there is no position or transcript in it")]
    Empty,
    #[error("there is more than one game or position in it")]
    Several,
    #[error("giving up after {MAX_LEADING_FAULTS} bad lines and no good one")]
    TooManyBadLines,
    #[error("{0:?} is neither a position nor a transcript")]
    Unrecognised(String),
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("move {0}: {1}")]
    Move(usize, String),
    #[error("{0:?} is not a move with its score, such as A2:+38")]
    Score(String),
    #[error("{0} is not played here")]
    Variant(String),
    #[error("bad GGF: {0}")]
    Ggf(String),
    #[error("{0}")]
    Malformed(String),
}

impl Cause {
    pub fn malformed(text: impl Into<String>) -> Self {
        Self::Malformed(text.into())
    }

    pub const fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), game: None, cause: self }
    }

    /// Whether the fault is in what was meant as a game.
    pub const fn is_in_game(&self) -> bool {
        !matches!(self, Self::Unrecognised(_) | Self::Position(_) | Self::Score(_))
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, game: None, cause }
    }
}

impl ReadError {
    /// The line of the fault, from 1, unless it concerns the input as a whole or that has no lines.
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    /// The number of the faulty game in the input, from 1.
    pub const fn game(&self) -> Option<usize> {
        self.game
    }

    /// The number of the faulty move, from 1. Passes are not counted.
    pub const fn move_number(&self) -> Option<usize> {
        if let Cause::Move(number, _) = self.cause { Some(number) } else { None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game, self.line) {
            (Some(game), Some(line)) => write!(f, "game {game}, line {line}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}
