//! Everything that decides an event's games. It is stored with them, as `event.json`.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::str::FromStr;
use std::time::Duration;

use fnv::FnvHasher;
use outflank_arena::Setup;
use outflank_board::Size;
use serde::{Deserialize, Serialize};

use crate::HostError;
use crate::error::require;
use crate::rating::Sprt;
use crate::time_control::{TimeControl, check_seconds};

/// The version of `event.json`, and of each line of `games.jsonl`.
pub const FORMAT: u32 = 1;
pub const MAX_PLAYERS: usize = 1000;
pub const MAX_GAMES: u64 = 100_000_000;
/// A solve from here takes up to a minute or so, and each square more about triples that.
const MAX_ADJUDICATED_EMPTIES: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// Two players, with Elo and pairs.
    Match,
    RoundRobin,
    /// The first player meets each of the others.
    Gauntlet,
    Swiss,
}

/// How a Swiss is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PairingMethod {
    Matching,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Entrant {
    pub name: String,
    pub seat: String,
    /// The checksum of the source that the host compiles, if it compiles any.
    pub source: Option<String>,
    /// The checksums of its program, scripts or weights, by their paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// Its own, in place of the event's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_control: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningSource {
    /// Made from the seed, of this many moves.
    Generated(usize),
    /// Read from a file, whose openings have this checksum.
    Listed(String),
}

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Event {
    pub format: u32,
    pub system: System,
    pub players: Vec<Entrant>,
    pub size: usize,
    /// Each time that two players meet.
    pub games: u64,
    /// 1, but for a Swiss tournament.
    pub rounds: u64,
    pub openings: OpeningSource,
    pub seed: u64,
    pub depth: Option<u32>,
    pub time: Option<f64>,
    pub increment: f64,
    pub move_time: Option<f64>,
    pub margin: f64,
    pub timeout: f64,
    pub startup_time: f64,
    pub memory: u64,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
    /// The solver scores a game once it has this many empty squares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicate: Option<usize>,
    /// None but for a Swiss, and for one that is paired by backtracking.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairing: Option<PairingMethod>,
}

/// FNV-1a. It only has to notice a changed file, and to stay the same in every release.
pub(crate) fn checksum(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = FnvHasher::default();
    parts.into_iter().for_each(|part| hasher.write(part.as_ref()));
    format!("{:016x}", hasher.finish())
}

impl Event {
    /// The other methods rely on this having passed.
    pub fn check(&self) -> Result<(), HostError> {
        let players = self.players.len();
        Size::new(self.size).map_err(|error| HostError::new(format!("size: {error}")))?;
        require(
            (2..=MAX_PLAYERS).contains(&players),
            format!("players: {players}, but there must be 2 to {MAX_PLAYERS}"),
        )?;
        require(self.system != System::Match || players == 2, "system: a match has two players")?;
        let most_rounds = if self.system == System::Swiss { (players - 1) | 1 } else { 1 } as u64;
        require(
            (1..=most_rounds).contains(&self.rounds),
            format!("rounds: use 1 to {most_rounds} with these players and this system"),
        )?;
        let fits = (1..=MAX_GAMES).contains(&self.games) && self.total_games() <= MAX_GAMES;
        require(fits, format!("games: use at least 1, and at most {MAX_GAMES} in all"))?;
        require(self.depth.is_none_or(|depth| (1..=60).contains(&depth)), "depth: use 1 to 60")?;
        require(self.memory > 0, "memory: use at least 1 MB")?;
        check_seconds("timeout", self.timeout, false)?;
        check_seconds("startup-time", self.startup_time, false)?;
        check_seconds("margin", self.margin, true)?;
        (0..players).try_for_each(|player| self.time_control(player).check())?;
        require(
            self.adjudicate.is_none_or(|empties| (1..=MAX_ADJUDICATED_EMPTIES).contains(&empties)),
            format!("adjudicate: use 1 to {MAX_ADJUDICATED_EMPTIES} empty squares"),
        )?;
        self.sprt.as_ref().map_or(Ok(()), Sprt::check)?;
        if let Some(Shard { index, count }) = self.shard {
            require(
                (1..=count).contains(&index),
                format!("shard: K in K/{count} must be from 1 to {count}"),
            )?;
            require(
                self.system != System::Swiss,
                "shard: each Swiss round needs all results of the last",
            )?;
            require(self.sprt.is_none(), "shard: an SPRT needs all results as they come")?;
        }
        Ok(())
    }

    pub fn board_size(&self) -> Size {
        Size::new(self.size).unwrap_or(Size::STANDARD)
    }

    /// Encounters of two players in one round.
    pub fn encounters(&self) -> u64 {
        let players = self.players.len() as u64;
        match self.system {
            System::Match | System::RoundRobin => players * (players - 1) / 2,
            System::Gauntlet => players - 1,
            System::Swiss => players / 2,
        }
    }

    /// On all shards together.
    pub fn total_games(&self) -> u64 {
        self.rounds * self.encounters() * self.games
    }

    /// Whether this shard plays `game`. Games are dealt out in twos, to keep pairs together.
    pub fn owns(&self, game: u64) -> bool {
        self.shard.is_none_or(|shard| (game - 1) / 2 % shard.count == shard.index - 1)
    }

    pub fn own_games(&self) -> u64 {
        (1..=self.total_games()).filter(|&game| self.owns(game)).count() as u64
    }

    pub fn time_control(&self, player: usize) -> TimeControl {
        let Self { time, increment, move_time, .. } = *self;
        self.players[player].time_control.unwrap_or(TimeControl { time, increment, move_time })
    }

    /// `base` with this event's limits on a player.
    pub fn setup(&self, base: &Setup) -> Setup {
        let mut setup = base.clone();
        (setup.depth, setup.memory_megabytes) = (self.depth, self.memory);
        [setup.margin, setup.timeout, setup.startup_time] =
            [self.margin, self.timeout, self.startup_time].map(Duration::from_secs_f64);
        setup
    }

    /// A player's file that is not as it was in `stored`, in words. An event may have stored no
    /// checksums.
    pub fn changed_file(&self, stored: &Self) -> Option<String> {
        self.players.iter().zip(&stored.players).find_map(|(now, then)| {
            let (path, _) =
                then.files.iter().find(|&(path, sum)| now.files.get(path) != Some(sum))?;
            Some(format!("the file {path} of {} has changed", now.name))
        })
    }

    /// The first setting that a user has chosen otherwise in `stored`, in words.
    pub fn difference(&self, stored: &Self) -> Option<String> {
        for (now, then) in self.players.iter().zip(&stored.players) {
            if (&now.name, &now.seat) != (&then.name, &then.seat) {
                return Some(format!(
                    "a player was {} ({}), and is now {} ({})",
                    then.name, then.seat, now.name, now.seat
                ));
            } else if now.source != then.source {
                return Some(format!("the source of {} has changed", now.name));
            } else if now.time_control != then.time_control {
                return Some(format!("{} had another time control", now.name));
            }
        }
        if self.players.len() != stored.players.len() {
            return Some(format!("there were {} players", stored.players.len()));
        }
        let (now, then) = (serde_json::to_value(self).ok()?, serde_json::to_value(stored).ok()?);
        let names = now.as_object()?.keys().chain(then.as_object()?.keys());
        let mut chosen = names.filter(|name| !["players", "pairing"].contains(&name.as_str()));
        let name = chosen.find(|name| then[name] != now[name])?;
        Some(
            format!("{name} was {}, and is now {}", then[name], now[name])
                .replace("null", "not set"),
        )
    }
}

/// Reads `K/N`.
impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let parts = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        parts.map(|(index, count)| Self { index, count }).ok_or("write K/N, such as 2/8")
    }
}
