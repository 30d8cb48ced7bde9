//! Different games for hardware, which cannot be given an opening: White's first moves are forced.

use std::hash::Hasher;

use fnv::FnvHasher;
use outflank_board::{Game, Square};

/// White's first moves in one game of a match.
///
/// Each forced move is a digit of the game's number, in the base of however many moves there are
/// to choose from. So against a Black that always answers alike, no two games are the same. A
/// resumed match must get the same moves, so this may never change.
pub struct ForcedMoves {
    seed: u64,
    /// What is left of the game's number, and how many games still share its moves.
    number: u64,
    games: u64,
    /// Moves are forced at least until the game has this many.
    shortest: usize,
}

impl ForcedMoves {
    /// For game `number`, from 0, of `games`. With a `shortest` of 0, no move is forced.
    pub const fn new(seed: u64, number: u64, games: u64, shortest: usize) -> Self {
        Self { seed, number, games: if shortest == 0 { 1 } else { games }, shortest }
    }

    /// The move that White, who has one, must play in `game`. None once it is free to choose.
    pub fn next(&mut self, game: &Game) -> Option<Square> {
        let length = game.moves().iter().filter_map(|played| played.square()).count();
        if self.games <= 1 && length >= self.shortest {
            return None;
        }
        // The order is the same for all games that have come this way.
        let (mut moves, so_far) = (quiet_moves(game), game.transcript());
        // The hash hardly carries its last byte into its top bits, which decide the order.
        let multiplier = self.seed.wrapping_mul(2).wrapping_sub(1);
        moves.sort_by_cached_key(|at| {
            let mut hasher = FnvHasher::default();
            hasher.write(format!("{at}{so_far}{}", self.seed).as_bytes());
            hasher.finish().wrapping_mul(multiplier)
        });
        let base = moves.len() as u64;
        let forced = moves[self.number.checked_rem(base)? as usize];
        (self.number, self.games) = (self.number / base, self.games.div_ceil(base));
        Some(forced)
    }
}

/// The legal moves, without those on an edge or an X-square while there are others.
fn quiet_moves(game: &Game) -> Vec<Square> {
    let (legal, last) = (game.position().legal_moves(), game.position().size().side() - 1);
    let rings = |at: &Square| [at.row(), at.column()].map(|line| line.min(last - line));
    let quiet: Vec<Square> =
        legal.clone().filter(|at| !matches!(rings(at), [0, _] | [_, 0] | [1, 1])).collect();
    if quiet.is_empty() { legal.collect() } else { quiet }
}
