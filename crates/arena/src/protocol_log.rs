//! A game's protocol log: every line to and from its programs, with its time.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Room for an engine that narrates its search, but not for one that floods the disk.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug)]
struct OpenLog {
    file: File,
    began: Instant,
    bytes: usize,
}

/// Clones write to the same file, which changes from game to game while the programs run on.
#[derive(Clone, Debug, Default)]
pub struct ProtocolLog {
    open: Arc<Mutex<Option<OpenLog>>>,
    writer: String,
}

impl ProtocolLog {
    /// The same log, with `writer` in front of each line.
    #[must_use]
    pub fn written_by(&self, writer: &str) -> Self {
        Self { open: Arc::clone(&self.open), writer: writer.to_owned() }
    }

    /// Starts a new file, whose times count from now.
    pub fn begin(&self, path: &Path) -> io::Result<()> {
        *self.lock() = Some(OpenLog { file: File::create(path)?, began: Instant::now(), bytes: 0 });
        Ok(())
    }

    /// Lines are dropped from now until the next [`Self::begin`].
    pub fn end(&self) {
        *self.lock() = None;
    }

    /// `mark` is `<` for a line to a program, `>` for one from it, and `#` for a remark.
    pub fn write(&self, mark: char, text: impl Display) {
        let mut open = self.lock();
        let Some(log) = open.as_mut().filter(|log| log.bytes < MAX_BYTES) else { return };
        let seconds = log.began.elapsed().as_secs_f64();
        let mut line = String::new();
        for symbol in format!("{seconds:11.6} {} {mark} {text}", self.writer).chars() {
            match symbol {
                '"' | '\'' | '\\' => line.push(symbol),
                _ => line.extend(symbol.escape_debug()),
            }
        }
        log.bytes += line.len();
        line += if log.bytes < MAX_BYTES { "\n" } else { "\nThe log is cut off here, at 16 MB.\n" };
        // A full disk must not cost a program its game.
        let _ = log.file.write_all(line.as_bytes());
    }

    fn lock(&self) -> MutexGuard<'_, Option<OpenLog>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
