//! A player's clock.

use std::fmt;
use std::time::Duration;

/// One side's clock: the time that it has used and, in a timed game, the time that it has left.
///
/// ```
/// use std::time::Duration;
/// use outflank_records::Clock;
///
/// let seconds = Duration::from_secs;
/// let mut clock = Clock::new(Some(seconds(60)), seconds(2));
/// clock.finish_move(seconds(10));
/// assert_eq!(clock.to_string(), "0:52");
/// assert_eq!(clock.charge(seconds(55)), seconds(3));
/// assert!(clock.has_run_out());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left for the rest of the game, or None if the game is not timed.
    pub left: Option<Duration>,
    /// What each move adds to the time left.
    pub increment: Duration,
    /// The time used so far.
    pub used: Duration,
}

impl Clock {
    /// A clock that has not run yet.
    pub const fn new(left: Option<Duration>, increment: Duration) -> Self {
        Self { left, increment, used: Duration::ZERO }
    }

    /// Lets `time` pass, and returns by how much that was more than the time left.
    pub fn charge(&mut self, time: Duration) -> Duration {
        let excess = self.left.map_or(Duration::ZERO, |left| time.saturating_sub(left));
        self.left = self.left.map(|left| left.saturating_sub(time));
        self.used = self.used.saturating_add(time);
        excess
    }

    /// Charges the `time` of a whole move as [`Self::charge`] does, then adds the increment.
    pub fn finish_move(&mut self, time: Duration) -> Duration {
        let excess = self.charge(time);
        self.left = self.left.map(|left| left.saturating_add(self.increment));
        excess
    }

    /// Whether the game is timed and no time is left.
    pub fn has_run_out(&self) -> bool {
        self.left.is_some_and(|left| left.is_zero())
    }
}

/// Minutes and seconds: the time left, or in a game that is not timed the time used. The time left
/// is rounded up, so that 0:00 means that it is gone.
impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = self.left.map(|left| left.as_secs_f64().ceil() as u64);
        let seconds = left.unwrap_or(self.used.as_secs());
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// Reads `[[hours:]minutes:]seconds`.
pub fn duration(text: &str) -> Option<Duration> {
    let mut parts = text.split(':').map(|part| part.trim().parse::<f64>().ok());
    Duration::try_from_secs_f64(parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?).ok()
}
