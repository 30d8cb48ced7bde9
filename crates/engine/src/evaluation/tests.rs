use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Job, dispatch};
use outflank_board::{Kernels, Move, Position, Size, Square};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use zerocopy::IntoBytes;

use super::family::Pattern;
use super::*;
use crate::{Weights, WeightsError};

/// Every position of a random game, with the move played from it.
pub fn random_game(size: Size, seed: u64) -> Vec<(Position, Move)> {
    let (mut random, mut position) = (ChaCha8Rng::seed_from_u64(seed), Position::start(size));
    let mut game = Vec::new();
    while !position.is_over() {
        let played = position.legal_moves().choose(&mut random).map_or(Move::Pass, Move::Place);
        game.push((position, played));
        position = position.play(played).unwrap();
    }
    game
}

/// Reads a pattern square by square.
fn plain_row(position: &Position, pattern: Pattern, corner: usize) -> u16 {
    let side = position.size().side();
    let digit = |(mut row, mut column)| {
        for _ in 0..corner {
            (row, column) = (column, side - 1 - row);
        }
        let disc = position.disc(Square::new(row, column).unwrap());
        disc.map_or(0, |color| if color == position.turn() { 1 } else { 2 })
    };
    let digits: Vec<u16> = pattern.squares(side).map(digit).collect();
    digits.iter().rev().fold(0, |row, digit| 3 * row + digit)
}

struct FollowRows(u64);

impl Job for FollowRows {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        let (size, features) = (geometry.size, Features::new(geometry));
        let mut node = features.read(Position::start(size).board());
        for (position, played) in random_game(size, self.0) {
            let board = position.board();
            assert_eq!(node, features.read(board));
            let rows =
                features.indices(&node, geometry.moves(board), geometry.moves(board.passed()));
            for (lane, row) in rows.0.into_iter().enumerate() {
                match Family::of(size).patterns()[lane / 4] {
                    Pattern::Count(values) => assert!(usize::from(row) < values, "{position}"),
                    pattern => {
                        assert_eq!(row, plain_row(&position, pattern, lane % 4), "{position}")
                    }
                }
            }
            let square = played.square().map(|square| frame::index(size, square));
            node = square
                .map_or(node.passed(), |at| features.after(&node, at, geometry.flips(board, at)));
        }
    }
}

#[test]
fn rows_kept_move_by_move_are_those_read_square_by_square() {
    for (size, seed) in Size::all().flat_map(|size| (0..3).map(move |seed| (size, seed))) {
        dispatch(size, Kernels::Fastest, FollowRows(seed));
    }
}

struct Values<'a>(&'a Network);

impl Job for Values<'_> {
    type Output = Vec<i32>;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Vec<i32> {
        let evaluator = Evaluator::new(geometry, self.0);
        let game = (0..4).flat_map(|seed| random_game(geometry.size, seed));
        game.map(|(position, _)| evaluator.value(&evaluator.features.read(position.board())))
            .collect()
    }
}

fn noise(family: Family) -> Network {
    let (mut network, mut random) = (Network::blank(family).unwrap(), ChaCha8Rng::seed_from_u64(1));
    random.fill_bytes(network.table_mut());
    random.fill_bytes(network.heads.as_mut_bytes());
    network
}

#[test]
fn both_kernels_give_the_same_values_whatever_the_weights() {
    for family in Family::ALL {
        let noise = noise(family);
        for size in family.sizes() {
            for network in [Weights::network(None, size), &noise] {
                let [fast, portable] = [Kernels::Fastest, Kernels::Portable]
                    .map(|kernels| dispatch(size, kernels, Values(network)));
                assert_eq!(fast, portable, "{size}");
                assert!(
                    fast.iter()
                        .all(|value| value % 2 == 0 && value.abs() < size.area() as i32 * DISC)
                );
            }
        }
    }
}

#[test]
fn a_file_holds_the_whole_network_and_no_damage_passes() {
    let network = noise(Family::Small);
    let bytes = network.encode();
    let read = Network::decode(&bytes).unwrap();
    assert_eq!((read.table(), read.heads.as_bytes()), (network.table(), network.heads.as_bytes()));
    assert_eq!(read.sigmas, network.sigmas);

    for at in (0..40).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[at] ^= 2;
        match (at, Network::decode(&changed).err().unwrap()) {
            (..16, WeightsError::Foreign) | (16..20, WeightsError::Format(_)) => {}
            (20.., WeightsError::Damaged) => {}
            (_, error) => panic!("byte {at}: {error}"),
        }
        assert!(Network::decode(&bytes[..at]).is_err());
    }
}
