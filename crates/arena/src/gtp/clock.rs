//! Telling a GTP engine its time, in a form that it reads as meant.
//!
//! The protocol has whole seconds and no increment. Engines differ in what they make of
//! fractions, and none says so: hence `time_left` before every move, which corrects most
//! misreadings of `time_settings`, and a warning wherever an engine cannot be told the truth.

use std::time::Duration;

use outflank_board::Position;

use super::exchange::{ask, knows};
use crate::supervisor::Child;
use crate::{Forfeit, TimeLimits, Turn};

/// KataGo's extension, which has a form for an increment.
const FISCHER: &str = "kata-time_settings";
/// Edax allots this much to a move, however little it has.
const EDAX_LEAST: f64 = 0.1;

/// How the program takes `time_left`.
#[derive(Clone, Copy, Default, PartialEq)]
enum Precision {
    Fractions,
    WholeSeconds,
    #[default]
    Refused,
}

#[derive(Default)]
pub struct Clock {
    /// The time for each move, if that is the limit that the program is told of.
    per_move: Option<Duration>,
    precision: Precision,
    is_edax: bool,
    /// Where the program cannot keep to this game's limits, or cannot use them.
    pub warnings: Vec<String>,
}

/// For one side, if nobody passes.
fn moves_left(position: &Position) -> u32 {
    position.empties().len().div_ceil(2).max(1) as u32
}

impl Clock {
    /// Sends the time settings for a game that goes on from `position`.
    pub fn set(
        child: &mut Child,
        limits: TimeLimits,
        position: &Position,
    ) -> Result<Self, Forfeit> {
        let mut clock = Self::default();
        let Some(longest) = limits.longest() else { return Ok(clock) };
        let moves = moves_left(position);
        let average = limits.clock.map(|time| (time / moves).saturating_add(limits.increment));
        // GTP has one limit at a time, so it gets the one that binds.
        clock.per_move = limits.move_time.filter(|&time| average.is_none_or(|mean| time <= mean));
        if limits.move_time.is_some() && clock.per_move.is_none() {
            clock.warn(
                "was told its clock but not the limit for one move, as GTP cannot state both",
            );
        }
        let time = clock.per_move.or(limits.clock).unwrap_or(longest).as_secs_f64();
        let is_edax = ask(child, "name")?.is_ok_and(|name| name.starts_with("Edax"));
        clock.is_edax = is_edax;
        if is_edax {
            clock.warn_of_edax(time, clock.per_move.or(average).unwrap_or(longest).as_secs_f64());
        }

        let (whole, increment) = (time.floor(), limits.increment.as_secs_f64());
        let mut forms = Vec::new();
        match clock.per_move {
            // Edax reads the main time as the time for a move, and ignores the period.
            Some(_) if is_edax => forms.push(format!("time_settings {whole} 0 1")),
            Some(_) => forms.extend([time, whole].map(|time| format!("time_settings 0 {time} 1"))),
            None if is_edax => forms.push(format!("time_settings {} 0 0", time.ceil())),
            None => {
                if increment > 0.0 && knows(child, FISCHER)? {
                    forms.push(format!("{FISCHER} fischer {time} {increment}"));
                }
                // A period with no stones would mean no limit. The increment shows in `time_left`.
                forms.extend([time, whole].map(|time| format!("time_settings {time} 0 0")));
            }
        }
        forms.dedup();
        for form in forms {
            if ask(child, &form)?.is_ok() {
                clock.precision = Precision::Fractions;
                return Ok(clock);
            }
        }
        clock.warn("refuses time_settings, so it plays at its own pace, whatever the time control");
        Ok(clock)
    }

    fn warn_of_edax(&mut self, time: f64, average: f64) {
        if average < EDAX_LEAST {
            self.warn("may think for 0.1 s a move however little it has, so it can lose on time");
        } else if self.per_move.is_some() && time.floor() < 0.9 * time {
            let used = time.floor().max(EDAX_LEAST);
            self.warn(&format!(
                "takes only whole seconds for a move, so it thinks for {used} s of the {time} s allowed"
            ));
        }
    }

    /// Sends `time_left`, before a move of `color`.
    pub fn report(&mut self, child: &mut Child, color: char, turn: &Turn) -> Result<(), Forfeit> {
        let (time, stones) = match self.per_move {
            Some(_) => (turn.limits.longest(), 1),
            None => (turn.limits.clock.map(|clock| clock.saturating_sub(self.reserve(turn))), 0),
        };
        while let Some(time) = time.filter(|_| self.precision != Precision::Refused) {
            let is_whole = self.precision == Precision::WholeSeconds || time.subsec_millis() == 0;
            let seconds = match is_whole {
                true => time.as_secs().to_string(),
                false => format!("{:.3}", time.as_secs_f64()),
            };
            if ask(child, &format!("time_left {color} {seconds} {stones}"))?.is_ok() {
                break;
            }
            self.precision = if is_whole { Precision::Refused } else { Precision::WholeSeconds };
            if is_whole && self.per_move.is_none() {
                self.warn("refuses time_left, so it is not told what is on its clock");
            } else if !is_whole && time.as_secs() < 10 {
                self.warn("takes only whole seconds, so it is told of less time than it has");
            }
        }
        Ok(())
    }

    /// What is kept from a program's sight. Edax plans to use its whole clock, and would then lose
    /// on time by the least that it allots to each of its remaining moves.
    fn reserve(&self, turn: &Turn) -> Duration {
        let a_move = Duration::from_secs_f64(if self.is_edax { EDAX_LEAST } else { 0.0 });
        a_move.saturating_sub(turn.limits.increment) * moves_left(turn.game.position())
    }

    fn warn(&mut self, warning: &str) {
        self.warnings.push(warning.to_owned());
    }
}
