//! Talking with a console program as a person would, whatever runs it.

pub mod dialogue;
pub mod menu;
pub mod outcome;
pub mod simulated;
#[cfg(unix)]
pub mod terminal;
pub mod words;
