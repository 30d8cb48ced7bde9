//! The features of a large board that are counts of squares. They alone see its middle.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use outflank_kernel::network::LINEAR_FEATURES;

/// The integer that stands for 1 in a linear feature.
pub const LINEAR_ONE: f32 = 1024.0;

/// A number of moves falls in one of so many bins, and so does a share.
pub const BINS: usize = 16;
/// The first few moves matter most, so the bins grow wider.
const MOVE_BINS: [u8; 29] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11, 11, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14,
    14, 15,
];

/// A count in each quadrant, clockwise from the top left.
pub type Quadrants = [u16; 4];

/// How many of `squares` lie in each quadrant.
#[inline(always)]
pub fn by_quadrant<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    squares: Bits<W>,
) -> Quadrants {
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

/// What is counted by quadrant. A pair has the side to move first.
pub struct Counts {
    pub empties: Quadrants,
    pub discs: [Quadrants; 2],
    /// The discs beside an empty square.
    pub frontier: [Quadrants; 2],
    pub moves: [Quadrants; 2],
    /// The moves off the ring inside the edges, where a move tends to give an edge away.
    pub safe_moves: [Quadrants; 2],
}

impl Counts {
    #[inline(always)]
    pub fn new<const W: usize, C: Cpu>(
        geometry: &Geometry<W, C>,
        board: Board<W>,
        [moves, opponent_moves]: [Bits<W>; 2],
        second_ring: Bits<W>,
    ) -> Self {
        let frontier = geometry.surroundings(geometry.empties(board));
        let (empties, own) =
            (by_quadrant(geometry, geometry.empties(board)), by_quadrant(geometry, board.own));
        let mut other = [geometry.area as u16 / 4; 4];
        for corner in 0..4 {
            other[corner] -= empties[corner] + own[corner];
        }
        Self {
            empties,
            discs: [own, other],
            frontier: [
                by_quadrant(geometry, board.own & frontier),
                by_quadrant(geometry, board.other & frontier),
            ],
            moves: [by_quadrant(geometry, moves), by_quadrant(geometry, opponent_moves)],
            safe_moves: [
                by_quadrant(geometry, moves & !second_ring),
                by_quadrant(geometry, opponent_moves & !second_ring),
            ],
        }
    }
}

/// Both sides' moves in a quadrant as one index. Formats 1 and 2 tell only small counts apart.
#[inline(always)]
pub fn few_moves([own, other]: [Quadrants; 2], corner: usize) -> u16 {
    own[corner].min(7) * 8 + other[corner].min(7)
}

/// The same for format 3.
#[inline(always)]
pub fn binned_moves([own, other]: [Quadrants; 2], corner: usize) -> u16 {
    let bin = |count: u16| u16::from(MOVE_BINS[usize::from(count).min(MOVE_BINS.len() - 1)]);
    bin(own[corner]) * BINS as u16 + bin(other[corner])
}

/// The bin of the mover's share in a quadrant. With nothing to share, it is the middle one.
#[inline(always)]
pub fn share([own, other]: [Quadrants; 2], corner: usize) -> u16 {
    (2 * own[corner] + 1) * (BINS as u16 / 2) / (own[corner] + other[corner] + 1)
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
    counts: &Counts,
    is_format_three: bool,
) -> [i16; LINEAR_FEATURES] {
    let (empties, side) = (geometry.empties(board), geometry.size.side() as f32);
    let total = |[a, b, c, d]: Quadrants| f32::from(a + b + c + d);
    let (own, other) = (total(counts.discs[0]), total(counts.discs[1]));
    // The first few moves matter most.
    let freedom = |moves| 2.0 * (total(moves) / side).sqrt();
    let openings = |discs| (geometry.surroundings(discs) & empties).len() as f32 / side;
    let linear = [
        freedom(counts.moves[0]) - freedom(counts.moves[1]),
        freedom(counts.safe_moves[0]) - freedom(counts.safe_moves[1]),
        (total(counts.frontier[0]) - total(counts.frontier[1])) / side,
        openings(board.other) - openings(board.own),
        (own - other) / side * 4.0 / side,
        stable_edge_lead as f32 / side,
        board.lead_among(geometry.edges) as f32 / side,
        // The danger of being wiped out. The weights of earlier formats were fitted to another measure.
        match is_format_three {
            true => 8.0 * wipe_out_danger(own, other, side),
            false => 4.0 / (other + 1.0) - 4.0 / (own + 1.0),
        },
    ];
    let mut scaled = [0; LINEAR_FEATURES];
    scaled.iter_mut().zip(linear).for_each(|(scaled, lead)| *scaled = (lead * LINEAR_ONE) as i16);
    scaled
}

/// How near a side is to losing its last disc: on 10x10, towards 1 for the `other` side and -1 for one's
/// `own`. A larger board has more ways out, so there it is less.
///
/// It is 0 while each side has a third of a row. Sound play often has fewer discs than half a row, and an
/// evaluation that fears those positions also chases them, which loses games.
#[inline(always)]
pub fn wipe_out_danger(own: f32, other: f32, side: f32) -> f32 {
    /// The danger grows with the lead in discs, up to this. So an opening is left alone.
    const FULL_LEAD: f32 = 16.0;
    let lacking = (1.0 - 3.0 * own.min(other) / (side + 1.0)).max(0.0);
    lacking * ((own - other) / FULL_LEAD).clamp(-1.0, 1.0) * 10.0 / side
}
