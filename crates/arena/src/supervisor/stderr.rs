//! What a program writes to its stderr.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;

use super::report::State;

const MAX_LOG_BYTES: u64 = 1 << 20;
/// Between two reports, which is to say in one game.
const MAX_BYTES: usize = 16 << 20;
const TAIL_BYTES: usize = 200;

pub struct Stderr {
    log: Option<File>,
    /// The end of it, which often says why the program died.
    tail: Vec<u8>,
    /// Since the last report.
    bytes: usize,
}

impl Stderr {
    /// With an empty path there is no log.
    pub fn new(log: &Path) -> Self {
        let log = OpenOptions::new().append(true).create(true).open(log).ok();
        Self { log, tail: Vec::new(), bytes: 0 }
    }

    pub fn add(&mut self, chunk: &[u8]) {
        let has_room = |log: &&File| log.metadata().is_ok_and(|file| file.len() < MAX_LOG_BYTES);
        if let Some(mut log) = self.log.as_ref().filter(has_room) {
            // A full disk must not cost the program its game.
            let _ = log.write_all(chunk);
        }
        self.tail.extend(chunk);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        self.bytes += chunk.len();
    }

    pub fn check(&self) -> Result<(), String> {
        let flood = || format!("it wrote over {} MB to stderr in one game", MAX_BYTES >> 20);
        (self.bytes <= MAX_BYTES).then_some(()).ok_or_else(flood)
    }

    pub fn start_game(&mut self) {
        self.bytes = 0;
    }

    /// How a program ended, with its last words unless it was killed.
    pub fn explain(&self, state: State, detail: String) -> String {
        match String::from_utf8_lossy(&self.tail).trim().lines().next_back() {
            Some(line) if state != State::Killed => {
                format!("{detail}; its last line on stderr was {line:?}")
            }
            _ => detail,
        }
    }
}
