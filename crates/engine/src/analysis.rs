//! What the engine makes of a position's moves.

use std::time::Duration;

use outflank_board::Move;

/// A move, and what the engine makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// Its value in discs.
    pub value: f32,
    /// Whether the move is proved best and `value` is its score. If not, both are estimates.
    pub exact: bool,
    /// The depth of the search behind it, as in [`Analysis::depth`].
    pub depth: u32,
}

/// Which moves of a position get a value. Each one more takes longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Candidates {
    /// Every legal move.
    All,
    /// This many of the best, and at least one.
    Best(usize),
    /// The best and, if it is legal, this one: the two that a review compares.
    BestAnd(Move),
}

/// A move with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The move.
    pub played: Move,
    /// Its value in discs, for the side that makes it.
    pub value: f32,
    /// Whether `value` is proved. If not, it is an estimate.
    pub exact: bool,
    /// The play that the engine expects, from this move on, passes included.
    pub line: Vec<Move>,
}

/// The values of a position's moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. A side that must pass has that one move, and a finished game has none.
    pub moves: Vec<Assessment>,
    /// How many moves the search looked ahead. It is the number of empty squares once the search
    /// sees the end of the game, which it does selectively before it does exactly.
    pub depth: u32,
    /// Positions made by playing a move, on all threads.
    pub nodes: u64,
    /// Time on the wall clock.
    pub elapsed: Duration,
}

impl Assessment {
    pub(crate) fn choice(&self, depth: u32) -> Choice {
        Choice { best: self.played, value: self.value, exact: self.exact, depth }
    }
}

impl Analysis {
    /// Whether every value is proved.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|assessment| assessment.exact)
    }
}
