//! How long the engine may think.

use std::time::Duration;

use outflank_board::{Position, Size};
use web_time::Instant;

use crate::monitor::SearchLimits;

/// When to stop thinking. The default is no limit: play perfectly, however long it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many moves to look ahead, at least 1. Near the end the solver takes over: it proves
    /// the score with twice this many empty squares, or with 15 more than half as many if that is
    /// fewer, and always if the depth covers them all.
    pub depth: Option<u32>,
    /// How long to think. The engine often needs less.
    pub time: Option<Duration>,
    /// About how many nodes to search. Unlike time, this gives the same move on every machine.
    pub nodes: Option<u64>,
    /// The time left for all of this side's remaining moves. The engine takes a share of it.
    pub clock: Option<Duration>,
    /// What is added to `clock` after each move.
    pub increment: Duration,
}

impl Limits {
    /// The deepest search: far more than can be searched, and little for any thread's stack.
    pub const MAX_DEPTH: u32 = 60;

    /// These limits or, if there are none, a wait of under a second on a board of `size`.
    /// That is counted in nodes, so that a game can be repeated.
    #[must_use]
    pub fn or_brisk(self, size: Size) -> Self {
        // A node costs more on a larger board, and a game has more moves to wait for.
        let nodes = 3_000_000_000 / size.max(Size::STANDARD).side().pow(3) as u64;
        if self == Self::default() { Self { nodes: Some(nodes), ..self } } else { self }
    }

    /// The spending for a search of `position` that began at `started`.
    pub(crate) fn time_manager(&self, position: &Position, started: Instant) -> TimeManager {
        // A search notices its deadline a little late, and the answer has still to be delivered.
        let by_move = self.time.map(|time| time - time / 10).map(|time| (time, time / 3 * 2));
        let by_clock = self.clock.map(|clock| {
            let spare = clock.saturating_sub((clock / 8).min(RESERVE).max(least_reserve(position)));
            let moves_to_pay_for =
                position.empties().len().saturating_sub(FREE_EMPTIES) as u32 / 2 + 2;
            let share = (spare / moves_to_pay_for).saturating_add(self.increment);
            let most = share.saturating_mul(3).min(spare / 2);
            let is_forced = position.legal_moves().len() < 2;
            (most, if is_forced { Duration::ZERO } else { share / 5 * 3 })
        });
        let times = by_move.into_iter().chain(by_clock);
        let until = |time: Option<Duration>| time.and_then(|time| started.checked_add(time));
        let usual = times.clone().map(|(_, usual)| usual).min();
        let hard_deadline = until(times.map(|(most, _)| most).min());
        TimeManager {
            hard_limit: SearchLimits { deadline: hard_deadline, nodes: self.nodes },
            soft_deadlines: [until(usual), until(usual.map(|usual| usual.saturating_mul(2)))],
        }
    }
}

/// From here on, moves are solved in next to no time.
const FREE_EMPTIES: usize = 17;
/// A clock is never planned down to less than this, or an eighth of it: the system may pause us.
const RESERVE: Duration = Duration::from_millis(250);

/// What the rest of the game takes with no thinking at all, and one search that is slow to stop.
/// Both grow with the board. A share of the clock alone would shrink below them.
fn least_reserve(position: &Position) -> Duration {
    const A_MOVE: Duration = Duration::from_nanos(500);
    const A_LATE_STOP: Duration = Duration::from_micros(75);
    let moves = position.empties().len() as u32 / 2;
    (A_MOVE * moves + A_LATE_STOP) * position.size().area() as u32
}

/// How one search spends its time and nodes.
#[derive(Clone, Copy)]
pub(crate) struct TimeManager {
    /// Where it is aborted.
    pub hard_limit: SearchLimits,
    soft_deadlines: [Option<Instant>; 2],
}

impl TimeManager {
    /// Whether to begin no new iteration, since it would hardly finish and the time can be used
    /// later. An unstable best move gets more. Nodes cannot be saved up, so all are used.
    pub fn is_past_soft_limit(&self, is_unstable: bool) -> bool {
        self.soft_deadlines[usize::from(is_unstable)].is_some_and(|soft| Instant::now() >= soft)
    }

    /// The classical baseline has no use for an unfinished iteration, even on a count of nodes.
    pub fn classical_soft_limit(&self) -> SearchLimits {
        let nodes = self.hard_limit.nodes.map(|nodes| nodes / 3 * 2);
        SearchLimits { deadline: self.soft_deadlines[0], nodes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_only_just_covers_the_game_is_not_spent_on_thinking() {
        let (start, now) = (Position::start(Size::MAX), Instant::now());
        let deadline =
            |clock| Limits { clock: Some(clock), ..Limits::default() }.time_manager(&start, now);
        assert_eq!(deadline(Duration::from_millis(60)).hard_limit.deadline, Some(now));
        assert!(deadline(Duration::from_millis(200)).hard_limit.deadline > Some(now));
    }
}
