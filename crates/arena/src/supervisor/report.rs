//! What the supervisor learns of a program.

use std::time::Duration;

#[derive(Clone)]
pub struct Report {
    pub state: State,
    pub processor_time: Duration,
    /// How the program ended, in words.
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    Succeeded,
    Failed,
    /// Ended by the supervisor, for breaking a limit.
    Killed,
}

impl State {
    /// Of a program that has exited with `code`, and the same in words.
    pub fn exited(code: i32) -> (Self, String) {
        let state = if code == 0 { Self::Succeeded } else { Self::Failed };
        (state, format!("it exited with status {code}"))
    }
}

/// Why a read or a write has not happened.
pub enum Stall {
    Late,
    Closed,
}
