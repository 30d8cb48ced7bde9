//! From a board to the rows of the table that describe it, kept up to date move by move.

use std::sync::OnceLock;

use outflank_board::Size;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame::Frame;
use outflank_board::kernel::geometry::Geometry;

use super::family::{Family, PHASES, SHAPES, phase};

/// A lane for each shape at each corner: `4 * shape + corner`, clockwise from the top left.
pub const LANES: usize = 4 * SHAPES;

pub const LEADS: usize = 8;
pub const LEAD_ONE: f32 = 1024.0;

/// A number for each lane: three AVX2 registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes(pub [u16; LANES]);

impl Lanes {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn with(mut self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        self.with(other, u16::wrapping_add)
    }
}

/// A board, and each side's discs as a sum of place values in every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<const W: usize> {
    own: Lanes,
    other: Lanes,
    pub board: Board<W>,
}

impl<const W: usize> Node<W> {
    #[inline(always)]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self { own: self.other, other: self.own, board: self.board.passed() }
    }
}

/// What turns boards of one size into features.
#[derive(Clone, Copy)]
pub struct Features<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    layout: &'static Layout,
    /// The ring inside the rim, where a move tends to give an edge away.
    second_ring: Bits<W>,
}

struct Layout {
    /// For each square of the frame, its power of three in each lane, or zero.
    places: Box<[Lanes; 512]>,
    rank: u16,
    /// The head for each number of empty squares.
    heads: [u8; 512],
}

impl Layout {
    fn new(size: Size, stride: usize) -> Self {
        let (side, mut places) = (size.side(), Box::new([Lanes::ZERO; 512]));
        for (number, shape) in Family::of(size).shapes().iter().enumerate() {
            for (digit, (mut row, mut column)) in shape.squares(side).enumerate() {
                for corner in 0..4 {
                    places[row * stride + column].0[4 * number + corner] = 3u16.pow(digit as u32);
                    (row, column) = (column, side - 1 - row);
                }
            }
        }
        let first = Family::rank(size) * PHASES % (Family::of(size).heads() / 2);
        let head = |empties| (2 * (first + phase(size, empties)) + empties % 2) as u8;
        Self { places, rank: Family::rank(size) as u16, heads: std::array::from_fn(head) }
    }
}

impl<'a, const W: usize, C: Cpu> Features<'a, W, C> {
    pub fn new(geometry: &'a Geometry<W, C>) -> Self {
        static LAYOUTS: [OnceLock<Layout>; 11] = [const { OnceLock::new() }; 11];
        let size = geometry.size;
        let layout = LAYOUTS[size.side() / 2].get_or_init(|| Layout::new(size, Frame::<W>::STRIDE));
        Self { geometry, layout, second_ring: geometry.surroundings(geometry.rim) & !geometry.rim }
    }

    #[inline(always)]
    fn sum(&self, squares: Bits<W>) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (at, word) in squares.0.into_iter().enumerate() {
            for bit in Bits([word]) {
                sum = sum.plus(&self.layout.places[(64 * at + bit) % 512]);
            }
        }
        sum
    }

    /// Reads a whole board. [`Self::after`] is much cheaper.
    #[inline(always)]
    pub fn node(&self, board: Board<W>) -> Node<W> {
        Node { own: self.sum(board.own), other: self.sum(board.other), board }
    }

    /// The node that the opponent sees after a move on `square` that turns `flips`.
    #[inline(always)]
    pub fn after(&self, node: &Node<W>, square: usize, flips: Bits<W>) -> Node<W> {
        let turned = self.sum(flips);
        Node {
            own: node.other.with(&turned, u16::wrapping_sub),
            other: node.own.plus(&turned).plus(&self.layout.places[square % 512]),
            board: node.board.after(square, flips),
        }
    }

    /// Which of the network's heads values `board`.
    #[inline(always)]
    pub fn head(&self, board: Board<W>) -> usize {
        self.layout.heads[self.geometry.empties(board).len() as usize % 512].into()
    }

    #[inline(always)]
    pub fn phase(&self, board: Board<W>) -> usize {
        self.head(board) / 2 % PHASES
    }

    /// Each lane's row among those of its shape. `moves` are those of the side to move, and
    /// `threats` those that the opponent would have.
    #[inline(always)]
    pub fn rows(&self, node: &Node<W>, moves: Bits<W>, threats: Bits<W>) -> Lanes {
        let Lanes(mut rows) = node.own.plus(&node.other).plus(&node.other);
        let (geometry, rank) = (self.geometry, self.layout.rank);
        let empties = geometry.empties(node.board);
        for (corner, bit) in [1, 2, 8, 4].into_iter().enumerate() {
            let quadrant = geometry.quadrants(bit);
            let count = |squares: Bits<W>| (squares & quadrant).len() as u16;
            let left = count(empties);
            if W == 1 {
                rows[44 + corner] = (count(moves) * 17 + count(threats)) * 2 + left % 2;
            } else {
                // Only small counts get rows of their own. The rest is left to `leads`.
                let pair = |among| count(moves & among).min(7) * 8 + count(threats & among).min(7);
                let corners =
                    count(moves & geometry.corners) * 2 + count(threats & geometry.corners);
                rows[32 + corner] = pair(quadrant);
                rows[36 + corner] = pair(!self.second_ring) * 4 + corners;
                rows[40 + corner] = rank * 16 + left.min(14 + left % 2);
                rows[44 + corner] = rank * PHASES as u16 + self.phase(node.board) as u16;
            }
        }
        Lanes(rows)
    }

    /// How far the side to move is ahead by several measures, scaled so that [`LEAD_ONE`] means
    /// much the same on any large board. Small boards have none.
    ///
    /// With dozens of moves, one more is worth less than the noise between two rows of a table.
    /// So these go straight into the output, each times one weight.
    #[inline(always)]
    pub fn leads(&self, board: Board<W>, moves: Bits<W>, threats: Bits<W>) -> [i16; LEADS] {
        if W == 1 {
            return [0; LEADS];
        }
        let (geometry, Board { own, other }) = (self.geometry, board);
        let (empties, side) = (geometry.empties(board), geometry.size.side() as f32);
        let count = |squares: Bits<W>| squares.len() as f32;
        let among = |squares| (count(own & squares) - count(other & squares)) / side;
        // The first few moves matter most.
        let freedom = |moves| 2.0 * (count(moves) / side).sqrt();
        let openings = |discs| count(geometry.surroundings(discs) & empties) / side;
        let leads = [
            freedom(moves) - freedom(threats),
            freedom(moves & !self.second_ring) - freedom(threats & !self.second_ring),
            among(geometry.surroundings(empties)),
            openings(other) - openings(own),
            among(geometry.squares) * 4.0 / side,
            among(geometry.stable_edges(board)),
            among(geometry.rim),
            // The danger of being wiped out.
            4.0 / (count(other) + 1.0) - 4.0 / (count(own) + 1.0),
        ];
        let mut scaled = [0; LEADS];
        scaled.iter_mut().zip(leads).for_each(|(scaled, lead)| *scaled = (lead * LEAD_ONE) as i16);
        scaled
    }
}
