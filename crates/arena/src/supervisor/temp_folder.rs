//! Temporary folders that are removed even after `kill -9` of the host.
//!
//! They all lie in one folder. A second `outflank` process waits for its pipe from the host to
//! close, as it does however the host ends, and then removes that folder.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;
use std::{fs, io, thread};

use tempfile::TempDir;

use super::program::COMMAND;
use super::system::detach;
use crate::Setup;

/// Follows [`COMMAND`] to start the process that cleans up.
pub const CLEAN_UP: &str = "clean-up";
const PREFIX: &str = "outflank-bot-";

static ROOT: Mutex<Weak<Root>> = Mutex::new(Weak::new());

#[derive(Debug)]
struct Root {
    folder: TempDir,
    cleaner: Child,
}

impl Drop for Root {
    fn drop(&mut self) {
        // Waiting closes its pipe.
        let _ = self.cleaner.wait();
    }
}

/// An empty folder, which is deleted when this is dropped.
#[derive(Debug)]
pub struct TempFolder {
    folder: TempDir,
    _root: Arc<Root>,
}

impl TempFolder {
    pub fn new(setup: &Setup) -> io::Result<Self> {
        let mut shared = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
        let root = shared.upgrade().map_or_else(|| Root::new(setup).map(Arc::new), Ok)?;
        *shared = Arc::downgrade(&root);
        Ok(Self { folder: TempDir::new_in(root.folder.path())?, _root: root })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Root {
    fn new(setup: &Setup) -> io::Result<Self> {
        let folder = TempDir::with_prefix(PREFIX)?;
        let mut cleaner = Command::new(&setup.supervisor);
        detach(&mut cleaner).args([COMMAND, CLEAN_UP]).arg(folder.path());
        cleaner.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { cleaner: cleaner.spawn()?, folder })
    }
}

/// The process that cleans up. It removes only a folder that is named as ours are.
pub fn clean_up(folder: &Path) -> io::Result<()> {
    if !folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX)) {
        return Err(io::Error::other("that is not a temporary folder of the host"));
    }
    io::copy(&mut io::stdin(), &mut io::sink())?;
    // A compiler may write there for a moment more, until its watchdog has killed it.
    for _ in 0..20 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            break;
        }
        thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
