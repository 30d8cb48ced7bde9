use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Job, dispatch};
use outflank_board::{Kernels, Move, Position, Size, Square, Symmetry};
use outflank_kernel::network::Row;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use zerocopy::IntoBytes;

use super::architecture::{Architecture, Format};
use super::pattern::Pattern;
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
    let (turn, passed) = (position.turn(), position.with_turn(position.turn().opponent()));
    let digit = |(row, column)| {
        let square = Square::new(row, column).unwrap();
        let may_play = |position: &Position| u16::from(position.legal_moves().contains(square));
        match (position.disc(square), pattern) {
            (None, Pattern::Moves(..)) => may_play(position) + 2 * may_play(&passed),
            (None, _) => 0,
            (Some(color), _) => pattern.base() as u16 - 1 - u16::from(color == turn),
        }
    };
    let digits: Vec<u16> = pattern.squares(position.size().side(), corner).map(digit).collect();
    digits.iter().rev().fold(0, |row, digit| pattern.base() as u16 * row + digit)
}

struct FollowRows(Format, u64);

impl Job for FollowRows {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) {
        let (size, features) = (geometry.size, Features::new(geometry, self.0));
        let patterns = Architecture { family: Family::of(size), format: self.0 }.all_patterns();
        let mut node = features.read(Position::start(size).board());
        for (position, played) in random_game(size, self.1) {
            let board = position.board();
            assert_eq!(node, features.read(board));
            let counts = counts::Counts::new(geometry, board, [Bits::NONE; 2], Bits::NONE);
            let plain = [board.own, board.other, geometry.empties(board)].map(|squares| {
                [1, 2, 8, 4].map(|bit| (squares & geometry.quadrants(bit)).len() as u16)
            });
            assert_eq!([counts.discs[0], counts.discs[1], counts.empties], plain, "{position}");
            let (rows, _) =
                features.inputs(&node, geometry.moves(board), geometry.moves(board.passed()));
            for (lane, row) in rows.0.into_iter().enumerate() {
                match patterns[lane / 4] {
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
        for format in [Format::Two, Format::Three] {
            dispatch(size, Kernels::Fastest, FollowRows(format, seed));
        }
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

fn noise(family: Family, format: Format) -> Network {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let fill = |rows: &mut [Row]| {
        random.fill_bytes(rows.as_mut_bytes());
        Ok::<_, WeightsError>(())
    };
    let mut network = Network::new(Architecture { family, format }, fill).unwrap();
    random.fill_bytes(network.heads.as_mut_bytes());
    network
}

#[test]
fn both_kernels_give_the_same_values_whatever_the_weights() {
    for family in Family::ALL {
        let [bytes, nibbles] = [Format::Two, Format::Three].map(|format| noise(family, format));
        for size in family.sizes() {
            for network in [Weights::network(None, size), &bytes, &nibbles] {
                let [fast, portable] = [Kernels::Fastest, Kernels::Portable]
                    .map(|kernels| dispatch(size, kernels, Values(network)));
                assert_eq!(fast, portable, "{size}");
                assert!(
                    fast.iter()
                        .all(|value| value % 2 == 0 && value.abs() <= size.area() as i32 * DISC)
                );
            }
        }
    }
}

#[test]
fn a_pattern_and_its_mirror_image_share_a_stored_row() {
    let formats = Family::ALL.map(|family| [(family, Format::Two), (family, Format::Three)]);
    for (family, format) in formats.into_iter().flatten() {
        let architecture = Architecture { family, format };
        let (ties, first_rows) = (architecture.ties(), architecture.first_rows());
        let stored_rows = |position: &Position| {
            let patterns = architecture.patterns().iter().zip(first_rows);
            let squares = patterns.filter(|(pattern, _)| !matches!(pattern, Pattern::Count(_)));
            let lanes = squares.flat_map(|pattern| (0..4).map(move |corner| (pattern, corner)));
            let row = |((&pattern, first), corner): ((&Pattern, usize), usize)| {
                ties[first + usize::from(plain_row(position, pattern, corner))].stored_row()
            };
            lanes.map(row).collect::<Vec<_>>()
        };
        for (position, _) in random_game(family.sizes().last().unwrap(), 1) {
            let [mut own, mut mirrored] =
                [position, position.transformed(Symmetry::Transpose)].map(|one| stored_rows(&one));
            // Two patterns of the small boards have no mirror image.
            mirrored.sort_unstable();
            own.retain(|row| mirrored.binary_search(row).is_err());
            assert!(own.len() <= if family == Family::Small { 8 } else { 0 }, "{position}");
        }
    }
}

#[test]
fn a_file_holds_the_whole_network_and_no_damage_passes() {
    [Format::Two, Format::Three].into_iter().for_each(check_file);
}

fn check_file(format: Format) {
    let network = noise(Family::Small, format);
    let bytes = network.encode();
    let read = Network::decode(&bytes).unwrap();
    assert_eq!(
        (read.stored_rows(), read.heads.as_bytes()),
        (network.stored_rows(), network.heads.as_bytes())
    );
    assert_eq!(read.sigmas, network.sigmas);

    for at in (0..40).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        match (at, Network::decode(&changed).err().unwrap()) {
            (..16, WeightsError::Foreign) | (16..20, WeightsError::Format(_)) => {}
            (20.., WeightsError::Damaged) => {}
            (_, error) => panic!("byte {at}: {error}"),
        }
        assert!(Network::decode(&bytes[..at]).is_err());
    }
}
