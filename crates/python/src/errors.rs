//! Our errors as Python's exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use outflank_board::Size;
use outflank_learning::LearningError;
use outflank_library::LibraryError;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::{PyErr, PyResult};

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `FileNotFoundError` or the like, with the file's name.
pub fn file_error(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

pub fn learning_error(error: LearningError) -> PyErr {
    match error {
        LearningError::File { place, cause } => file_error(place.as_ref(), &cause),
        other => invalid(other),
    }
}

pub fn library_error(error: LibraryError) -> PyErr {
    match error {
        LibraryError::File { .. } => PyOSError::new_err(error.to_string()),
        other => invalid(other),
    }
}

pub fn board_size(side: i64) -> PyResult<Size> {
    side.to_string().parse().map_err(invalid)
}

/// A whole number that must lie in a range, with its name in the error.
pub fn within<T: TryFrom<i64>>(name: &str, number: i64, least: i64, most: i64) -> PyResult<T> {
    let number_in_range = T::try_from(number).ok().filter(|_| (least..=most).contains(&number));
    number_in_range.ok_or_else(|| invalid(format!("{name} is {number}: use {least} to {most}")))
}
