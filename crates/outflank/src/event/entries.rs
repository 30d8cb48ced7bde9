//! Who is in a tournament: its TOML file, or a folder of submissions.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use outflank_arena::Seat;
use serde::Deserialize;

use crate::console;
use crate::submissions::listing;

const MAX_FILE_BYTES: u64 = 1 << 20;
const FILE_FORMAT: u32 = 1;

/// A tournament file. The keys have the names of the command's options.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Entries {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(alias = "player")]
    players: Vec<Entry>,
    pub system: Option<Pairing>,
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
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a player must be a seat in quotes, or a table with seat and name"
)]
enum Entry {
    Seat(String),
    Table { name: Option<String>, seat: String },
}

#[derive(Clone, Copy, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairing {
    /// Everyone meets everyone
    RoundRobin,
    /// The first player meets each of the others
    Gauntlet,
    /// Each round pairs players of like scores
    Swiss,
}

impl Entries {
    pub fn from_file(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<u32>,
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "larger than the limit of 1 MB");
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.context("not UTF-8 text, which TOML must be: save it as UTF-8")?;
        if let Ok(Versioned { format: Some(format) }) = toml::from_str(&text) {
            ensure!(
                format == FILE_FORMAT,
                "format is {format}, but this Outflank reads format {FILE_FORMAT}"
            );
        }
        toml::from_str(&text).or_else(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            bail!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message())
        })
    }

    /// Each C file, MIPS file, Python file or executable is a player, named after its file. So is a
    /// subfolder that holds exactly one, named after the subfolder.
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let mut players = Vec::new();
        for name in listing(folder)? {
            let inside = listing(&folder.join(&name)).unwrap_or_default();
            let candidates = if inside.is_empty() {
                vec![name.clone()]
            } else {
                inside.iter().map(|file| name.join(file)).collect()
            };
            let seats: Vec<String> =
                candidates.iter().filter_map(|file| seat_of(folder, file)).collect();
            let stem = if inside.is_empty() { name.file_stem() } else { name.file_name() };
            match &seats[..] {
                [seat] => players.push(Entry::Table {
                    name: stem.map(|stem| stem.to_string_lossy().into()),
                    seat: seat.clone(),
                }),
                [] if name.extension().is_some_and(|extension| extension == "h") => {}
                [] => console::complain(format_args!(
                    "{}: left out: not a .c, .s or .py file, or a program",
                    name.display()
                )),
                _ => console::complain(format_args!(
                    "{}: left out: it holds several bots",
                    name.display()
                )),
            }
        }
        Ok(Self { players, ..Self::default() })
    }

    pub fn seats(&self) -> Result<Vec<Seat>> {
        let seat = |entry: &Entry| match entry {
            Entry::Seat(seat) | Entry::Table { name: None, seat } => seat.parse(),
            Entry::Table { name: Some(name), seat } => {
                seat.parse().map(|seat: Seat| seat.named(name))
            }
        };
        Ok(self.players.iter().map(seat).collect::<Result<_, _>>()?)
    }
}

fn seat_of(folder: &Path, file: &Path) -> Option<String> {
    let metadata = folder.join(file).metadata().ok().filter(fs::Metadata::is_file)?;
    let path = file.to_str()?;
    let quoted = shlex::try_quote(&format!("./{path}")).ok()?.into_owned();
    match file.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("c") => Some(format!("c:{path}")),
        Some("s" | "asm") => Some(format!("mips:{path}")),
        Some("py") => Some(format!("gtp:python3 {quoted}")),
        None | Some("sh") if metadata.permissions().mode() & 0o111 != 0 => {
            Some(format!("gtp:{quoted}"))
        }
        _ => None,
    }
}
