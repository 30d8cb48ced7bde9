//! Ctrl-C: stop the work and let it report, or leave at once if there is none.

use std::process;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result};
use outflank_engine::Monitor;

use crate::Status;

/// The monitor that Ctrl-C stops. A process has one handler, so it has one of these.
pub static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::new);
static WORKING: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    let on_interrupt = || {
        let again = MONITOR.is_stopped();
        MONITOR.stop();
        // Otherwise the main thread may be waiting for input that never comes.
        if again || !WORKING.load(SeqCst) {
            process::exit(Status::Interrupted as i32);
        }
    };
    ctrlc::set_handler(on_interrupt).context("cannot listen for Ctrl-C")
}

/// While this lives, a first Ctrl-C only stops [`MONITOR`].
pub struct Working(());

impl Working {
    pub fn begin() -> Self {
        WORKING.store(true, SeqCst);
        Self(())
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        WORKING.store(false, SeqCst);
    }
}
