//! Checks students' MIPS assembly in spim: two routines against our rules, or a whole program
//! against our dialogue.
//!
//! **Internal to Outflank:** anything here may change in any release.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod cases;
pub mod dialogue;
pub mod fault;
pub mod routines;

pub use cases::Case;
