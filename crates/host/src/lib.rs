//! Matches and tournaments: schedules, the referee, durable results and ratings.
//!
//! [`settings::Settings`] says what the user wants, and becomes a [`prepared::PreparedEvent`].
//! [`runner::run`] plays its missing games into a [`folder::Folder`], whose
//! [`scoreboard::Scoreboard`] has the results.
//!
//! **Internal to Outflank:** anything here may change in any release. What is promised is the
//! `outflank` command and the files that it writes.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod bradley_terry;
pub mod by_opening;
pub mod check;
mod error;
pub mod event;
pub mod folder;
pub mod merge;
pub mod notes;
pub mod openings;
pub mod prepared;
pub mod rating;
pub mod record;
pub mod referee;
pub mod runner;
mod schedule;
pub mod score;
pub mod scoreboard;
pub mod settings;
pub mod standings;
pub mod submissions;
mod swiss;
pub mod time_control;
mod worker;

pub use error::HostError;
