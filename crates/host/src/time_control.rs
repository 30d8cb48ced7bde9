//! One player's time, in seconds.

use std::time::Duration;

use outflank_arena::TimeLimits;
use serde::{Deserialize, Serialize};

use crate::HostError;
use crate::error::require;

const MAX_SECONDS: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct TimeControl {
    pub time: Option<f64>,
    pub increment: f64,
    pub move_time: Option<f64>,
}

pub(crate) fn check_seconds(name: &str, seconds: f64, may_be_zero: bool) -> Result<(), HostError> {
    let range = if may_be_zero { "from 0 to" } else { "above 0, up to" };
    let is_sound = (0.0..=MAX_SECONDS).contains(&seconds) && (may_be_zero || seconds > 0.0);
    require(is_sound, format_args!("{name}: use seconds {range} {MAX_SECONDS}"))
}

impl TimeControl {
    pub(crate) fn check(&self) -> Result<(), HostError> {
        for (name, seconds) in [("time", self.time), ("move-time", self.move_time)] {
            seconds.map_or(Ok(()), |seconds| check_seconds(name, seconds, false))?;
        }
        check_seconds("increment", self.increment, true)?;
        let has_clock = self.increment == 0.0 || self.time.is_some();
        require(has_clock, "increment: it needs a clock, set with time")
    }

    pub fn limits(&self) -> TimeLimits {
        let mut limits = TimeLimits::default();
        limits.clock = self.time.map(Duration::from_secs_f64);
        limits.move_time = self.move_time.map(Duration::from_secs_f64);
        limits.increment = Duration::from_secs_f64(self.increment);
        limits
    }

    /// The most that this many moves of one game may take together.
    pub fn total(&self, moves: u64) -> Option<f64> {
        let by_clock = self.time.map(|time| time + self.increment * moves as f64);
        by_clock.into_iter().chain(self.move_time.map(|time| time * moves as f64)).reduce(f64::min)
    }
}
