//! Lines of the one-word frame as bytes, to index tables with.

use crate::frame::{Frame, Rays};

pub(crate) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The squares of `column`, with the top row in the lowest bit.
#[inline(always)]
pub fn column_to_byte(squares: u64, column: usize) -> u8 {
    // Each bit of the factor lifts one row's square to its place in the top byte.
    ((squares >> column & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The inverse of [`column_to_byte`].
#[inline(always)]
pub fn byte_to_column(byte: u8, column: usize) -> u64 {
    // Copy the byte to each row, keep that row's own bit, and carry it to the row's top bit.
    let diagonal = (u64::from(byte) * LEFT_COLUMN) & 0x8040_2010_0804_0201;
    ((diagonal + 0x7f * LEFT_COLUMN) >> 7 & LEFT_COLUMN) << column
}

/// Squares that each have a column to themselves, with the left column in the lowest bit.
#[inline(always)]
fn diagonal_to_byte(squares: u64) -> u8 {
    (squares.wrapping_mul(LEFT_COLUMN) >> 56) as u8
}

/// The two diagonals through each square.
pub(crate) const DIAGONALS: &[[u64; 2]; 64] = &{
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let Rays { up, down } = Frame::<1>::rays(square);
        diagonals[square] = [up[2].0[0] | down[2].0[0], up[3].0[0] | down[3].0[0]];
        square += 1;
    }
    diagonals
};

/// Each line through `square` as a byte. A column goes by rows, and the others by columns.
#[inline(always)]
pub fn lines(discs: u64, square: usize) -> [usize; 4] {
    let [rising, falling] = DIAGONALS[square % 64];
    let row = (discs >> (square & 56)) as u8;
    let column = column_to_byte(discs, square % 8);
    let (rising, falling) = (diagonal_to_byte(discs & rising), diagonal_to_byte(discs & falling));
    [row.into(), column.into(), rising.into(), falling.into()]
}

/// The row and column of bit `place` of one of [`lines`], if it is in the frame.
pub const fn place_on(square: usize, axis: usize, place: usize) -> Option<(usize, usize)> {
    let (row, column) = (square / 8, square % 8);
    let (row, column) = match axis {
        0 => (row, place),
        1 => (place, column),
        2 => ((row + column).wrapping_sub(place), place),
        _ => ((row + place).wrapping_sub(column), place),
    };
    if row < 8 { Some((row, column)) } else { None }
}
