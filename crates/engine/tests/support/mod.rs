//! Seeded positions, and the slow and obvious searches that the engine is held to.

// Each test file uses its own part of this.
#![allow(dead_code)]

use std::collections::HashMap;

use outflank_board::{Color, Kernels, Move, Position, Size};
use outflank_engine::{Engine, Settings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn engine(threads: usize, hash_megabytes: usize, kernels: Kernels) -> Engine {
    let mut settings = Settings::default();
    (settings.threads, settings.hash_megabytes, settings.kernels) =
        (threads, hash_megabytes, kernels);
    Engine::new(settings).unwrap()
}

pub fn plain_engine() -> Engine {
    engine(1, 16, Kernels::Fastest)
}

pub fn options(position: &Position) -> Vec<Move> {
    let places = position.legal_moves().map(Move::Place);
    places.chain(position.must_pass().then_some(Move::Pass)).collect()
}

/// Every move of every position, with no pruning. `seen` only saves repeating a position.
pub fn minimax(position: &Position, seen: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&score) = seen.get(position) {
        return score;
    }
    let scores =
        options(position).into_iter().map(|at| -minimax(&position.play(at).unwrap(), seen));
    let score = scores.max().unwrap_or_else(|| position.margin(position.turn()));
    seen.insert(*position, score);
    score
}

/// Textbook alpha-beta, with the moves that leave the fewest replies first.
pub fn alpha_beta(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    let mut children: Vec<_> =
        options(position).into_iter().map(|played| position.play(played).unwrap()).collect();
    if children.is_empty() {
        return position.margin(position.turn());
    }
    children.sort_by_cached_key(|child| child.legal_moves().len());
    for child in &children {
        alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// A random game, stopped when `empties` squares are left.
pub fn endgames(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    let size = proptest::sample::select(Size::all().collect::<Vec<_>>());
    let picks = proptest::collection::vec(any::<u16>(), 800).no_shrink();
    (size, empties, picks).prop_map(|(size, empties, picks)| {
        let mut position = Position::start(size);
        for pick in picks {
            let options = options(&position);
            if position.empties().len() <= empties || options.is_empty() {
                break;
            }
            position = position.play(options[usize::from(pick) % options.len()]).unwrap();
        }
        position
    })
}

/// The same, with the discs repainted lopsidedly: rich in passes, wipe-outs and stable discs.
pub fn lopsided(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    let shades = proptest::collection::vec(0..20u8, 400).no_shrink();
    (endgames(empties), 0..=20u8, shades).prop_map(|(position, black, shades)| {
        Position::from_fn(position.size(), position.turn(), |at| {
            let is_black = shades[at.row() * 20 + at.column()] < black;
            position.disc(at).map(|_| if is_black { Color::Black } else { Color::White })
        })
    })
}
