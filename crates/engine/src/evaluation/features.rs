//! From a board to its pattern indices, which are updated incrementally.

use std::sync::OnceLock;

use outflank_board::Size;
use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::{Frame, MAX_WORDS};
use outflank_kernel::network::{Indices, LANES, LINEAR_FEATURES};

use super::architecture::{Architecture, Format};
use super::counts::{BINS, Counts, binned_moves, by_quadrant, few_moves, linear, share};
use super::family::{Family, PHASES, phase};
use super::pattern::DISC_PATTERNS;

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
    /// On a large board, the mover's stable discs on the edges less the opponent's.
    stable_edge_lead: i32,
}

impl<const W: usize> PatternBoard<W> {
    #[inline(always)]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self {
            own: self.other,
            other: self.own,
            board: self.board.passed(),
            stable_edge_lead: -self.stable_edge_lead,
        }
    }
}

/// What turns boards of one size into features.
#[derive(Clone, Copy)]
pub struct Features<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    layout: &'static Layout,
    /// The ring inside the edges.
    second_ring: Bits<W>,
    /// The squares of the patterns that read moves.
    move_squares: Bits<W>,
    format: Format,
}

struct Layout {
    /// For each square of the frame, the value of its place in each lane, or zero.
    places: Box<[Indices; 512]>,
    /// In the one-word frame, the sum of `places` for each row of the frame and each set of its
    /// squares. Eight look-ups are quicker than a loop over the moves, whose end is mispredicted.
    row_sums: Box<[[MoveLanes; 256]; 8]>,
    rank: u16,
    /// Clockwise from the top left.
    corners: [usize; 4],
    move_squares: Bits<MAX_WORDS>,
    /// The head for each number of empty squares.
    heads: [u8; 512],
}

impl Layout {
    fn new(size: Size, format: Format, stride: usize) -> Self {
        let patterns = Architecture { family: Family::of(size), format }.all_patterns();
        let (side, mut places) = (size.side(), Box::new([Indices::ZERO; 512]));
        let mut move_squares = Bits::NONE;
        for lane in 0..LANES {
            let pattern = patterns[lane / 4];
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
            corners: [0, 1, stride + 1, stride].map(|step| step * (side - 1)),
            heads: std::array::from_fn(head),
        }
    }
}

impl<'a, const W: usize, C: Cpu> Features<'a, W, C> {
    pub fn new(geometry: &'a Geometry<W, C>, format: Format) -> Self {
        static LAYOUTS: [[OnceLock<Layout>; 3]; 11] =
            [const { [const { OnceLock::new() }; 3] }; 11];
        let size = geometry.size;
        let layout = LAYOUTS[size.side() / 2][format as usize - 1]
            .get_or_init(|| Layout::new(size, format, Frame::<W>::STRIDE));
        Self {
            geometry,
            layout,
            second_ring: geometry.surroundings(geometry.edges) & !geometry.edges,
            move_squares: Bits::from_fn(|at| layout.move_squares.0[at]),
            format,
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
        PatternBoard {
            own: self.sum(board.own),
            other: self.sum(board.other),
            board,
            stable_edge_lead: self.stable_edge_lead(board),
        }
    }

    #[inline(always)]
    fn stable_edge_lead(&self, board: Board<W>) -> i32 {
        if W == 1 { 0 } else { board.lead_among(self.geometry.stable_edges(board)) }
    }

    /// The board that the opponent sees after a move on `square` that turns `flips`.
    #[inline(always)]
    pub fn after(&self, node: &PatternBoard<W>, square: usize, flips: Bits<W>) -> PatternBoard<W> {
        let (turned, board) = (self.sum(flips), node.board.after(square, flips));
        PatternBoard {
            own: node.other.with(&turned, u16::wrapping_sub),
            other: node.own.plus(&turned).plus(&self.layout.places[square % 512]),
            board,
            // Only a move on an edge changes one.
            stable_edge_lead: match W == 1 || self.geometry.edges.has(square) {
                true => self.stable_edge_lead(board),
                false => -node.stable_edge_lead,
            },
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

    /// Each lane's index, and the [`linear`] features, of which small boards have none. `moves` are
    /// those of the side to move, and `opponent_moves` those that the opponent would have.
    #[inline(always)]
    pub fn inputs(
        &self,
        node: &PatternBoard<W>,
        moves: Bits<W>,
        opponent_moves: Bits<W>,
    ) -> (Indices, [i16; LINEAR_FEATURES]) {
        let Indices(mut rows) = node.own.plus(&node.other).plus(&node.other);
        if self.format != Format::One {
            let (own_moves, other_moves) = (self.move_sum(moves), self.move_sum(opponent_moves));
            for (at, row) in rows[FIRST_MOVE_LANE..].iter_mut().enumerate() {
                let discs = node.own.0[FIRST_MOVE_LANE + at]
                    .wrapping_add(node.other.0[FIRST_MOVE_LANE + at]);
                let moves = own_moves.0[at].wrapping_add(other_moves.0[at].wrapping_mul(2));
                *row = row.wrapping_add(discs.wrapping_mul(3)).wrapping_add(moves);
            }
        } else {
            // It lacks those patterns, so they all read one row of zeros, which stays in the cache.
            rows[FIRST_MOVE_LANE..].fill(0);
        }
        let geometry = self.geometry;
        if W == 1 {
            let left = by_quadrant(geometry, geometry.empties(node.board));
            let (own, other) =
                (by_quadrant(geometry, moves), by_quadrant(geometry, opponent_moves));
            for corner in 0..4 {
                rows[44 + corner] = (own[corner] * 17 + other[corner]) * 2 + left[corner] % 2;
            }
            return (Indices(rows), [0; LINEAR_FEATURES]);
        }
        let counts = Counts::new(geometry, node.board, [moves, opponent_moves], self.second_ring);
        let (rank, phase) = (self.layout.rank, self.phase(node.board) as u16);
        for (corner, square) in self.layout.corners.into_iter().enumerate() {
            let takers = 2 * u16::from(moves.has(square)) + u16::from(opponent_moves.has(square));
            let left = counts.empties[corner];
            let (room, stage) = (rank * 16 + left.min(14 + left % 2), rank * PHASES as u16 + phase);
            [rows[32 + corner], rows[36 + corner], rows[40 + corner], rows[44 + corner]] =
                match self.format {
                    Format::One | Format::Two => [
                        few_moves(counts.moves, corner),
                        few_moves(counts.safe_moves, corner) * 4 + takers,
                        room,
                        stage,
                    ],
                    Format::Three => [
                        binned_moves(counts.moves, corner),
                        binned_moves(counts.safe_moves, corner) * 4 + takers,
                        room * BINS as u16 + share(counts.frontier, corner),
                        stage * BINS as u16 + share(counts.discs, corner),
                    ],
                };
        }
        let is_format_three = self.format == Format::Three;
        (
            Indices(rows),
            linear(geometry, node.board, node.stable_edge_lead, &counts, is_format_three),
        )
    }
}
