//! `match`, `tournament` and `merge`: their options, and their reports.

mod conditions;
pub mod match_command;
pub mod merge;
mod report;
mod running;
mod standings;
pub mod summary;
pub mod tournament;
