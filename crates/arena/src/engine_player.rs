//! Our engine as a player, and the options of its seat.

use std::time::Duration;

use outflank_board::Square;
use outflank_engine::{Engine, EngineError, Limits, Monitor, Settings};

use crate::{Forfeit, Player, Setup, Turn};
use rustix::time::{ClockId, clock_gettime};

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
            let count = |most| count_option(name, value, most);
            match name {
                "level" => limits.depth = Some(count(10)? as u32),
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

/// The value of a seat's option that counts something.
pub fn count_option(name: &str, value: &str, most: usize) -> Result<usize, String> {
    let count = value.parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("{name} is {value:?}: use a whole number from 1 to {most}"))
}

fn move_time(value: &str) -> Result<Duration, String> {
    let seconds =
        value.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_MOVE_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("move-time is {value:?}: use seconds above 0, up to {MAX_MOVE_SECONDS}")
    })
}

pub struct EnginePlayer {
    engine: Engine,
    limits: Limits,
    /// The processor time of this game's helper threads, if there are any.
    helpers_time: Option<Duration>,
}

impl EnginePlayer {
    pub fn new(options: EngineOptions, setup: &Setup) -> Result<Self, EngineError> {
        let EngineOptions { mut limits, mut settings } = options;
        (settings.kernels, limits.depth) = (setup.kernels, limits.depth.or(setup.depth));
        let helpers_time = (settings.threads > 1).then_some(Duration::ZERO);
        Ok(Self { engine: Engine::new(settings)?, limits, helpers_time })
    }
}

/// It includes games that run alongside, so it may overstate an engine's share, never understate.
fn other_threads_time() -> Duration {
    let read = |clock| Duration::try_from(clock_gettime(clock)).unwrap_or_default();
    read(ClockId::ProcessCPUTime).saturating_sub(read(ClockId::ThreadCPUTime))
}

impl Player for EnginePlayer {
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        let mut moves = position.legal_moves();
        if let (Some(forced), None) = (moves.next(), moves.next()) {
            return Ok(forced);
        }
        let mut limits = self.limits;
        limits.time = limits.time.into_iter().chain(turn.limits.move_time).min();
        (limits.clock, limits.increment) = (turn.limits.clock, turn.limits.increment);

        let before = self.helpers_time.map(|_| other_threads_time());
        let choice =
            self.engine.choose(position, limits.or_brisk(position.size()), &Monitor::new());
        if let (Some(total), Some(before)) = (&mut self.helpers_time, before) {
            *total += other_threads_time().saturating_sub(before);
        }
        choice.and_then(|choice| choice.best.square()).ok_or_else(Forfeit::resignation)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        Ok(self.helpers_time.as_mut().map(std::mem::take).unwrap_or_default())
    }
}
