//! Ten strengths of play.

use std::fmt;
use std::str::FromStr;

use outflank_board::Position;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::{Analysis, Assessment, Candidates, Choice, Engine, Limits, Monitor};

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

/// How a level plays.
enum Style {
    /// Looks `depth` moves ahead, and aims to give away `slip` discs a move on average.
    Slipping {
        depth: u32,
        slip: f32,
    },
    /// Does its best with so many nodes.
    Hurried {
        nodes: u64,
    },
    Full,
}

const STYLES: [Style; 10] = [
    Style::Slipping { depth: 1, slip: 9.0 },
    Style::Slipping { depth: 1, slip: 5.8 },
    Style::Slipping { depth: 1, slip: 4.0 },
    Style::Slipping { depth: 1, slip: 2.7 },
    Style::Slipping { depth: 2, slip: 1.9 },
    Style::Slipping { depth: 2, slip: 1.0 },
    Style::Slipping { depth: 3, slip: 0.5 },
    Style::Hurried { nodes: 2_500 },
    Style::Hurried { nodes: 20_000 },
    Style::Full,
];

impl Engine {
    /// Picks a move as `level` would, within `limits` too. The same `seed` makes the same slips,
    /// and from level 8 up the same choices among opening moves of nearly equal value.
    /// Without limits, full strength takes those of [`Limits::or_brisk`].
    pub fn choose_at(
        &mut self,
        level: Level,
        position: &Position,
        mut limits: Limits,
        seed: u64,
        monitor: &Monitor,
    ) -> Option<Choice> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(position.empties().len() as u64);
        let (depth, slip) = match STYLES[usize::from(level.0) - 1] {
            Style::Slipping { depth, slip } => (depth, slip),
            Style::Hurried { nodes } => {
                limits.nodes = Some(limits.nodes.map_or(nodes, |most| most.min(nodes)));
                return self.choose_with(position, limits, Some(random), monitor);
            }
            Style::Full => {
                let limits = limits.or_brisk(position.size());
                return self.choose_with(position, limits, Some(random), monitor);
            }
        };
        limits.depth = Some(limits.depth.map_or(depth, |most| most.min(depth)));
        let Analysis { moves, depth, .. } =
            self.analyze_with(position, Candidates::All, limits, monitor, None);

        // A loss is drawn, up to twice the mean, and the move that comes nearest to it is played.
        // So there is no great blunder while a small one is to be had.
        let aim = moves.first()?.value - 2.0 * slip * random.random::<f32>();
        let miss = |assessment: &&Assessment| (assessment.value - aim).abs();
        let nearest = moves.iter().min_by(|one, other| miss(one).total_cmp(&miss(other)))?;
        Some(Choice {
            exact: nearest.exact && nearest.value == moves[0].value,
            ..nearest.choice(depth)
        })
    }
}
