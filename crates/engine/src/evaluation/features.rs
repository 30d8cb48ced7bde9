//! From a board to its pattern indices, which are updated incrementally.

use std::sync::OnceLock;

use outflank_board::Size;
use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::{Frame, MAX_WORDS};
use outflank_kernel::network::{Indices, LANES, LINEAR_FEATURES};

use super::family::{Family, PHASES, phase};
use super::pattern::{DISC_PATTERNS, Pattern};

/// The integer that stands for 1 in a linear feature.
pub const LINEAR_ONE: f32 = 1024.0;

/// The lanes from here on belong to the patterns that read moves.
const FIRST_MOVE_LANE: usize = 4 * DISC_PATTERNS;

/// A number for each of those lanes: one AVX2 register.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct MoveLanes([u16; LANES - FIRST_MOVE_LANE]);

impl MoveLanes {
    #[inline(always)]
    fn add(&mut self, lanes: &[u16]) {
        for (sum, lane) in self.0.iter_mut().zip(lanes) {
            *sum = sum.wrapping_add(*lane);
        }
    }
}

/// A board, and each side's discs as its share of every pattern's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternBoard<const W: usize> {
    own: Indices,
    other: Indices,
    pub board: Board<W>,
}

impl<const W: usize> PatternBoard<W> {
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
    /// The ring inside the edges, where a move tends to give an edge away.
    second_ring: Bits<W>,
    /// The squares of the patterns that read moves.
    move_squares: Bits<W>,
    /// Without it, those patterns all read their first row, which stays in the cache.
    pub reads_moves: bool,
}

struct Layout {
    /// For each square of the frame, the value of its place in each lane, or zero.
    places: Box<[Indices; 512]>,
    /// In the one-word frame, the sum of `places` for each row of the frame and each set of its
    /// squares. Eight look-ups are quicker than a loop over the moves, whose end is mispredicted.
    row_sums: Box<[[MoveLanes; 256]; 8]>,
    rank: u16,
    move_squares: Bits<MAX_WORDS>,
    /// The head for each number of empty squares.
    heads: [u8; 512],
}

impl Layout {
    fn new(size: Size, stride: usize) -> Self {
        let (side, mut places) = (size.side(), Box::new([Indices::ZERO; 512]));
        let mut move_squares = Bits::NONE;
        for lane in 0..LANES {
            let pattern = Pattern::all(Family::of(size))[lane / 4];
            for (digit, (row, column)) in pattern.squares(side, lane % 4).enumerate() {
                places[row * stride + column].0[lane] = pattern.base().pow(digit as u32) as u16;
                if lane >= FIRST_MOVE_LANE {
                    move_squares = move_squares.with(row * stride + column);
                }
            }
        }
        let mut row_sums = Box::new([[MoveLanes::default(); 256]; 8]);
        for (at, sum) in row_sums.as_flattened_mut().iter_mut().enumerate() {
            for column in Bits([at as u64 % 256]) {
                sum.add(&places[at / 256 * 8 + column].0[FIRST_MOVE_LANE..]);
            }
        }
        let first = Family::rank(size) * PHASES % (Family::of(size).heads() / 2);
        let head = |empties| (2 * (first + phase(size, empties)) + empties % 2) as u8;
        Self {
            places,
            row_sums,
            move_squares,
            rank: Family::rank(size) as u16,
            heads: std::array::from_fn(head),
        }
    }
}

impl<'a, const W: usize, C: Cpu> Features<'a, W, C> {
    pub fn new(geometry: &'a Geometry<W, C>) -> Self {
        static LAYOUTS: [OnceLock<Layout>; 11] = [const { OnceLock::new() }; 11];
        let size = geometry.size;
        let layout = LAYOUTS[size.side() / 2].get_or_init(|| Layout::new(size, Frame::<W>::STRIDE));
        Self {
            geometry,
            layout,
            second_ring: geometry.surroundings(geometry.edges) & !geometry.edges,
            move_squares: Bits::from_fn(|at| layout.move_squares.0[at]),
            reads_moves: true,
        }
    }

    #[inline(always)]
    fn sum(&self, squares: Bits<W>) -> Indices {
        let mut sum = Indices::ZERO;
        for (at, word) in squares.0.into_iter().enumerate() {
            for bit in Bits([word]) {
                sum = sum.plus(&self.layout.places[(64 * at + bit) % 512]);
            }
        }
        sum
    }

    #[inline(always)]
    fn move_sum(&self, moves: Bits<W>) -> MoveLanes {
        let mut sum = MoveLanes::default();
        if W == 1 {
            for (sums, row) in self.layout.row_sums.iter().zip(moves.0[0].to_le_bytes()) {
                sum.add(&sums[usize::from(row)].0);
            }
        } else {
            for square in moves & self.move_squares {
                sum.add(&self.layout.places[square % 512].0[FIRST_MOVE_LANE..]);
            }
        }
        sum
    }

    /// Reads a whole board. [`Self::after`] is much cheaper.
    #[inline(always)]
    pub fn read(&self, board: Board<W>) -> PatternBoard<W> {
        PatternBoard { own: self.sum(board.own), other: self.sum(board.other), board }
    }

    /// The board that the opponent sees after a move on `square` that turns `flips`.
    #[inline(always)]
    pub fn after(&self, node: &PatternBoard<W>, square: usize, flips: Bits<W>) -> PatternBoard<W> {
        let turned = self.sum(flips);
        PatternBoard {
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

    /// Each lane's index. `moves` are those of the side to move, and
    /// `opponent_moves` those that the opponent would have.
    #[inline(always)]
    pub fn indices(
        &self,
        node: &PatternBoard<W>,
        moves: Bits<W>,
        opponent_moves: Bits<W>,
    ) -> Indices {
        let Indices(mut rows) = node.own.plus(&node.other).plus(&node.other);
        if self.reads_moves {
            let (own_moves, other_moves) = (self.move_sum(moves), self.move_sum(opponent_moves));
            for (at, row) in rows[FIRST_MOVE_LANE..].iter_mut().enumerate() {
                let discs = node.own.0[FIRST_MOVE_LANE + at]
                    .wrapping_add(node.other.0[FIRST_MOVE_LANE + at]);
                let moves = own_moves.0[at].wrapping_add(other_moves.0[at].wrapping_mul(2));
                *row = row.wrapping_add(discs.wrapping_mul(3)).wrapping_add(moves);
            }
        } else {
            rows[FIRST_MOVE_LANE..].fill(0);
        }
        let (geometry, rank) = (self.geometry, self.layout.rank);
        let empties = geometry.empties(node.board);
        for (corner, bit) in [1, 2, 8, 4].into_iter().enumerate() {
            let quadrant = geometry.quadrants(bit);
            let count = |squares: Bits<W>| (squares & quadrant).len() as u16;
            let left = count(empties);
            if W == 1 {
                rows[44 + corner] = (count(moves) * 17 + count(opponent_moves)) * 2 + left % 2;
            } else {
                // Only small counts get rows of their own. The rest is left to `linear`.
                let pair =
                    |among| count(moves & among).min(7) * 8 + count(opponent_moves & among).min(7);
                let corners =
                    count(moves & geometry.corners) * 2 + count(opponent_moves & geometry.corners);
                rows[32 + corner] = pair(quadrant);
                rows[36 + corner] = pair(!self.second_ring) * 4 + corners;
                rows[40 + corner] = rank * 16 + left.min(14 + left % 2);
                rows[44 + corner] = rank * PHASES as u16 + self.phase(node.board) as u16;
            }
        }
        Indices(rows)
    }

    /// How far the side to move is ahead by several measures, scaled so that [`LINEAR_ONE`] means
    /// much the same on any large board. Small boards have none.
    ///
    /// With dozens of moves, one more is worth less than the noise between two rows of a table.
    /// So these go straight into the output, each times one weight.
    #[inline(always)]
    pub fn linear(
        &self,
        board: Board<W>,
        moves: Bits<W>,
        opponent_moves: Bits<W>,
    ) -> [i16; LINEAR_FEATURES] {
        if W == 1 {
            return [0; LINEAR_FEATURES];
        }
        let (geometry, Board { own, other }) = (self.geometry, board);
        let (empties, side) = (geometry.empties(board), geometry.size.side() as f32);
        let count = |squares: Bits<W>| squares.len() as f32;
        let among = |squares| (count(own & squares) - count(other & squares)) / side;
        // The first few moves matter most.
        let freedom = |moves| 2.0 * (count(moves) / side).sqrt();
        let openings = |discs| count(geometry.surroundings(discs) & empties) / side;
        let linear = [
            freedom(moves) - freedom(opponent_moves),
            freedom(moves & !self.second_ring) - freedom(opponent_moves & !self.second_ring),
            among(geometry.surroundings(empties)),
            openings(other) - openings(own),
            among(geometry.squares) * 4.0 / side,
            among(geometry.stable_edges(board)),
            among(geometry.edges),
            // The danger of being wiped out.
            4.0 / (count(other) + 1.0) - 4.0 / (count(own) + 1.0),
        ];
        let mut scaled = [0; LINEAR_FEATURES];
        scaled
            .iter_mut()
            .zip(linear)
            .for_each(|(scaled, lead)| *scaled = (lead * LINEAR_ONE) as i16);
        scaled
    }
}
