//! Counting the flips on the last empty square of the one-word frame, without making them.
//!
//! Every other square has a disc, so one side's discs on a line say all there is to say about it,
//! for both sides at once.

use std::sync::OnceLock;

use outflank_kernel::bits::Bits;
use outflank_kernel::line::lines;

use super::frame;
use crate::Size;

/// By square, axis and one side's discs on that line: that side's flips in the low byte, and the
/// other's in the high byte.
type Table = [[[u16; 256]; 4]; 64];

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
