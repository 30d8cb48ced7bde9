//! Why a library cannot do what is asked.

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    /// The file is foreign, damaged, locked or cannot be written.
    #[error("{place}: {cause}")]
    File { place: String, cause: String },
    /// The request names something that is not there.
    #[error("{0}")]
    Request(String),
    #[error("it was stopped")]
    Stopped,
    #[error(transparent)]
    Engine(#[from] outflank_engine::EngineError),
}

pub type Result<T, E = LibraryError> = std::result::Result<T, E>;

/// Stored text or bytes that make no sense, as an error of the query that read them.
pub fn damaged(cause: impl ToString) -> rusqlite::Error {
    let code = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
    rusqlite::Error::SqliteFailure(code, Some(cause.to_string()))
}
