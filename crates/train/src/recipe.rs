//! What each generation is to do.

use std::ops::RangeInclusive;

use outflank_board::Size;
use outflank_engine::evaluation::architecture::{Architecture, Format};
use outflank_engine::evaluation::family::Family;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The most positions in a batch: a few seconds of work, which is all that stopping can lose.
const BATCH_POSITIONS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    format: u32,
    boards: String,
    pub seed: u64,
    #[serde(rename = "stage")]
    stages: Vec<Stage>,
}

/// A run of generations that work alike. `docs/training.md` explains the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    generations: usize,
    positions: usize,
    depths: Vec<u32>,
    exact: usize,
    pub trace: f32,
    pub window: usize,
    pub rate: f32,
    /// These are left out when they are not used, which keeps the fingerprints of format 1.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub inflation: f32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub teacher: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rounding: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub frozen: bool,
    #[serde(default, skip_serializing_if = "is_zero")]
    branches: usize,
    #[serde(default, skip_serializing_if = "is_zero")]
    exploration: f32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub risk: f32,
}

/// Games on one board size that are played, stored and shared out together.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub generation: usize,
    pub number: usize,
    pub size: Size,
    pub games: usize,
    /// How many of the games that follow each whole one branch from it.
    pub branches: usize,
    pub depth: u32,
    pub exact: usize,
    /// The share of a game's late moves that are drawn by chance, whatever its kind.
    pub exploration: f32,
}

/// What a stream of random numbers is for.
pub enum Purpose {
    FirstWeights,
    Fit { generation: usize },
    Play { generation: usize, batch: usize },
}

impl Recipe {
    /// The text of the recipe of this name. A released one never changes, since its runs must resume.
    pub fn built_in(name: &str) -> Option<&'static str> {
        Some(match name {
            "small" => include_str!("../recipes/small.toml"),
            "small-2" => include_str!("../recipes/small-2.toml"),
            "standard" => include_str!("../recipes/standard.toml"),
            "standard-2" => include_str!("../recipes/standard-2.toml"),
            "standard-3" => include_str!("../recipes/standard-3.toml"),
            "standard-4" => include_str!("../recipes/standard-4.toml"),
            "standard-5" => include_str!("../recipes/standard-5.toml"),
            "standard-6" => include_str!("../recipes/standard-6.toml"),
            "standard-7" => include_str!("../recipes/standard-7.toml"),
            "large" => include_str!("../recipes/large.toml"),
            "large-2" => include_str!("../recipes/large-2.toml"),
            "large-3" => include_str!("../recipes/large-3.toml"),
            "large-4" => include_str!("../recipes/large-4.toml"),
            "large-5" => include_str!("../recipes/large-5.toml"),
            "large-6" => include_str!("../recipes/large-6.toml"),
            "large-7" => include_str!("../recipes/large-7.toml"),
            "large-8" => include_str!("../recipes/large-8.toml"),
            _ => return None,
        })
    }

    /// The error is the place and the cause, in words.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let recipe: Self = toml::from_str(text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            format!("line {line}: {}", error.message())
        })?;
        let format = Format::numbered(recipe.format)
            .ok_or(format!("format {}, but this release reads 1 to 3", recipe.format))?;
        let family = family_named(&recipe.boards)
            .ok_or(format!("boards is {:?}: use small, standard or large", recipe.boards))?;
        within("the number of stages", recipe.stages.len(), 1..=1000)?;
        for (at, stage) in recipe.stages.iter().enumerate() {
            stage.check(family, format).map_err(|cause| format!("stage {}: {cause}", at + 1))?;
        }
        Ok(recipe)
    }

    pub(crate) fn family(&self) -> Family {
        family_named(&self.boards).expect("a recipe is checked when it is read")
    }

    /// A recipe's format is also that of the weights that it makes.
    pub(crate) fn architecture(&self) -> Architecture {
        let format = Format::numbered(self.format).expect("a recipe is checked when it is read");
        Architecture { family: self.family(), format }
    }

    pub fn generations(&self) -> usize {
        self.stages.iter().map(|stage| stage.generations).sum()
    }

    fn by_generation(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().flat_map(|stage| std::iter::repeat_n(stage, stage.generations))
    }

    /// Generations count from 1.
    pub(crate) fn stage(&self, generation: usize) -> &Stage {
        self.by_generation().nth(generation - 1).expect("the generation is in the recipe")
    }

    /// A checksum of all that decides the first `generations`, so that a recipe may be extended.
    pub(crate) fn fingerprint(&self, generations: usize) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{} {}", self.boards, self.seed).as_bytes());
        if self.format > 1 {
            hasher.update(&self.format.to_le_bytes());
        }
        for stage in self.by_generation().take(generations) {
            let alone = Stage { generations: 1, ..stage.clone() };
            hasher.update(&serde_json::to_vec(&alone).unwrap_or_default());
        }
        hasher.finalize()
    }

    /// The number of positions in all generations.
    pub(crate) fn positions(&self) -> u64 {
        self.by_generation().map(|stage| stage.positions as u64).sum()
    }

    /// Each size gets the same number of positions.
    pub(crate) fn batches(&self, generation: usize) -> Vec<Batch> {
        let stage = self.stage(generation);
        let each = stage.positions / stage.depths.len();
        let rounds = each.div_ceil(BATCH_POSITIONS);
        let sizes = (0..rounds).flat_map(|_| self.family().sizes().zip(&stage.depths));
        let batch = |(number, (size, &depth)): (usize, (Size, &u32))| {
            let Stage { branches, exact, exploration, .. } = *stage;
            // A branch has about half of a game's moves.
            let whole = (each / rounds).div_ceil((size.area() - 4) * (2 + branches) / 2);
            Batch {
                generation,
                number,
                size,
                games: whole * (1 + branches),
                branches,
                depth,
                exact,
                exploration,
            }
        };
        sizes.enumerate().map(batch).collect()
    }

    pub(crate) fn random(&self, purpose: Purpose) -> ChaCha8Rng {
        let (generation, part) = match purpose {
            Purpose::FirstWeights => (0, 0),
            Purpose::Fit { generation } => (generation, 0),
            Purpose::Play { generation, batch } => (generation, batch + 1),
        };
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream((generation as u64) << 32 | part as u64);
        random
    }
}

impl Stage {
    fn check(&self, family: Family, format: Format) -> Result<(), String> {
        within("generations", self.generations, 1..=10_000)?;
        within("positions", self.positions, 1000..=100_000_000)?;
        let sizes = family.sizes().count();
        if self.depths.len() != sizes {
            return Err(format!("depths needs one number for each size of board, {sizes} in all"));
        }
        self.depths.iter().try_for_each(|&depth| within("a depth", depth, 1..=20))?;
        within("exact", self.exact, 0..=24)?;
        within("trace", self.trace, 0.0..=1.0)?;
        within("inflation", self.inflation, 0.0..=0.5)?;
        if self.rounding && format != Format::Three {
            return Err("rounding is for format 3".to_owned());
        }
        within("branches", self.branches, 0..=20)?;
        within("exploration", self.exploration, 0.0..=1.0)?;
        within("risk", self.risk, 0.0..=1.0)?;
        within("window", self.window, 1..=100)?;
        within("rate", self.rate, 0.0..=10.0)
    }
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

fn family_named(name: &str) -> Option<Family> {
    Family::ALL.into_iter().find(|family| family.name() == name)
}

fn within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), String>
where
    T: PartialOrd + std::fmt::Display,
{
    let complaint = || format!("{name} is {value}: use {} to {}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(complaint)
}
