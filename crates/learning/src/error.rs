//! Why a batch, a step or a data set cannot be made.

#[derive(Debug, thiserror::Error)]
pub enum LearningError {
    /// The cause, with the place in the batch.
    #[error("{0}")]
    Invalid(String),
    #[error("{place}: {cause}")]
    File { place: String, cause: std::io::Error },
    #[error("it was stopped")]
    Stopped,
    #[error(transparent)]
    Engine(#[from] outflank_engine::EngineError),
}

pub type Result<T> = std::result::Result<T, LearningError>;
