//! Kernels for the one-word frame that need no instruction to count bits or to find the highest.

use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::line::{DIAGONALS, LEFT_COLUMN, byte_to_column, lines};
use crate::mobility::{FRONTIER_DISC, ISOLATED_REPLY, MobilityWeights, REPLY};
use crate::portable::isolated;

/// By a move's place on a line, and then by a set of the line's squares.
struct LineTables {
    /// For the opponent's discs, the first square on each side that is not among them.
    ends: [[u8; 256]; 8],
    /// For those ends that are the mover's, the squares between them and the move.
    flips: [[u8; 256]; 8],
}

const TABLES: &LineTables = &{
    let mut tables = LineTables { ends: [[0; 256]; 8], flips: [[0; 256]; 8] };
    let mut at = 0;
    while at < 8 * 256 {
        let (place, discs) = (at / 256, at as u8);
        let (above, below) = (0xfe << place, !(0xff << place));
        let (stops_above, stops_below) = (above & !discs, below & !discs);
        let highest = 0x80u8.unbounded_shr(stops_below.leading_zeros());
        tables.ends[place][at % 256] = stops_above & stops_above.wrapping_neg() | highest;
        let up = if discs & above == 0 { 0 } else { above & ((discs & above) - 1) };
        let down = if discs & below == 0 { 0 } else { below & (discs & below).wrapping_neg() << 1 };
        tables.flips[place][at % 256] = up | down;
        at += 1;
    }
    tables
};

/// Kindergarten bitboards: each line through `square` is gathered into a byte, which indexes a table.
#[inline(always)]
pub fn flips(board: Board<1>, square: usize) -> Bits<1> {
    let (row, column) = (square / 8 % 8, square % 8);
    let (own, other) = (lines(board.own.0[0], square), lines(board.other.0[0], square));
    let flipped = |axis: usize, place: usize| {
        TABLES.flips[place][usize::from(TABLES.ends[place][other[axis]]) & own[axis]]
    };
    let [rising, falling] = DIAGONALS[square % 64];
    let straight =
        u64::from(flipped(0, column)) << (8 * row) | byte_to_column(flipped(1, row), column);
    let diagonal = |axis, line| (u64::from(flipped(axis, column)) * LEFT_COLUMN) & line;
    Bits([straight | diagonal(2, rising) | diagonal(3, falling)])
}

/// The number of `squares` in each row, as a byte.
#[inline(always)]
fn by_row(Bits([squares]): Bits<1>) -> u64 {
    let pairs = squares - (squares >> 1 & (0x55 * LEFT_COLUMN));
    let halves = (pairs & (0x33 * LEFT_COLUMN)) + (pairs >> 2 & (0x33 * LEFT_COLUMN));
    (halves + (halves >> 4)) & (0x0f * LEFT_COLUMN)
}

/// [`MobilityWeights::weigh`], with one sum over the rows for all its terms.
#[inline(always)]
pub fn weigh(weights: &MobilityWeights, children: &Children, frontier: Bits<1>) -> [u32; 4] {
    let mut rows = [0; 4];
    for (at, rows) in rows.iter_mut().enumerate() {
        let (board, replies) = children.child(at);
        let Bits([sides]) = replies & weights.sides;
        let sides = (sides & LEFT_COLUMN) + (sides >> weights.last & LEFT_COLUMN);
        let plain = u64::from(REPLY) / 2 * (2 * by_row(replies) + sides);
        *rows = plain
            + ((plain & weights.ends.0[0]) >> 1)
            + u64::from(ISOLATED_REPLY) * by_row(replies & isolated(Bits([children.empties[at]])))
            + u64::from(FRONTIER_DISC) * by_row(board.other & frontier);
    }
    rows.map(|rows| {
        let pairs = (rows & 0x00ff_00ff_00ff_00ff) + (rows >> 8 & 0x00ff_00ff_00ff_00ff);
        (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    })
}
