//! The patterns that a network sees. They are part of the format of its file.

use outflank_kernel::network::PATTERNS;

use super::counts::BINS;
use super::family::PHASES;

/// The first patterns of each family read discs or counts, and the rest read moves too.
pub const DISC_PATTERNS: usize = 12;

/// What picks a row of the network's table. Squares are named for the top left corner, and turned
/// to each of the others. An index has 16 bits, so it holds ten digits in base three, or six in
/// base six.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// Each square is a digit in base three: empty, the mover's or the opponent's.
    Discs(Anchor, &'static str),
    /// Each square is a digit in base six. An empty one is 0, plus 1 if the mover may play there
    /// and 2 if the opponent may. The mover's disc is 4, and the opponent's 5.
    Moves(Anchor, &'static str),
    /// Not squares but a count in the corner's quadrant, with this many values.
    Count(usize),
}

#[derive(Clone, Copy)]
pub enum Anchor {
    /// Fixed to the corner. Squares beyond a small board are left out.
    Corner,
    /// Named as on 8x8, and slid to the middle of a longer edge.
    Middle,
}

use Anchor::{Corner, Middle};
use Pattern::{Count, Discs, Moves};

pub(super) const SMALL: [Pattern; PATTERNS] = [
    Discs(Corner, "a1 b1 c1 d1 e1 f1 b2 e2"),
    Discs(Corner, "a1 b1 c1 a2 b2 c2 a3 b3"),
    Discs(Corner, "a2 b2 c2 d2 e2 f2"),
    Discs(Corner, "a3 b3 c3 d3 e3 f3"),
    Discs(Corner, "a1 b2 c3 d4 e5 f6"),
    Discs(Corner, "b1 c2 d3 e4 f5"),
    Discs(Corner, "c1 d2 e3 f4 d1 e2 f3"),
    Discs(Corner, "b1 c1 d1 e1 b2 c2 d2 e2"),
    Discs(Corner, "b2 c2 d2 b3 c3 d3 b4 c4"),
    Discs(Corner, "a1 b1 c1 d1 a2 b2 c2"),
    Discs(Corner, "a1 a2 a3 a4 b1 b2 b3"),
    Count(17 * 17 * 2),
    Moves(Corner, "a1 b1 c1 a2 b2 a3"),
    Moves(Corner, "b1 c1 d1 e1"),
    Moves(Corner, "b2 c2 d2 e2"),
    Moves(Corner, "c1 d1 c2 d2"),
];

pub(super) const STANDARD: [Pattern; PATTERNS] = [
    Discs(Corner, "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2"),
    Discs(Corner, "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    Discs(Corner, "a2 b2 c2 d2 e2 f2 g2 h2"),
    Discs(Corner, "a3 b3 c3 d3 e3 f3 g3 h3"),
    Discs(Corner, "a4 b4 c4 d4 e4 f4 g4 h4"),
    Discs(Corner, "a1 b2 c3 d4 e5 f6 g7 h8"),
    Discs(Corner, "b1 c2 d3 e4 f5 g6 h7"),
    Discs(Corner, "c1 d2 e3 f4 g5 h6"),
    Discs(Corner, "e1 d2 c3 b4 a5 d1 c2 b3 a4"),
    Discs(Corner, "c1 d1 e1 f1 c2 d2 e2 f2"),
    Discs(Corner, "b2 c2 d2 b3 c3 d3 b4 c4 d4"),
    Count(17 * 17 * 2),
    Moves(Corner, "a1 b1 c1 a2 b2 a3"),
    Moves(Corner, "b1 c1 d1 e1 f1 g1"),
    Moves(Corner, "b2 c2 d2 e2 f2 g2"),
    Moves(Corner, "b3 c3 d3 e3 f3 g3"),
];

/// Two rectangles at the corner tell more than the third and fourth rows, whose squares the others see too.
pub(super) const STANDARD_PACKED: [Pattern; PATTERNS] = {
    let mut patterns = STANDARD;
    patterns[3] = Discs(Corner, "a1 b1 c1 d1 a2 b2 c2 d2");
    patterns[4] = Discs(Corner, "a1 a2 a3 a4 b1 b2 b3 b4");
    patterns
};

pub(super) const LARGE: [Pattern; PATTERNS] = [
    Discs(Corner, "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    Discs(Corner, "a1 b1 c1 d1 e1 f1 g1 b2"),
    Discs(Corner, "a1 a2 a3 a4 a5 a6 a7 b2"),
    Discs(Middle, "a1 b1 c1 d1 e1 f1 g1 h1"),
    Discs(Corner, "b2 c2 d2 e2 f2 c1 d1 e1"),
    Discs(Corner, "b2 b3 b4 b5 b6 a3 a4 a5"),
    Discs(Corner, "a1 b2 c3 d4 e5 f6 g7"),
    Discs(Middle, "a2 b2 c2 d2 e2 f2 g2 h2"),
    Count(8 * 8),
    Count(8 * 8 * 4),
    Count(6 * 16),
    Count(6 * PHASES),
    Moves(Corner, "a1 b1 c1 a2 b2 a3"),
    Moves(Corner, "b1 c1 d1 e1 f1"),
    Moves(Corner, "a2 a3 a4 a5 a6"),
    Moves(Middle, "b1 c1 d1 e1 f1 g1"),
];

/// Its counts tell more numbers of moves apart, and see who has the discs and the frontier of a quadrant.
pub(super) const LARGE_PACKED: [Pattern; PATTERNS] = {
    let mut patterns = LARGE;
    patterns[8] = Count(BINS * BINS);
    patterns[9] = Count(BINS * BINS * 4);
    patterns[10] = Count(6 * 16 * BINS);
    patterns[11] = Count(6 * PHASES * BINS);
    patterns
};

impl Pattern {
    /// The row and column of each square, lowest digit first, at a `corner` of a board with this
    /// side. Corners count clockwise from the top left.
    pub fn squares(self, side: usize, corner: usize) -> impl Iterator<Item = (usize, usize)> {
        let (names, slide) = match self {
            Discs(Corner, names) | Moves(Corner, names) => (names, 0),
            Discs(Middle, names) | Moves(Middle, names) => (names, (side - 8) / 2),
            Count(_) => ("", 0),
        };
        let place =
            move |name: &[u8]| (usize::from(name[1] - b'1'), usize::from(name[0] - b'a') + slide);
        let turn =
            move |square| (0..corner).fold(square, |(row, column), _| (column, side - 1 - row));
        let squares = names.as_bytes().chunks(3).map(place);
        squares.filter(move |&(row, column)| row.max(column) < side).map(turn)
    }

    /// The base of its digits.
    pub fn base(self) -> usize {
        if matches!(self, Moves(..)) { 6 } else { 3 }
    }

    /// How many indices it has.
    pub fn rows(self) -> usize {
        match self {
            Discs(_, names) | Moves(_, names) => self.base().pow(names.len().div_ceil(3) as u32),
            Count(values) => values,
        }
    }
}
