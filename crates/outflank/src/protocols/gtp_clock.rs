//! What a GTP controller says about one side's time, and the limits that follow for a move.

use std::time::Duration;

use outflank_board::Position;
use outflank_engine::Limits;
use outflank_records::Clock;

use super::thinking::shorter;
use crate::options::seconds;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GtpClock {
    pub main: Clock,
    /// Byo-yomi: what each move has once the main time is gone.
    per_move: Option<Duration>,
}

fn time_of(word: &str) -> Option<Duration> {
    // A controller may report an overdrawn clock.
    let overdrawn = word.strip_prefix('-').map(|debt| seconds(debt).map(|_| Duration::ZERO));
    overdrawn.unwrap_or_else(|| seconds(word)).ok()
}

impl GtpClock {
    /// Reads the arguments of `time_settings`. With no stones, the period is taken for an
    /// increment as some match runners mean it; and with no main time either, there is no limit.
    pub fn from_settings(main: &str, period: &str, stones: &str) -> Option<Self> {
        let main = Some(time_of(main)?).filter(|main| !main.is_zero());
        let (period, stones) = (time_of(period)?, stones.parse().ok()?);
        let increment = if stones == 0 && main.is_some() { period } else { Duration::ZERO };
        Some(Self {
            main: Clock::new(main, increment),
            per_move: period.checked_div(stones).filter(|each| !each.is_zero()),
        })
    }

    /// Reads the arguments of KataGo's `kata-time_settings`.
    pub fn from_named_settings(words: &[&str]) -> Option<Self> {
        match *words {
            ["none"] => Some(Self::default()),
            ["absolute", main] => Self::from_settings(main, "0", "0"),
            ["fischer", main, increment] => Self::from_settings(main, increment, "0"),
            ["canadian", main, period, stones] => Self::from_settings(main, period, stones),
            _ => None,
        }
    }

    /// Takes in the arguments of `time_left`. Stones are counted only once the main time is gone.
    pub fn set_left(&mut self, time: &str, stones: &str) -> Option<()> {
        let time = time_of(time)?;
        match time.checked_div(stones.parse().ok()?) {
            Some(each) => (self.main.left, self.per_move) = (None, Some(each)),
            None => self.main.left = Some(time),
        }
        Some(())
    }

    /// `limits`, tightened to this clock.
    pub fn limit(&self, mut limits: Limits, position: &Position) -> Limits {
        if let Some(per_move) = self.per_move {
            // Running out of main time costs nothing, so it is simply shared among the moves.
            let moves = position.empties().len() as u32 / 2 + 1;
            let time = per_move.saturating_add(self.main.left.unwrap_or_default() / moves);
            limits.time = shorter(limits.time, Some(time));
        } else {
            (limits.clock, limits.increment) =
                (shorter(limits.clock, self.main.left), self.main.increment);
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use outflank_board::Size;

    use super::*;

    /// The time for the first move, the clock and the increment, in whole seconds.
    fn told(clock: Option<GtpClock>) -> (Option<u64>, Option<u64>, u64) {
        let limits = clock.unwrap().limit(Limits::default(), &Position::start(Size::STANDARD));
        let [time, clock] = [limits.time, limits.clock].map(|time| time.map(|it| it.as_secs()));
        (time, clock, limits.increment.as_secs())
    }

    #[test]
    fn each_kind_of_time_control_is_used_in_full() {
        assert_eq!(told(GtpClock::from_settings("1", "30", "1")), (Some(30), None, 0));
        assert_eq!(told(GtpClock::from_settings("310", "100", "20")), (Some(15), None, 0));
        assert_eq!(told(GtpClock::from_settings("60", "0", "0")), (None, Some(60), 0));
        assert_eq!(told(GtpClock::from_settings("60", "2", "0")), (None, Some(60), 2));
        assert_eq!(told(GtpClock::from_settings("0", "2", "0")), (None, None, 0));
        assert_eq!(told(GtpClock::from_named_settings(&["fischer", "9", "1"])), (None, Some(9), 1));
    }

    #[test]
    fn time_left_keeps_the_period_that_follows_the_main_time() {
        let mut clock = GtpClock::from_settings("600", "30", "1").unwrap();
        clock.set_left("0", "0").unwrap();
        assert_eq!(told(Some(clock)), (Some(30), None, 0));
        clock.set_left("12", "3").unwrap();
        assert_eq!(told(Some(clock)), (Some(4), None, 0));
    }
}
