//! All that concerns MIPS in Outflank: an assembler and a simulator for the dialects of spim and
//! MARS, which watches the calling convention, and checks of students' programs.
//!
//! ```
//! use outflank_mips::{Dialect, Machine, Source, Stop, assemble};
//!
//! let text = "main: li $a0, 6\n mul $a0, $a0, 7\n li $v0, 1\n syscall\n jr $ra";
//! let program = assemble(&[Source::new("answer.s", text)])?;
//! let mut machine = Machine::new(program.into(), Dialect::Either, 0);
//! assert_eq!(machine.run(100), Stop::Returned);
//! assert_eq!(machine.take_output(), b"42");
//! # Ok::<(), String>(())
//! ```
//!
//! **Internal to Outflank:** anything here may change in any release.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod assembler;
pub mod call;
pub mod check;
pub mod editions;
mod instruction;
mod machine;
mod program;
mod registers;
mod simulated;
mod source;
pub mod spim;

pub use assembler::assemble;
pub use machine::{Breach, Dialect, Exception, Machine, Request, Stop};
pub use program::Program;
pub use simulated::{Simulated, cause_of};
pub use source::{Source, split_comment};
