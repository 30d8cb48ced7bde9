//! Long work that lets other Python threads run, and obeys Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(30);

/// Runs `work` on a thread of its own, since Python handles signals only on this one. If a handler
/// raises an exception, `stop` must make the work end.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    stop: impl FnOnce() + Send,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || (work(), working).0);
            let mut signals = Ok(());
            while signals.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                signals = Python::attach(|py| py.check_signals());
            }
            if signals.is_err() {
                stop();
            }
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            signals.map(|()| result)
        })
    })
}
