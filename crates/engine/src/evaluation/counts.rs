//! The features of a large board that are counts of squares. They alone see its middle.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use outflank_kernel::network::LINEAR_FEATURES;

/// The integer that stands for 1 in a linear feature.
pub const LINEAR_ONE: f32 = 1024.0;

/// How many of `squares` lie in each quadrant, clockwise from the top left.
#[inline(always)]
pub fn by_quadrant<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    squares: Bits<W>,
) -> [u16; 4] {
    // The words that each half of any board in the frame can reach.
    let stride = Frame::<W>::STRIDE;
    let (top, bottom) = (0..(stride / 2 * stride).div_ceil(64), (stride / 2 - 2) * stride / 64..W);
    let mut counts = [0; 4];
    for (corner, bit) in [1, 2, 8, 4].into_iter().enumerate() {
        let inside = squares & geometry.quadrants(bit);
        for at in if corner < 2 { top.clone() } else { bottom.clone() } {
            counts[corner] += inside.0[at].count_ones() as u16;
        }
    }
    counts
}

/// One side's moves in each quadrant.
#[derive(Clone, Copy)]
pub struct MoveCounts {
    pub all: [u16; 4],
    /// Those off the ring inside the edges, where a move tends to give an edge away.
    pub safe: [u16; 4],
}

/// How far the side to move is ahead by several measures, scaled so that [`LINEAR_ONE`] means
/// much the same on any large board.
///
/// With dozens of moves, one more is worth less than the noise between two rows of a table.
/// So these go straight into the output, each times one weight.
#[inline(always)]
pub fn linear<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    stable_edge_lead: i32,
    [moves, opponent_moves]: [MoveCounts; 2],
) -> [i16; LINEAR_FEATURES] {
    let (empties, side) = (geometry.empties(board), geometry.size.side() as f32);
    let (own, other) = (board.own.len() as f32, board.other.len() as f32);
    let among = |squares| board.lead_among(squares) as f32 / side;
    // The first few moves matter most.
    let freedom = |[a, b, c, d]: [u16; 4]| 2.0 * (f32::from(a + b + c + d) / side).sqrt();
    let openings = |discs| (geometry.surroundings(discs) & empties).len() as f32 / side;
    let linear = [
        freedom(moves.all) - freedom(opponent_moves.all),
        freedom(moves.safe) - freedom(opponent_moves.safe),
        among(geometry.surroundings(empties)),
        openings(board.other) - openings(board.own),
        (own - other) / side * 4.0 / side,
        stable_edge_lead as f32 / side,
        among(geometry.edges),
        // The danger of being wiped out.
        4.0 / (other + 1.0) - 4.0 / (own + 1.0),
    ];
    let mut scaled = [0; LINEAR_FEATURES];
    scaled.iter_mut().zip(linear).for_each(|(scaled, lead)| *scaled = (lead * LINEAR_ONE) as i16);
    scaled
}
