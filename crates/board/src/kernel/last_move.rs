//! Counting the flips on the last empty square of the 8x8 frame, without making them.
//!
//! Every other square has a disc, so one side's discs on a line say all there is to say about it.
//! Squares beyond a short diagonal or a small board read as the opponent's: with no own disc
//! behind them they are never outflanked.

use super::frame::{Frame, Rays};
use super::line::{column_to_byte, diagonal_to_byte};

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

/// How many discs the side that holds `own` flips on `square`, the only empty one.
#[inline(always)]
pub fn flip_count(own: u64, square: usize) -> i32 {
    let (row, column) = (square / 8 % 8, square % 8);
    let along = |place: usize, line: u8| i32::from(FLIPS[place][usize::from(line)]);
    along(column, (own >> (8 * row)) as u8)
        + along(row, column_to_byte(own, column))
        + along(column, diagonal_to_byte(own & DIAGONALS[0][square % 64]))
        + along(column, diagonal_to_byte(own & DIAGONALS[1][square % 64]))
}
