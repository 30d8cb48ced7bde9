//! Othello for machine learning: batches of boards, a vectorised environment, and data sets.
//! **Internal to Outflank:** use the Python package or `outflank dataset`.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

pub mod batch;
mod dataset;
mod environment;
mod error;
mod npz;
pub mod planes;
mod workers;

pub use dataset::Dataset;
pub use environment::{Opponent, Standing, VectorEnv};
pub use error::LearningError;
pub use workers::Workers;
