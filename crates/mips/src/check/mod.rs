//! Checks of students' assembly: two routines against our rules, or a whole program against our
//! dialogue.

mod cases;
pub mod dialogue;
mod fault;
mod reproducer;
pub mod routines;
pub mod verdict;

pub use self::fault::Fault;
