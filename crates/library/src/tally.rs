//! Counting results.

use outflank_board::Color;
use serde::Serialize;

/// Who won: 1 for Black, -1 for White, 0 for a draw, and none for a game without a result.
pub type Winner = Option<i8>;

pub const fn sign(color: Color) -> i8 {
    match color {
        Color::Black => 1,
        Color::White => -1,
    }
}

/// Games, with the results of those that have one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    pub(crate) fn count(&mut self, winner: Winner, side: Color) {
        self.games += 1;
        match winner.map(|winner| winner * sign(side)) {
            Some(1) => self.wins += 1,
            Some(0) => self.draws += 1,
            Some(_) => self.losses += 1,
            None => {}
        }
    }

    pub(crate) fn merge(&mut self, more: Self) {
        self.games += more.games;
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
    }

    /// The share of the points, such as `54%`, or a dash if no game has a result.
    pub fn score(&self) -> String {
        match self.wins + self.draws + self.losses {
            0 => "-".to_owned(),
            all => format!("{:.0}%", (100 * self.wins + 50 * self.draws) as f64 / all as f64),
        }
    }
}
