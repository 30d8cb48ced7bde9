//! The options that both protocols share.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use outflank_board::Size;
use outflank_engine::{Engine, Limits};

use crate::options::{Common, Resources, seconds};

/// A whole 20x20 game in GGF, with values and times, takes about 10 KB.
pub const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Args)]
pub struct Thinking {
    /// Moves to look ahead
    #[arg(long, value_name = "D")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    pub depth: Option<u32>,
    /// Seconds for all of one side's moves in a game
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    /// The most seconds for one move
    #[arg(long, value_name = "S", value_parser = seconds)]
    move_time: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
}

pub fn shorter(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    one.into_iter().chain(other).min()
}

impl Thinking {
    pub fn engine(&self, common: &Common) -> Result<Engine> {
        let engine = self.resources.engine(common, 1)?;
        engine.prepare(Size::STANDARD);
        Ok(engine)
    }

    /// What the options allow a side that has already thought for `used` in this game.
    pub fn limits(&self, used: Duration) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.time) = (self.depth, self.move_time);
        limits.clock = self.time.map(|time| time.saturating_sub(used));
        limits
    }
}
