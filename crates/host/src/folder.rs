//! An event's folder: its settings, and its games as append-only JSON Lines.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::HostError;
use crate::event::{Event, FORMAT, System};
use crate::record::GameRecord;
use crate::scoreboard::Scoreboard;

pub const SETTINGS: &str = "event.json";
pub const GAMES: &str = "games.jsonl";
/// The file that a run holds a lock on. On Windows a lock would keep readers out of the games.
pub const LOCKED: &str = if cfg!(windows) { "lock" } else { GAMES };
/// Our own lines stay under 50 KB, but for long seats.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// An open folder. No other process can open it meanwhile.
pub struct Folder {
    path: PathBuf,
    games: File,
    _lock: File,
    scoreboard: Scoreboard,
}

/// Reads one of our JSON documents, looking at its version first.
fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let damaged = |error| format!("damaged: {error}");
    match serde_json::from_slice(json).map_err(damaged)? {
        Versioned { format: FORMAT } => serde_json::from_slice(json).map_err(damaged),
        Versioned { format } => {
            Err(format!("it has format {format}, which needs a later Outflank"))
        }
    }
}

pub fn read_event(folder: &Path) -> Result<Event, HostError> {
    let path = folder.join(SETTINGS);
    let event: Event =
        parse(&fs::read(&path).map_err(HostError::at(&path))?).map_err(HostError::at(&path))?;
    event.check().map_err(HostError::at(&path))?;
    Ok(event)
}

/// Hands each game of a folder to `take`, and returns the length of the file without a torn
/// last line.
pub fn read_games(
    folder: &Path,
    event: &Event,
    mut take: impl FnMut(GameRecord) -> Result<(), String>,
) -> Result<u64, HostError> {
    let path = folder.join(GAMES);
    let mut reader = BufReader::new(File::open(&path).map_err(HostError::at(&path))?);
    let (mut line, mut sound_bytes) = (Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(HostError::at(&path))?;
        let parsed = parse::<GameRecord>(&line);
        let is_last = reader.fill_buf().map_err(HostError::at(&path))?.is_empty();
        if is_last && serde_json::from_slice::<serde::de::IgnoredAny>(&line).is_err() {
            break;
        }
        if !line.trim_ascii().is_empty() {
            let taken = parsed.and_then(|record| belonging(record, event)).and_then(&mut take);
            taken.map_err(|cause| HostError::at(&path)(format!("line {number}: {cause}")))?;
        }
        sound_bytes += length as u64;
    }
    Ok(sound_bytes)
}

fn belonging(record: GameRecord, event: &Event) -> Result<GameRecord, String> {
    let named = |side: usize, name: &str| {
        event.players.get(record.players[side]).is_some_and(|player| player.name == name)
    };
    let belongs = (1..=event.total_games()).contains(&record.game)
        && record.size == event.size
        && record.score.unsigned_abs() as usize <= event.size * event.size
        && record.players[0] != record.players[1]
        && named(0, &record.black)
        && named(1, &record.white);
    if belongs { Ok(record) } else { Err(format!("game {} is not of this event", record.game)) }
}

/// Writes a file whole, or not at all.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), HostError> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    write().map_err(HostError::at(path))
}

/// The `stored` event, if `wanted` is the same one. A match may be extended by more games, which
/// leaves the number, the opening and the seeds of each earlier game as they were.
fn continuation(stored: &Event, wanted: &Event) -> Result<Event, String> {
    let is_extended = stored.system == System::Match && wanted.games > stored.games;
    let games = if is_extended { wanted.games } else { stored.games };
    let event = Event { games, ..stored.clone() };
    match wanted.difference(&event).or_else(|| wanted.changed_file(&event)) {
        Some(difference) => {
            Err(format!("it holds an event with other settings: {difference}. Use another folder"))
        }
        None => Ok(event),
    }
}

impl Folder {
    /// Starts `event` in `path`, or takes it up where it stopped.
    pub fn open(path: &Path, event: &Event) -> Result<Self, HostError> {
        fs::create_dir_all(path).map_err(HostError::at(path))?;
        let games_path = path.join(GAMES);
        let open = |path: &Path| {
            OpenOptions::new()
                .append(true)
                .read(true)
                .create(true)
                .open(path)
                .map_err(HostError::at(path))
        };
        let (games, held) = (open(&games_path)?, open(&path.join(LOCKED))?);
        if !lock(&held) {
            return Err(HostError::at(path)("another run is using this folder"));
        }

        let stored_bytes = games.metadata().map_err(HostError::at(&games_path))?.len();
        let stored = path.join(SETTINGS).exists().then(|| read_event(path)).transpose()?;
        let event = &match &stored {
            Some(stored) => continuation(stored, event).map_err(HostError::at(path))?,
            None if stored_bytes == 0 => event.clone(),
            None => {
                let cause = format!("it has games, but no {SETTINGS}. Use another folder");
                return Err(HostError::at(path)(cause));
            }
        };

        let mut scoreboard = Scoreboard::new(event);
        let sound_bytes = read_games(path, stored.as_ref().unwrap_or(event), |record| {
            if scoreboard.has(record.game) {
                return Err(format!("game {} is there twice", record.game));
            }
            scoreboard.add(&record);
            Ok(())
        })?;
        if stored.as_ref() != Some(event) {
            let json = serde_json::to_string_pretty(event).map_err(HostError::new)?;
            replace(&path.join(SETTINGS), (json + "\n").as_bytes())?;
        }
        repair(&games_path, sound_bytes).map_err(HostError::at(&games_path))?;
        Ok(Self { path: path.to_owned(), games, _lock: held, scoreboard })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub const fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    pub(crate) const fn scoreboard_mut(&mut self) -> &mut Scoreboard {
        &mut self.scoreboard
    }

    /// One write a game, so that a kill can tear only the last line.
    pub fn record(&mut self, record: &GameRecord) -> Result<(), HostError> {
        let line = serde_json::to_string(record).map_err(HostError::new)? + "\n";
        self.games.write_all(line.as_bytes()).map_err(HostError::at(&self.path.join(GAMES)))?;
        self.scoreboard.add(record);
        Ok(())
    }

    pub fn sync(&self) -> Result<(), HostError> {
        self.games.sync_data().map_err(HostError::at(&self.path.join(GAMES)))
    }
}

/// False if another run holds the lock. A reader that asks whether an event is running holds it
/// for a moment too, and a file system without locks is no reason to refuse.
fn lock(games: &File) -> bool {
    for _ in 0..10 {
        if !matches!(games.try_lock(), Err(TryLockError::WouldBlock)) {
            return true;
        }
        thread::sleep(Duration::from_millis(20));
    }
    false
}

/// Cuts off a torn line, and completes one that lacks only its line feed.
fn repair(path: &Path, sound_bytes: u64) -> io::Result<()> {
    let mut games = OpenOptions::new().read(true).write(true).open(path)?;
    games.set_len(sound_bytes)?;
    let mut last = [b'\n'];
    if sound_bytes > 0 {
        games.seek(SeekFrom::End(-1))?;
        games.read_exact(&mut last)?;
    }
    if last == [b'\n'] { Ok(()) } else { games.write_all(b"\n") }
}
