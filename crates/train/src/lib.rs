//! Self-play and fitting of Outflank's evaluation.
//! **Internal to Outflank:** use `outflank train`. Anything here may change in any release.
//!
//! A generation plays games with the weights of the one before, and fits the next weights to what
//! its searches found. The same recipe gives the same bytes, however the work is split or stopped.

#![allow(missing_docs)]

mod calibrate;
mod error;
mod export;
mod fit;
mod floats;
mod folder;
mod games;
mod head;
mod model;
mod recipe;
mod regression;
mod run;
mod samples;
mod self_play;
#[cfg(test)]
mod tests;

pub use error::TrainError;
pub use recipe::Recipe;
pub use run::{Report, Run, Step};
