//! What the solver has proved.

use std::fmt;
use std::time::Duration;

use outflank_board::Move;

/// A range that is proved to hold a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
}

impl Bounds {
    /// The score, if the range has closed on it.
    pub const fn exact(self) -> Option<i32> {
        if self.lower == self.upper { Some(self.lower) } else { None }
    }

    /// Who wins with perfect play, if the range tells.
    pub const fn outcome(self) -> Option<Outcome> {
        match (self.lower, self.upper) {
            (1.., _) => Some(Outcome::Win),
            (_, ..0) => Some(Outcome::Loss),
            (0, 0) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// The same knowledge from the other side of the board.
    pub(crate) const fn negated(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

/// Writes `+4` for an exact score and `-2..+6` for a range.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.exact() {
            Some(score) => format!("{score:+}"),
            None => format!("{:+}..{:+}", self.lower, self.upper),
        })
    }
}

/// The result of a game for the side to move. It prints as `loss`, `draw` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The score is below zero.
    Loss,
    /// The score is zero.
    Draw,
    /// The score is above zero.
    Win,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// The result of a solve, whether it finished or was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The position's score: exact unless the solve was stopped, or was for the outcome alone.
    pub bounds: Bounds,
    /// Perfect play to the end of the game, passes included; empty if the game is over.
    ///
    /// A solve for the outcome alone gives one move. A stopped solve may give less, or none.
    /// The first move, if there is one, is proved to reach `bounds.lower`.
    pub line: Vec<Move>,
    /// Every legal move with its score, best first. Only
    /// [`Engine::solve_all`](crate::Engine::solve_all) and
    /// [`Engine::solve_all_outcomes`](crate::Engine::solve_all_outcomes) fill it.
    pub moves: Vec<(Move, Bounds)>,
    /// Positions made by playing a move, on all threads, those made only to order moves included.
    pub nodes: u64,
    /// Time on the wall clock.
    pub elapsed: Duration,
}

impl Solution {
    /// The first move of the line.
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }
}
