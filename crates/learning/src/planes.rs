//! Positions as arrays: a plane of ones for the discs of the side to move, then one for the other's.

use outflank_board::{Color, Position, Size, Squares};

/// Each byte's bits, the lowest first, as eight bytes.
const SPREAD: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    table
};

/// Writes a byte for each square, row by row.
#[inline]
pub fn write_squares(squares: Squares, plane: &mut [u8]) {
    write_bits(&squares.bitboard(), plane);
}

/// Writes a byte for each bit, until `plane` is full.
#[inline]
pub fn write_bits(words: &[u64], plane: &mut [u8]) {
    let spread = |word: u64| word.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
    let (whole, rest) = plane.as_chunks_mut::<64>();
    for (chunk, &word) in whole.iter_mut().zip(words) {
        chunk.copy_from_slice(spread(word).as_flattened());
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&spread(words[whole.len()]).as_flattened()[..rest.len()]);
    }
}

#[inline]
pub fn write(position: &Position, planes: &mut [u8]) {
    let (own, other) = planes.split_at_mut(position.size().area());
    write_squares(position.discs(position.turn()), own);
    write_squares(position.discs(position.turn().opponent()), other);
}

/// The position, with Black to move. The error is the cause, in words.
pub fn read(size: Size, planes: &[u8]) -> Result<Position, &'static str> {
    if planes.iter().any(|&byte| byte > 1) {
        return Err("it has a number other than 0 and 1");
    }
    let (own, other) = planes.split_at(size.area());
    let [own, other] = [own, other].map(|plane| {
        let mut words = [0; 7];
        for (at, &byte) in plane.iter().enumerate() {
            words[at / 64] |= u64::from(byte) << (at % 64);
        }
        words
    });
    Position::from_bitboards(size, Color::Black, &own, &other).ok_or("a square has two discs")
}
