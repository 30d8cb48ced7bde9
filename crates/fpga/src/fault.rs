//! The ways in which hardware fails to make a move.

use std::fmt::Display;

/// The kind of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It broke the rules of the game or of the handshake.
    Illegal,
    /// It did not answer in time.
    Timeout,
    /// The board cannot be reached.
    Disconnected,
    /// It was given a game that no hardware can play.
    Unplayable,
}

/// Why hardware made no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// What happened, in words.
    pub reason: String,
    /// What the hardware answered, if it did.
    pub reply: Option<String>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, reason: impl Display) -> Self {
        Self { kind, reason: reason.to_string(), reply: None }
    }

    pub(crate) fn unplayable(reason: impl Display) -> Self {
        Self::new(FaultKind::Unplayable, reason)
    }

    pub(crate) fn with_reply(self, reply: impl Display) -> Self {
        Self { reply: Some(reply.to_string()), ..self }
    }
}
