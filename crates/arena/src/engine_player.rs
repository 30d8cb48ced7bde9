//! Our engine as a player, and the options of its seat.

use std::time::Duration;

use outflank_board::{Kernels, Size, Square};
use outflank_engine::{Engine, EngineError, Limits, Monitor, Settings};

use crate::{Forfeit, Player, Turn};

const MAX_MOVE_SECONDS: f64 = 1e6;

/// What follows `engine:` in a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EngineOptions {
    limits: Limits,
    settings: Settings,
}

impl EngineOptions {
    /// Reads `name=value` pairs parted by commas. The error is the cause, in words.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut options = Self::default();
        let Self { limits, settings } = &mut options;
        for option in text.split(',').filter(|option| !option.trim().is_empty()) {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let (name, value) = (name.trim(), value.trim());
            let count = |most: usize| {
                let count = value.parse().ok().filter(|count| (1..=most).contains(count));
                count.ok_or_else(|| {
                    format!("{name} is {value:?}: use a whole number from 1 to {most}")
                })
            };
            match name {
                "depth" => limits.depth = Some(count(Limits::MAX_DEPTH as usize)? as u32),
                "move-time" => limits.time = Some(move_time(value)?),
                "threads" => settings.threads = count(Settings::MAX_THREADS)?,
                "hash" => settings.hash_megabytes = count(Settings::MAX_HASH_MEGABYTES)?,
                _ => {
                    return Err(format!(
                        "no option {name:?}: use depth, move-time, threads or hash"
                    ));
                }
            }
        }
        Ok(options)
    }
}

fn move_time(value: &str) -> Result<Duration, String> {
    let seconds =
        value.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_MOVE_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("move-time is {value:?}: use seconds above 0, up to {MAX_MOVE_SECONDS}")
    })
}

/// A wait of under a second, counted in nodes so that a game can be repeated. A node costs more
/// on a larger board.
fn default_nodes(size: Size) -> u64 {
    32_000_000_000 / size.max(Size::STANDARD).area().pow(2) as u64
}

pub struct EnginePlayer {
    engine: Engine,
    limits: Limits,
}

impl EnginePlayer {
    pub fn new(options: EngineOptions, kernels: Kernels) -> Result<Self, EngineError> {
        let EngineOptions { limits, mut settings } = options;
        settings.kernels = kernels;
        Ok(Self { engine: Engine::new(settings)?, limits })
    }
}

impl Player for EnginePlayer {
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        let mut moves = position.legal_moves();
        if let (Some(forced), None) = (moves.next(), moves.next()) {
            return Ok(forced);
        }
        let mut limits = self.limits;
        if limits == Limits::default() {
            limits.nodes = Some(default_nodes(position.size()));
        }
        let choice = self.engine.choose(position, limits, &Monitor::new());
        choice.and_then(|choice| choice.best.square()).ok_or(Forfeit::Resigned)
    }
}
