//! The folders that the server follows: what each is called, and whether its event is running.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use outflank_host::folder::{GAMES, LOCKED, SETTINGS};

pub struct Folder {
    /// What the page and its addresses call it.
    pub name: String,
    pub path: PathBuf,
}

/// Each is named by as few of the last parts of its path as tell it from the others.
pub fn named(paths: Vec<PathBuf>) -> Vec<Folder> {
    let whole = |path: &PathBuf| {
        fs::canonicalize(path).or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.clone())
    };
    let all: Vec<PathBuf> = paths.iter().map(whole).collect();
    let name = |own: &PathBuf| {
        let parts: Vec<_> = own.iter().collect();
        let mut endings = (0..parts.len()).rev().map(|from| PathBuf::from_iter(&parts[from..]));
        let ending =
            endings.find(|ending| all.iter().all(|other| other == own || !other.ends_with(ending)));
        ending.as_ref().unwrap_or(own).to_string_lossy().into_owned()
    };
    all.iter().map(name).zip(paths).map(|(name, path)| Folder { name, path }).collect()
}

/// False only where an event may yet begin. Any other trouble is left for the reader to name.
pub fn has_begun(folder: &Path) -> bool {
    folder.is_file() || folder.join(SETTINGS).try_exists().unwrap_or(true)
}

/// A run holds a lock on its games, which ends with it however it ends.
pub fn is_running(folder: &Path) -> bool {
    let games = File::open(folder.join(LOCKED));
    games.is_ok_and(|games| matches!(games.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Text that changes whenever the event does.
pub fn stamp(folder: &Path, is_running: bool) -> String {
    let of =
        |name| fs::metadata(folder.join(name)).ok().map(|file| (file.len(), file.modified().ok()));
    format!("{:?}", (of(SETTINGS), of(GAMES), is_running))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn folders_of_one_name_are_told_apart() {
        let folders = super::named(["/a/x/out", "/a/y/out", "/a/cup"].map(Into::into).to_vec());
        assert_eq!(
            Vec::from_iter(folders.iter().map(|folder| Path::new(&folder.name))),
            ["x/out", "y/out", "cup"].map(Path::new)
        );
    }
}
