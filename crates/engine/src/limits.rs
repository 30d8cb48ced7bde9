//! How long the engine may think.

use std::time::Duration;

use outflank_board::Size;

/// When to stop thinking. The default is no limit: play perfectly, however long it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many moves to look ahead, at least 1. The solver takes over when the empty squares
    /// are no more than twice this, and no more than 10 above it.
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
    /// The deepest look-ahead: far more than can be searched, and little for any thread's stack.
    pub const MAX_DEPTH: u32 = 60;

    /// These limits or, if there are none, a wait of under a second on a board of `size`.
    /// That is counted in nodes, so that a game can be repeated.
    #[must_use]
    pub fn or_brisk(self, size: Size) -> Self {
        // A node costs more on a larger board, and a game has more moves to wait for.
        let nodes = 32_000_000_000 / size.max(Size::STANDARD).area().pow(2) as u64;
        if self == Self::default() { Self { nodes: Some(nodes), ..self } } else { self }
    }

    /// The longest that a move may take with `empties` squares left.
    pub(crate) fn move_time(&self, empties: usize) -> Option<Duration> {
        let share = self.clock.map(|clock| {
            // The last moves are solved at once, and most searches end well inside their time.
            let moves_to_pay_for = (empties.saturating_sub(10) / 3 + 2) as u32;
            (clock / moves_to_pay_for).saturating_add(self.increment).min(clock / 2)
        });
        // A search notices its deadline a little late, and the answer has still to be delivered.
        self.time.map(|time| time - time / 10).into_iter().chain(share).min()
    }
}
