//! Different games for a Black that cannot be given an opening: White's first moves are dealt.

use std::time::Duration;

use outflank_arena::{Forfeit, Player, TimeLimits, Turn};
use outflank_board::{Game, Square};

use crate::event::hash;

/// White, with its first moves made for it.
///
/// Each dealt move is a digit of the game's number, in the base of however many moves there are
/// to choose from. So against a Black that always answers alike, no two games are the same. A
/// resumed match must get the same moves, so this may never change.
pub struct Dealt<'a> {
    white: &'a mut dyn Player,
    seed: u64,
    /// What is left of the game's number, and how many games still share its moves.
    number: u64,
    games: u64,
    /// Dealing goes on at least until the game has this many moves.
    shortest: usize,
    /// The length of the game when the last move had been dealt.
    pub opening: usize,
}

impl<'a> Dealt<'a> {
    /// For game `number`, from 0, of `games`. With a `shortest` of 0, nothing is dealt.
    pub fn new(
        white: &'a mut dyn Player,
        seed: u64,
        [number, games]: [u64; 2],
        shortest: usize,
    ) -> Self {
        let games = if shortest == 0 { 1 } else { games };
        Self { white, seed, number, games, shortest, opening: 0 }
    }
}

/// The legal moves, without those on the rim or diagonally next to a corner while there are others.
fn modest_moves(game: &Game) -> Vec<Square> {
    let (legal, last) = (game.position().legal_moves(), game.position().size().side() - 1);
    let rings = |at: &Square| [at.row(), at.column()].map(|line| line.min(last - line));
    let modest: Vec<Square> =
        legal.clone().filter(|at| !matches!(rings(at), [0, _] | [_, 0] | [1, 1])).collect();
    if modest.is_empty() { legal.collect() } else { modest }
}

impl Player for Dealt<'_> {
    fn new_game(&mut self, game: &Game, limits: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        self.white.new_game(game, limits, seed)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let length = turn.game.moves().iter().filter_map(|played| played.square()).count();
        if self.games <= 1 && length >= self.shortest {
            return self.white.choose(turn);
        }
        // The order is the same for all games that have come this way.
        let (mut moves, so_far) = (modest_moves(turn.game), turn.game.transcript());
        // The hash hardly carries its last byte into its top bits, which decide the order.
        let stir = self.seed.wrapping_mul(2).wrapping_sub(1);
        moves.sort_by_cached_key(|at| {
            hash(format!("{at}{so_far}{}", self.seed).into_bytes()).wrapping_mul(stir)
        });
        let base = moves.len() as u64;
        let dealt = moves[(self.number % base) as usize];
        (self.number, self.games) = (self.number / base, self.games.div_ceil(base));
        self.opening = length + 1;
        Ok(dealt)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.white.end_game()
    }
}
