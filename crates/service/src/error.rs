//! A request that cannot be met.

use std::fmt;

/// The cause, in words that a board shows as they are.
#[derive(Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
