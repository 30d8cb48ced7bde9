//! The players that need no engine: chance, and the assignment's two strategies.

use std::cmp::Reverse;

use outflank_board::{Game, Position, Square};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::{Forfeit, Player, TimeLimits, Turn};

/// Any legal move, all equally likely.
pub struct Random(ChaCha8Rng);

impl Random {
    /// ChaCha gives the same numbers on every platform and in every version of its crate.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }
}

impl Player for Random {
    fn new_game(&mut self, _: &Game, _: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        *self = Self::new(seed);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let mut moves = turn.game.position().legal_moves();
        let pick = self.0.random_range(0..moves.len().max(1));
        moves.nth(pick).ok_or_else(Forfeit::resignation)
    }
}

/// The move that flips the most discs.
pub struct Greedy;

impl Player for Greedy {
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        first_best(position, |square| flip_count(position, square))
    }
}

/// The move whose flips exceed by most what the reply can flip.
pub struct Minimax;

impl Player for Minimax {
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        let most_flips = |next: Position| next.legal_moves().map(|at| flip_count(&next, at)).max();
        first_best(position, |square| {
            let reply = position.play(square.into()).ok().and_then(most_flips);
            flip_count(position, square) - reply.unwrap_or(0)
        })
    }
}

fn flip_count(position: &Position, square: Square) -> i32 {
    position.flips(square).len() as i32
}

/// Ties go to the first square in row order.
fn first_best(position: &Position, merit: impl Fn(Square) -> i32) -> Result<Square, Forfeit> {
    position
        .legal_moves()
        .min_by_key(|&square| Reverse(merit(square)))
        .ok_or_else(Forfeit::resignation)
}
