//! The hidden command that the supervisor's own processes run.

use std::ffi::OsString;
use std::io;
use std::path::Path;

pub use super::program::COMMAND;
use super::system;
use super::temp_folder::{CLEAN_UP, clean_up};

pub fn run(arguments: &[OsString]) -> io::Result<()> {
    match arguments {
        [word, folder] if word == CLEAN_UP => clean_up(Path::new(folder)),
        _ => system::supervise(arguments).unwrap_or_else(|| {
            Err(io::Error::other("this command is the host's own, and not for people"))
        }),
    }
}
