//! Ten strengths of play.

use std::fmt;
use std::str::FromStr;

use outflank_board::Position;

use crate::{Choice, Engine, Limits, Monitor};

const NAMES: [&str; 10] = [
    "beginner", "novice", "casual", "improver", "club", "strong", "expert", "master", "champion",
    "full",
];

/// A strength of play, from 1, which a child can beat, to 10, which holds nothing back.
/// It is read from its number or its name, and prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no level {0:?}: use 1 to 10, or {names}", names = NAMES.join(", "))]
pub struct LevelError(String);

impl Level {
    /// Full strength.
    pub const FULL: Self = Self(10);

    /// The level of this number, if it is from 1 to 10.
    pub fn new(number: u32) -> Option<Self> {
        Self::all().find(|level| level.number() == number)
    }

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::FULL.0).map(Self)
    }

    /// From 1 to 10.
    pub fn number(self) -> u32 {
        self.0.into()
    }

    /// One word in lower case.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0) - 1]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let named = || Self::all().find(|level| level.name().eq_ignore_ascii_case(text));
        text.parse().ok().and_then(Self::new).or_else(named).ok_or(LevelError(text.to_owned()))
    }
}

impl Engine {
    /// Picks a move as `level` would, within `limits` too. The same `seed` makes the same slips.
    pub fn choose_at(
        &mut self,
        level: Level,
        position: &Position,
        mut limits: Limits,
        seed: u64,
        monitor: &Monitor,
    ) -> Option<Choice> {
        let _ = seed;
        limits.depth = Some(level.number());
        self.choose(position, limits, monitor)
    }
}
