//! Counting the flips on the last empty square of the one-word frame, without making them.
//!
//! Every other square has a disc, so one side's discs on a line say all there is to say about it,
//! for both sides at once.

use std::sync::OnceLock;

use super::bits::Bits;
use super::frame::{self, Frame, Rays};
use super::line::{column_to_byte, diagonal_to_byte};
use crate::Size;

/// By square, axis and one side's discs on that line: that side's flips in the low byte, and the
/// other's in the high byte.
type Table = [[[u16; 256]; 4]; 64];

/// The two diagonals through each square.
const DIAGONALS: &[[u64; 2]; 64] = &{
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let Rays { up, down } = Frame::<1>::rays(square);
        diagonals[square] = [up[2].0[0] | down[2].0[0], up[3].0[0] | down[3].0[0]];
        square += 1;
    }
    diagonals
};

#[derive(Clone, Copy)]
pub struct LastMove(&'static Table);

impl LastMove {
    /// Of no use on a board too large for the frame.
    pub fn of(size: Size) -> Self {
        static TABLES: [OnceLock<Box<Table>>; 3] = [const { OnceLock::new() }; 3];
        let size = size.min(Size::STANDARD);
        Self(TABLES[size.side() / 2 - 2].get_or_init(|| build(frame::squares(size))))
    }

    /// How many discs each side would flip on `square`: the side with these `lines`, then the other.
    #[inline(always)]
    pub fn flip_counts(
        self,
        square: usize,
        [row, column, rising, falling]: [usize; 4],
    ) -> (i32, i32) {
        let counts = &self.0[square % 64];
        let both = counts[0][row] + counts[1][column] + counts[2][rising] + counts[3][falling];
        (i32::from(both & 0xff), i32::from(both >> 8))
    }
}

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

fn build(squares: Bits<1>) -> Box<Table> {
    let mut table = Box::new([[[0; 256]; 4]; 64]);
    for square in squares {
        for (axis, line) in lines(squares.0[0], square).into_iter().enumerate() {
            let place = if axis == 1 { square / 8 } else { square % 8 };
            for own in (0..256).filter(|own| own & !line == 0) {
                table[square][axis][own] = flips(own, place) | flips(line & !own, place) << 8;
            }
        }
    }
    table
}

/// On a full line, a run reaches as far as the mover's nearest disc.
fn flips(mover: usize, place: usize) -> u16 {
    let (above, below) = (mover >> (place + 1), mover & ((1 << place) - 1));
    let up = if above == 0 { 0 } else { above.trailing_zeros() };
    let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
    (up + down) as u16
}
