//! Seeded positions, and the square-by-square rules to check them against.

use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
use outflank_board::{Color, Position, Size, Square};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Discs strewn at every density and balance, so that long runs, full lines and crowded edges
/// all turn up.
pub fn positions() -> impl Strategy<Value = Position> {
    let size = proptest::sample::select(Size::all().collect::<Vec<_>>());
    let empty = prop_oneof![0..10u8, 0..100u8];
    let draws = proptest::collection::vec((0..100u8, 0..100u8), 400);
    (size, empty, 0..=100u8, any::<bool>(), draws).prop_map(|(size, empty, black, turn, draws)| {
        let color = |is_black| if is_black { Color::Black } else { Color::White };
        Position::from_fn(size, color(turn), |square| {
            let (filled, shade) = draws[square.row() * 20 + square.column()];
            (filled >= empty).then(|| color(shade < black))
        })
    })
}

fn byte(disc: Option<Color>) -> u8 {
    match disc {
        Some(Color::Black) => BLACK,
        Some(Color::White) => WHITE,
        None => EMPTY,
    }
}

/// Each legal move with the discs that it flips, both in row order.
pub fn slow_moves(position: &Position) -> Vec<(Square, Vec<Square>)> {
    let size = position.size();
    let (side, player) = (size.side(), byte(Some(position.turn())));
    let before: Vec<u8> = size.squares().map(|square| byte(position.disc(square))).collect();
    let mut moves = Vec::new();
    for square in size.squares() {
        let count = check_move(&before, side, square.row(), square.column(), player);
        if count > 0 {
            let mut after = before.clone();
            after[square.row() * side + square.column()] = player;
            assert_eq!(flip_pieces(&mut after, side, square.row(), square.column()), count);
            let changed = size.squares().zip(before.iter().zip(&after));
            let flips = changed.filter(|&(at, (old, new))| at != square && old != new);
            moves.push((square, flips.map(|(at, _)| at).collect()));
        }
    }
    moves
}
