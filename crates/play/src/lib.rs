//! What the terminal board and the web board share: a game that can be stepped through, its
//! clocks, the words for what happens in it, and a game of Wythoff's.
//!
//! **Internal to Outflank:** anything here may change in any release.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod clocks;
pub mod marbles;
mod saved;
mod timeline;
pub mod words;

pub use clocks::Clocks;
pub use saved::Saved;
pub use timeline::{Step, Timeline};
