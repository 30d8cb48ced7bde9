//! The bytes under which a book keeps a position, whichever way it is turned and whoever is to move.

use outflank_board::{Color, Move, Position, Size, Symmetry};
use smallvec::SmallVec;

/// The mover's bitboard and then the opponent's, most significant byte first.
pub type Key = SmallVec<[u8; 32]>;

pub fn key_bytes(size: Size) -> usize {
    2 * size.area().div_ceil(8)
}

/// The least key among the images of `position`, and the symmetry that leads to that image.
/// On 8x8 it is the image that Edax keeps.
pub fn key(position: &Position) -> (Key, Symmetry) {
    let (turn, half) = (position.turn(), key_bytes(position.size()) / 2);
    let image = |symmetry| {
        let turned = position.transformed(symmetry);
        let sides = [turn, turn.opponent()].map(|color| turned.discs(color).bitboard());
        (sides, symmetry)
    };
    let images = Symmetry::ALL.into_iter().map(image);
    let (sides, symmetry) = images.min_by_key(|&(sides, _)| sides).expect("there are eight");
    let byte = |words: [u64; 7], at: usize| words[at / 8].to_le_bytes()[at % 8];
    let bytes = sides.into_iter().flat_map(|words| (0..half).rev().map(move |at| byte(words, at)));
    (bytes.collect(), symmetry)
}

/// The position of a key, with Black to move. A damaged key has none.
pub fn position(size: Size, key: &[u8]) -> Option<Position> {
    let (own, other) = key.split_at(key.len() / 2);
    let [own, other] = [own, other].map(|bytes| {
        let mut words = [0; 7];
        for (at, &byte) in bytes.iter().rev().enumerate() {
            words[at / 8] |= u64::from(byte) << (at % 8 * 8);
        }
        words
    });
    Position::from_bitboards(size, Color::Black, &own, &other)
}

/// `position`, or the one after its forced pass. A book keeps no position without a move.
pub fn after_pass(position: &Position) -> Position {
    position.play(Move::Pass).unwrap_or(*position)
}
