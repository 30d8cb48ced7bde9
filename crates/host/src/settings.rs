//! An event as the user asks for it: the schema of a tournament file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use outflank_arena::Seat;
use serde::Deserialize;

use crate::HostError;
use crate::event::{Shard, System};
use crate::rating::Sprt;

const MAX_FILE_BYTES: u64 = 1 << 20;
const FILE_FORMAT: u32 = 1;

/// The keys have the names of the command's options, and whatever is left out has a default.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub format: Option<u32>,
    #[serde(alias = "player")]
    pub players: Vec<Entry>,
    pub system: Option<System>,
    pub size: Option<usize>,
    pub games: Option<u64>,
    pub rounds: Option<u64>,
    pub seed: Option<u64>,
    pub openings: Option<PathBuf>,
    pub opening_moves: Option<usize>,
    pub depth: Option<u32>,
    pub time: Option<f64>,
    pub increment: Option<f64>,
    pub move_time: Option<f64>,
    pub margin: Option<f64>,
    pub timeout: Option<f64>,
    pub startup_time: Option<f64>,
    pub memory: Option<u64>,
    pub adjudicate: Option<usize>,
    #[serde(skip)]
    pub sprt: Option<Sprt>,
    #[serde(skip)]
    pub shard: Option<Shard>,
    /// Where the seats' relative paths start, if not in the working folder.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

/// A seat, or a table with one.
#[derive(Deserialize)]
#[serde(from = "WrittenEntry")]
pub struct Entry(pub PlayerSettings);

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a player must be a seat in quotes, or a table with seat, and perhaps name, time, increment or move-time"
)]
enum WrittenEntry {
    Seat(String),
    Table(PlayerSettings),
}

impl From<WrittenEntry> for Entry {
    fn from(entry: WrittenEntry) -> Self {
        Self(match entry {
            WrittenEntry::Seat(seat) => PlayerSettings { seat, ..PlayerSettings::default() },
            WrittenEntry::Table(player) => player,
        })
    }
}

/// Each of its times takes the place of the event's.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct PlayerSettings {
    pub seat: String,
    pub name: Option<String>,
    pub time: Option<f64>,
    pub increment: Option<f64>,
    pub move_time: Option<f64>,
}

impl PlayerSettings {
    pub fn seat(&self) -> Result<Seat, HostError> {
        let seat: Seat = self.seat.parse().map_err(HostError::new)?;
        Ok(if let Some(name) = &self.name { seat.named(name) } else { seat })
    }
}

impl Settings {
    /// Reads a tournament file, whose paths start from its own folder.
    pub fn from_file(path: &Path) -> Result<Self, HostError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(HostError::new)? as u64 > MAX_FILE_BYTES {
            return Err(HostError::new("larger than the limit of 1 MB"));
        }
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let not_text = || HostError::new("not UTF-8 text, which TOML must be: save it as UTF-8");
        let mut settings = Self::parse(&text.ok_or_else(not_text)?)?;
        let folder = path.parent().filter(|parent| *parent != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        settings.openings = settings.openings.map(|file| folder.join(file));
        settings.folder = Some(folder.to_owned());
        Ok(settings)
    }

    /// Reads the text of a tournament file.
    pub fn parse(text: &str) -> Result<Self, HostError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<u32>,
        }
        if let Ok(Versioned { format: Some(format) }) = toml::from_str(text)
            && format != FILE_FORMAT
        {
            return Err(HostError::new(format!(
                "format is {format}, but this Outflank reads format {FILE_FORMAT}"
            )));
        }
        toml::from_str(text).map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.split(|&byte| byte == b'\n').count();
            HostError::new(format!("line {line}: {}", error.message()))
        })
    }
}
