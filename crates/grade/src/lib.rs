//! From a course site's download to marks and feedback.
//!
//! A [`Class`] is read from a folder or a zip. [`Grading`] examines each submission's programs
//! (`parts`) by talking with them (`play`) about their game (`othello`, `wythoff`). What it sees
//! is `evidence`, which a [`Rubric`] turns into [`Marks`], and [`report`] into files.
//!
//! **Internal to Outflank:** anything here may change in any release. What is promised is the
//! `outflank grade` command and the files that it writes.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod download;
mod evidence;
mod grading;
mod marks;
mod othello;
mod parts;
mod play;
pub mod report;
mod rubric;
mod wythoff;

pub use download::{Class, Roster, Submission, Unused};
pub use grading::Grading;
pub use marks::{Marks, named_files};
pub use parts::mips::programs as mips_programs;
pub use rubric::{Assignment, Rubric};
