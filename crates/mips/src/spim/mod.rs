//! Running assembly in the real spim. This crate starts no process, so its user supplies a
//! [`Launcher`].

mod assembly;
pub(crate) mod harness;
mod launcher;

pub use self::assembly::Assembly;

pub use self::launcher::{Job, Launcher, Output, Pipe, Silence};
