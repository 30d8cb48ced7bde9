//! What can stop an event.

use std::fmt::Display;
use std::path::Path;

/// A fault of the settings, the files or the machine. A player's fault is a forfeit instead.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct HostError(String);

impl HostError {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// For `map_err`: names the file that an error is about.
    pub(crate) fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self(format!("{}: {cause}", path.display()))
    }
}

pub(crate) fn require(condition: bool, cause: impl Display) -> Result<(), HostError> {
    if condition { Ok(()) } else { Err(HostError::new(cause)) }
}
