//! A folder in which to run events, and the tools that some tests need.

use std::io::Write;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::{BINARY, Run, objects, path, run_in};

/// Finds a tool. Without it the test is skipped, and says so; under CI it fails.
pub fn tool(name: &str) -> Option<String> {
    let path = env::var_os("PATH").unwrap_or_default();
    let places = env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
    let program = format!("{name}{}", env::consts::EXE_SUFFIX);
    let found = places.map(|place| place.join(&program)).find(|file| file.is_file());
    if found.is_none() {
        assert!(env::var_os("CI").is_none(), "{name} is not installed");
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "skipped a test: {name} is not installed");
    }
    found.map(|file| file.display().to_string())
}

/// The message for a file that is not there, in this system's words.
pub fn missing(name: &str) -> String {
    const NOT_FOUND: i32 = 2;
    format!("{name}: {}", std::io::Error::from_raw_os_error(NOT_FOUND))
}

pub fn faulty(fault: &str) -> String {
    format!("bot=gtp:python3 '{}' '{BINARY}' {fault}", path("tests/data/faulty_bot.py").display())
}

/// Waits for something that must happen. The limit only turns a hang into a failure.
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

pub struct Scratch(pub TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let file = self.0.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap_or_default()).into()
    }

    /// `line` is split as a shell would.
    pub fn run(&self, line: &str) -> Run {
        let words = shlex::split(line).unwrap();
        run_in(self.0.path(), &words.iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "{line}\n{}{}", run.out, run.err);
        run.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        objects(&self.output(&format!("{line} --json"))).remove(0)
    }

    #[track_caller]
    pub fn assert_refused(&self, line: &str, message: &str) {
        let run = self.run(line);
        assert_eq!((run.status, run.err.lines().count()), (Some(1), 1), "{line}\n{}", run.err);
        let says = |message: &str| run.err.contains(message);
        assert!(says(message) || says(&message.replace('/', MAIN_SEPARATOR_STR)), "{}", run.err);
    }

    pub fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env("OUTFLANK_LIBRARY", self.0.path().join("library.sqlite"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// A folder's games in the order of the schedule, without their times and searches.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let mut games = objects(&self.read(&format!("{folder}/games.jsonl")));
        games.sort_by_key(|game| game["game"].as_u64());
        for game in &mut games {
            game.as_object_mut().unwrap().retain(|field, _| field != "cpu" && field != "searches");
        }
        games
    }

    /// How many of the processes that faulty bots have listed are still there.
    pub fn survivors(&self) -> usize {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        pids.split_whitespace().filter(|pid| PathBuf::from(format!("/proc/{pid}")).exists()).count()
    }
}
