//! Matches and tournaments: schedules, the referee, durable results and ratings.
//!
//! **Internal to Outflank:** anything here may change in any release. What is promised is the
//! `outflank` command and the files that it writes.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod error;
pub mod event;
pub mod folder;
pub mod merge;
pub mod openings;
pub mod outcome;
pub mod rating;
pub mod referee;
pub mod runner;
mod schedule;
pub mod standings;
mod swiss;
pub mod tally;
mod variety;

pub use error::HostError;
