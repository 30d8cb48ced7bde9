//! What players lose, in one game and in many.

use std::collections::BTreeMap;

use outflank_board::Color;
use outflank_engine::hundredths;

use crate::{Grade, Review, ReviewedMove};

/// Sums over the moves that a player chose. Given moves are in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// Moves.
    pub moves: usize,
    /// Moves that lose nothing.
    pub best_moves: usize,
    /// Discs lost.
    pub loss: f64,
    /// The part of `loss` that is proved.
    pub exact_loss: f64,
    /// Moves graded [`Grade::Mistake`].
    pub mistakes: usize,
    /// Moves graded [`Grade::Blunder`].
    pub blunders: usize,
}

impl Totals {
    fn of<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Self {
        let mut totals = Self::default();
        moves.for_each(|one| totals.add(one));
        totals
    }

    fn add(&mut self, one: &ReviewedMove) {
        if one.given {
            return;
        }
        self.moves += 1;
        self.best_moves += usize::from(one.loss == 0.0);
        self.loss = hundredths(self.loss + one.loss);
        self.exact_loss += if one.exact { one.loss } else { 0.0 };
        self.mistakes += usize::from(one.grade() == Grade::Mistake);
        self.blunders += usize::from(one.grade() == Grade::Blunder);
    }

    /// Discs lost for each move, or 0 if there was none.
    pub fn loss_per_move(&self) -> f64 {
        hundredths(self.loss / self.moves.max(1) as f64)
    }
}

impl Review {
    /// What the moves of one side add up to.
    pub fn totals(&self, side: Color) -> Totals {
        Totals::of(self.moves.iter().filter(|one| one.side == side))
    }
}

/// A player's games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The name; `Black` or `White` for games that give none.
    pub name: String,
    /// Games, with a result or without.
    pub games: usize,
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
    /// The moves of all the games.
    pub totals: Totals,
}

/// Totals for each player across games.
#[derive(Clone, Debug, Default)]
pub struct Players(BTreeMap<String, PlayerTotals>);

impl Players {
    /// Counts a game for both its players.
    pub fn add(&mut self, review: &Review) {
        for side in [Color::Black, Color::White] {
            let name = review.player(side);
            let new = || PlayerTotals { name: name.to_owned(), ..PlayerTotals::default() };
            let player = self.0.entry(name.to_owned()).or_insert_with(new);
            player.games += 1;
            match review.record.outcome().map(|outcome| outcome.winner) {
                None => {}
                Some(None) => player.draws += 1,
                Some(Some(winner)) if winner == side => player.wins += 1,
                Some(Some(_)) => player.losses += 1,
            }
            review
                .moves
                .iter()
                .filter(|one| one.side == side)
                .for_each(|one| player.totals.add(one));
        }
    }

    /// The players, those who lose least for each move first.
    pub fn ranked(&self) -> Vec<&PlayerTotals> {
        let mut players: Vec<_> = self.0.values().collect();
        let rank = |PlayerTotals { totals, .. }: &PlayerTotals| {
            if totals.moves == 0 { f64::MAX } else { totals.loss_per_move() }
        };
        players.sort_by(|one, other| rank(one).total_cmp(&rank(other)));
        players
    }
}
