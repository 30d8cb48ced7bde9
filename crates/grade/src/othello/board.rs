//! The assignment's board, and games on it that meet every rule.

use std::collections::BTreeSet;

use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::play::outcome::Outcome;

pub const SIDES: [u8; 2] = [BLACK, WHITE];
/// A draw without a pass comes up about once in 30 games of 4x4.
const GAMES_SEARCHED: usize = 400;

pub const fn opponent(player: u8) -> u8 {
    BLACK + WHITE - player
}

/// One byte a square, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub Vec<u8>);

impl Board {
    pub fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    pub fn flips(&self, square: usize, player: u8) -> usize {
        check_move(&self.0, self.size(), square / self.size(), square % self.size(), player)
    }

    pub fn moves(&self, player: u8) -> Vec<usize> {
        (0..self.0.len()).filter(|&square| self.flips(square, player) > 0).collect()
    }

    pub fn after(&self, square: usize, player: u8) -> Self {
        let mut squares = self.0.clone();
        squares[square] = player;
        flip_pieces(&mut squares, self.size(), square / self.size(), square % self.size());
        Self(squares)
    }

    /// Who moves after `player`. None if the game is over.
    pub fn next(&self, player: u8) -> Option<u8> {
        [opponent(player), player].into_iter().find(|&side| !self.moves(side).is_empty())
    }

    pub fn counts(&self) -> [usize; 2] {
        SIDES.map(|side| self.0.iter().filter(|&&disc| disc == side).count())
    }

    pub fn is_full(&self) -> bool {
        !self.0.contains(&EMPTY)
    }

    pub fn outcome(&self) -> Outcome {
        let [black, white] = self.counts();
        if black == white { Outcome::Draw } else { Outcome::Won(usize::from(white > black)) }
    }

    /// Such as `row A, column C`.
    pub fn name(&self, square: usize) -> String {
        let letter = |index: usize| char::from(b'A' + index as u8);
        format!("row {}, column {}", letter(square / self.size()), letter(square % self.size()))
    }

    /// The moves of a seeded random game, and what it has to show.
    pub fn random_game(&self, first: u8, seed: u64) -> (Vec<usize>, Vec<String>) {
        let (mut board, mut player, mut random) =
            (self.clone(), first, ChaCha8Rng::seed_from_u64(seed));
        let (mut moves, mut passes) = (Vec::new(), Vec::new());
        while let Some(&square) = board.moves(player).choose(&mut random) {
            moves.push(square);
            board = board.after(square, player);
            let Some(next) = board.next(player) else { break };
            passes.extend((next == player).then_some(player));
            player = next;
        }
        let ending = format!(
            "{:?}, full {}, with a pass {}",
            board.outcome(),
            board.is_full(),
            !passes.is_empty()
        );
        (
            moves,
            vec![ending, format!("{} passes, the first {:?}", passes.len().min(2), passes.first())],
        )
    }

    /// A few games with every outcome, on a full board and not, with passes by either side and
    /// without. So a program that is wrong about passes can still show that it counts right.
    pub fn varied_games(&self, first: u8) -> Vec<Vec<usize>> {
        let mut seen = BTreeSet::new();
        let games = (0..GAMES_SEARCHED as u64).map(|seed| self.random_game(first, seed));
        let novel = games.filter(|(_, features)| {
            features.iter().filter(|feature| seen.insert((*feature).clone())).count() > 0
        });
        novel.map(|(moves, _)| moves).collect()
    }

    /// Moves that head for the last row and column, whose letters only a large board has.
    pub fn race_to_the_corner(&self, mut player: u8) -> Vec<usize> {
        let (mut board, size, mut moves) = (self.clone(), self.size(), Vec::new());
        while let Some(square) = board
            .moves(player)
            .into_iter()
            .max_by_key(|square| square / size + square % size)
            .filter(|_| moves.len() < 3 * size)
        {
            moves.push(square);
            board = board.after(square, player);
            player = board.next(player).unwrap_or(player);
        }
        moves
    }
}
