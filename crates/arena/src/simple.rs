//! The seats that need no engine: a person, chance, and the assignment's two strategies.

use std::cmp::Reverse;
use std::sync::Arc;

use outflank_board::{Game, Position, Square};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::kind::{Kind, Parsed, SeatText, Seated, Syntax, Traits};
use crate::{Forfeit, Player, Setup, TimeLimits, Turn};

pub const HUMAN: Syntax = Syntax {
    usage: "human",
    summary: "A person, at a board but not in a match",
    parse: |text| Simple::Human.without_options(text),
};
pub const RANDOM: Syntax = Syntax {
    usage: "random",
    summary: "Any legal move",
    parse: |text| Simple::Random.without_options(text),
};
pub const GREEDY: Syntax = Syntax {
    usage: "greedy",
    summary: "The move that flips most",
    parse: |text| Simple::Greedy.without_options(text),
};
pub const MINIMAX: Syntax = Syntax {
    usage: "minimax",
    summary: "The most flips, less the most that the reply can flip",
    parse: |text| Simple::Minimax.without_options(text),
};

#[derive(Debug, PartialEq)]
enum Simple {
    Human,
    Random,
    Greedy,
    Minimax,
}

impl Simple {
    fn without_options(self, text: &SeatText) -> Parsed {
        match text.only_argument()? {
            "" => Ok(Arc::new(self)),
            _ => Err(format!("{} takes no options", text.word)),
        }
    }
}

impl Kind for Simple {
    fn player(&self, _: &Setup) -> Seated {
        match self {
            Self::Human => Err("a person cannot play here".to_owned()),
            Self::Random => Ok(Box::new(Random::new(0))),
            Self::Greedy => Ok(Box::new(Greedy)),
            Self::Minimax => Ok(Box::new(Minimax)),
        }
    }

    fn traits(&self) -> Traits {
        Traits { is_human: *self == Self::Human, ..Traits::default() }
    }
}

/// Any legal move, all equally likely.
struct Random(ChaCha8Rng);

impl Random {
    /// ChaCha gives the same numbers on every platform and in every version of its crate.
    fn new(seed: u64) -> Self {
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
struct Greedy;

impl Player for Greedy {
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        first_best(position, |square| flip_count(position, square))
    }
}

/// The move whose flips exceed by most what the reply can flip.
struct Minimax;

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
fn first_best(position: &Position, score: impl Fn(Square) -> i32) -> Result<Square, Forfeit> {
    position
        .legal_moves()
        .min_by_key(|&square| Reverse(score(square)))
        .ok_or_else(Forfeit::resignation)
}
