//! The ways to lose a game without finishing it.

use std::fmt;

use outflank_fpga::{Fault, FaultKind};

/// The kind of a forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offence {
    /// An answer that is not a legal move, or too much output.
    Illegal,
    /// No answer in time.
    Timeout,
    /// The program did not build or start, exited, or was killed for breaking a limit.
    Crash,
    /// The player gave up.
    Resign,
}

/// Why a player made no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{reason}")]
pub struct Forfeit {
    /// Its kind.
    pub offence: Offence,
    /// What happened, in words.
    pub reason: String,
    /// The start of what the player said, if it said anything.
    pub reply: Option<String>,
}

impl Forfeit {
    /// A forfeit with no reply.
    pub fn new(offence: Offence, reason: impl fmt::Display) -> Self {
        Self { offence, reason: reason.to_string(), reply: None }
    }

    /// The same forfeit, with the first 200 characters of `reply`.
    #[must_use]
    pub fn with_reply(self, reply: impl fmt::Display) -> Self {
        Self { reply: Some(reply.to_string().chars().take(200).collect()), ..self }
    }

    pub(crate) fn resignation() -> Self {
        Self::new(Offence::Resign, "it resigned")
    }
}

#[doc(hidden)]
impl From<Fault> for Forfeit {
    fn from(Fault { kind, reason, reply }: Fault) -> Self {
        let offence = match kind {
            FaultKind::Illegal => Offence::Illegal,
            FaultKind::Timeout => Offence::Timeout,
            FaultKind::Disconnected => Offence::Crash,
            FaultKind::Unplayable => Offence::Resign,
        };
        Self { offence, reason, reply }
    }
}
