//! Counting the flips on the last empty square of the 8x8 frame, without making them.
//!
//! Every other square has a disc, so one side's discs on a line say all there is to say about it.
//! Squares beyond a short diagonal or a small board read as the opponent's: with no own disc
//! behind them they are never outflanked.

use super::frame::{Frame, Rays};

/// Flips along a line of eight, by the place played and the mover's discs on the line.
const FLIPS: &[[u8; 256]; 8] = &{
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, own) = (entry / 256, (entry % 256) as u32);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][own as usize] = (up + down) as u8;
        entry += 1;
    }
    table
};

/// The two diagonals through each square.
const DIAGONALS: &[[u64; 64]; 2] = &{
    let mut diagonals = [[0; 64]; 2];
    let mut square = 0;
    while square < 64 {
        let Rays { up, down } = Frame::<1>::rays(square);
        diagonals[0][square] = up[2].0[0] | down[2].0[0];
        diagonals[1][square] = up[3].0[0] | down[3].0[0];
        square += 1;
    }
    diagonals
};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this gathers the left column into the top byte, top row in the lowest bit.
const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// How many discs the side that holds `own` flips on `square`, the only empty one.
#[inline(always)]
pub fn flip_count(own: u64, square: usize) -> i32 {
    let (row, column) = (square / 8 % 8, square % 8);
    let top_byte = |product: u64| (product >> 56) as usize;
    // A diagonal has one square in each column, so adding up the rows loses nothing.
    let diagonal =
        |axis: usize| top_byte((own & DIAGONALS[axis][square % 64]).wrapping_mul(LEFT_COLUMN));
    let in_row = usize::from((own >> (8 * row)) as u8);
    let in_column = top_byte((own >> column & LEFT_COLUMN).wrapping_mul(COLUMN_TO_BYTE));
    let by_column = &FLIPS[column];
    i32::from(by_column[in_row])
        + i32::from(by_column[diagonal(0)])
        + i32::from(by_column[diagonal(1)])
        + i32::from(FLIPS[row][in_column])
}
