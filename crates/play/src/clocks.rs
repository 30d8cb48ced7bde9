//! The time that each side has used.

use std::time::Duration;

use outflank_board::Color;

/// Two clocks. They count up, or down if there is an allowance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    allowance: Option<Duration>,
    used: [Duration; 2],
}

impl Clocks {
    /// Each side has `allowance` for the whole game.
    pub fn new(allowance: Option<Duration>) -> Self {
        Self { allowance, ..Self::default() }
    }

    pub fn charge(&mut self, side: Color, time: Duration) {
        self.used[side as usize] = self.used[side as usize].saturating_add(time);
    }

    /// By both sides together.
    pub fn used(&self) -> Duration {
        self.used[0].saturating_add(self.used[1])
    }

    /// None in a game without an allowance.
    pub fn left(&self, side: Color) -> Option<Duration> {
        self.allowance.map(|allowance| allowance.saturating_sub(self.used[side as usize]))
    }

    pub fn has_run_out(&self, side: Color) -> bool {
        self.left(side).is_some_and(|left| left.is_zero())
    }

    /// Minutes and seconds. Time left is rounded up, so that 0:00 means that it is gone.
    pub fn face(&self, side: Color) -> String {
        let left = self.left(side).map(|left| left.as_secs_f64().ceil() as u64);
        let seconds = left.unwrap_or(self.used[side as usize].as_secs());
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}
