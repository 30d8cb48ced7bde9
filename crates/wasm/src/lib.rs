//! The service for a Web Worker, as two WebAssembly modules. Requests and replies are JSON text.
//!
//! `rules` is small, so that the board works while the rest is still on its way. `service` has the
//! engine and the library. `crates/web/site/worker.js` calls both.

use outflank_service::{Error, Request};
use serde::{Deserialize, Serialize};

/// What the page asks for, with the options that `outflank serve` has as flags.
#[derive(Deserialize)]
pub struct Task<T> {
    pub work: T,
    /// WebAssembly has no randomness of its own, so there always is one.
    pub seed: u64,
    pub depth: Option<u32>,
}

/// How a task has ended.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome<T> {
    Done(T),
    Error(String),
    /// It was not begun, for want of these files.
    Needs(Vec<String>),
}

/// The text of a task's outcome.
pub fn outcome<T: Serialize>(work: impl FnOnce() -> Result<Outcome<T>, Error>) -> String {
    let outcome = work().unwrap_or_else(|error| Outcome::Error(error.to_string()));
    serde_json::to_string(&outcome).expect("every reply has text for keys")
}

/// A request, with the `file` that it carries if it is an upload.
pub fn request(text: &str, file: Vec<u8>) -> Result<Task<Request>, Error> {
    let mut task: Task<Request> = serde_json::from_str(text)?;
    match &mut task.work {
        Request::Read(upload) => upload.bytes = file,
        #[cfg(feature = "service")]
        Request::Import(upload) => upload.bytes = file,
        _ => {}
    }
    Ok(task)
}
