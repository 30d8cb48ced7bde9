//! A command to run, and where.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

/// The hidden `outflank` command that starts the supervisor's own processes.
pub const COMMAND: &str = "__supervise";

#[derive(Clone, Debug)]
pub struct Program {
    /// The executable, then its arguments.
    pub words: Vec<OsString>,
    pub folder: PathBuf,
    pub max_processes: usize,
}

/// Room for wrapper scripts and a few workers.
const MAX_PROCESSES: usize = 16;

/// Other files that a command names may be books or logs, which change as it plays.
const SCRIPTS: [&str; 14] =
    ["py", "pyz", "sh", "js", "mjs", "ts", "rb", "pl", "lua", "php", "jl", "jar", "java", "dll"];

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(windows)]
pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["exe", "com", "bat", "cmd"].iter().any(|one| extension.eq_ignore_ascii_case(one))
}

/// The file that `path` runs. On Windows its extension may be left out.
fn executable(path: &Path) -> Option<PathBuf> {
    let mut extended = path.as_os_str().to_owned();
    extended.push(env::consts::EXE_SUFFIX);
    [path.to_owned(), extended.into()].into_iter().find(|path| is_executable(path))
}

/// Whether a command's first word is a path, and not a name to look up.
fn is_path(word: &OsStr) -> bool {
    word.to_string_lossy().contains(path::is_separator)
}

/// As a POSIX shell splits it. On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        let words = shlex::split(&command.replace('\\', "\0"))?;
        return Some(words.iter().map(|word| word.replace('\0', "\\")).collect());
    }
    shlex::split(command)
}

impl Program {
    /// Splits `command` at spaces, minding quotes. No shell sees it, so nothing in it expands.
    pub fn parse(command: &str, folder: PathBuf) -> Result<Self, String> {
        let words = split(command).ok_or("a quote in the command is not closed")?;
        if words.is_empty() {
            return Err("no command follows the colon".to_owned());
        }
        let words = words.into_iter().map(OsString::from).collect();
        Ok(Self { words, folder, max_processes: MAX_PROCESSES })
    }

    /// The files of its own that the command names, as paths from `base`: the executable unless
    /// it is found on the path, and any scripts.
    pub fn own_files(&self, base: &Path) -> Vec<PathBuf> {
        let is_script = |word: &&OsString| {
            let extension = Path::new(word).extension().unwrap_or_default();
            SCRIPTS.iter().any(|script| extension.eq_ignore_ascii_case(script))
        };
        let executable = self.words.first().filter(|word| is_path(word));
        let words = executable.into_iter().chain(self.words[1..].iter().filter(is_script));
        words.map(|word| self.folder.join(word)).filter(|file| base.join(file).is_file()).collect()
    }

    /// This program with its folder taken from `base`, and its executable found as a shell in
    /// that folder would find it.
    pub fn located(&self, base: &Path) -> Result<Self, String> {
        let folder = path::absolute(base.join(&self.folder)).ok().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| format!("{}: no such folder", self.folder.display()))?;
        let name = Path::new(&self.words[0]);
        let places: Vec<PathBuf> = if is_path(&self.words[0]) {
            vec![PathBuf::new()]
        } else {
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
        };
        let mut candidates = places.iter().map(|place| folder.join(place).join(name));
        let found = candidates.find_map(|path| executable(&path)).ok_or_else(|| {
            let (local, name) = (folder.join(name), name.display());
            match (local.is_file(), executable(&local).is_some()) {
                (_, true) => format!("{name} is not on the path: write ./{name}"),
                (true, false) => format!("{name} is not executable"),
                (false, false) => format!("{name}: no such program"),
            }
        })?;
        let words = [found.into()].into_iter().chain(self.words[1..].iter().cloned()).collect();
        Ok(Self { words, folder, ..*self })
    }
}
