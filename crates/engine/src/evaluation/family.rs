//! Which boards share a network, and the patterns that it sees on them.

use outflank_board::Size;
use outflank_kernel::network::PATTERNS;

/// A game is cut into this many phases by its share of empty squares.
pub const PHASES: usize = 16;

/// Boards that are valued by one network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// 4x4 and 6x6.
    Small,
    /// 8x8.
    Standard,
    /// 10x10 to 20x20.
    Large,
}

/// Squares whose contents, read as digits in base three, pick a row of the table. They are named
/// for the top left corner and turned to each of the others. At most ten fit a 16-bit index.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// Fixed to the corner. Squares beyond a small board are left out.
    Corner(&'static str),
    /// Named as on 8x8, and slid to the middle of a longer edge.
    Middle(&'static str),
    /// Not squares but a count in the corner's quadrant, with this many values.
    Count(usize),
}

use Pattern::{Corner, Count, Middle};

const SMALL: [Pattern; PATTERNS] = [
    Corner("a1 b1 c1 d1 e1 f1 b2 e2"),
    Corner("a1 b1 c1 a2 b2 c2 a3 b3"),
    Corner("a2 b2 c2 d2 e2 f2"),
    Corner("a3 b3 c3 d3 e3 f3"),
    Corner("a1 b2 c3 d4 e5 f6"),
    Corner("b1 c2 d3 e4 f5"),
    Corner("c1 d2 e3 f4 d1 e2 f3"),
    Corner("b1 c1 d1 e1 b2 c2 d2 e2"),
    Corner("b2 c2 d2 b3 c3 d3 b4 c4"),
    Corner("a1 b1 c1 d1 a2 b2 c2"),
    Corner("a1 a2 a3 a4 b1 b2 b3"),
    Count(17 * 17 * 2),
];

const STANDARD: [Pattern; PATTERNS] = [
    Corner("a1 b1 c1 d1 e1 f1 g1 h1 b2 g2"),
    Corner("a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    Corner("a2 b2 c2 d2 e2 f2 g2 h2"),
    Corner("a3 b3 c3 d3 e3 f3 g3 h3"),
    Corner("a4 b4 c4 d4 e4 f4 g4 h4"),
    Corner("a1 b2 c3 d4 e5 f6 g7 h8"),
    Corner("b1 c2 d3 e4 f5 g6 h7"),
    Corner("c1 d2 e3 f4 g5 h6"),
    Corner("e1 d2 c3 b4 a5 d1 c2 b3 a4"),
    Corner("c1 d1 e1 f1 c2 d2 e2 f2"),
    Corner("b2 c2 d2 b3 c3 d3 b4 c4 d4"),
    Count(17 * 17 * 2),
];

const LARGE: [Pattern; PATTERNS] = [
    Corner("a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    Corner("a1 b1 c1 d1 e1 f1 g1 b2"),
    Corner("a1 a2 a3 a4 a5 a6 a7 b2"),
    Middle("a1 b1 c1 d1 e1 f1 g1 h1"),
    Corner("b2 c2 d2 e2 f2 c1 d1 e1"),
    Corner("b2 b3 b4 b5 b6 a3 a4 a5"),
    Corner("a1 b2 c3 d4 e5 f6 g7"),
    Middle("a2 b2 c2 d2 e2 f2 g2 h2"),
    Count(8 * 8),
    Count(8 * 8 * 4),
    Count(6 * 16),
    Count(6 * PHASES),
];

impl Pattern {
    /// The row and column of each square, at the top left corner of a board with this side.
    pub fn squares(self, side: usize) -> impl Iterator<Item = (usize, usize)> {
        let (names, slide) = match self {
            Corner(names) => (names, 0),
            Middle(names) => (names, (side - 8) / 2),
            Count(_) => ("", 0),
        };
        let place =
            move |name: &[u8]| (usize::from(name[1] - b'1'), usize::from(name[0] - b'a') + slide);
        names.as_bytes().chunks(3).map(place).filter(move |&(row, column)| row.max(column) < side)
    }

    fn rows(self) -> usize {
        match self {
            Corner(names) | Middle(names) => 3usize.pow(names.len().div_ceil(3) as u32),
            Count(values) => values,
        }
    }
}

impl Family {
    pub const ALL: [Self; 3] = [Self::Small, Self::Standard, Self::Large];

    pub fn of(size: Size) -> Self {
        match size.side() {
            ..8 => Self::Small,
            8 => Self::Standard,
            _ => Self::Large,
        }
    }

    pub fn name(self) -> &'static str {
        ["small", "standard", "large"][self as usize]
    }

    /// Its boards, smallest first.
    pub fn sizes(self) -> impl Iterator<Item = Size> {
        Size::all().filter(move |&size| Self::of(size) == self)
    }

    /// The place of `size` among [`Self::sizes`] of its family.
    pub fn rank(size: Size) -> usize {
        Self::of(size).sizes().take_while(|&smaller| smaller != size).count()
    }

    pub fn patterns(self) -> &'static [Pattern; PATTERNS] {
        [&SMALL, &STANDARD, &LARGE][self as usize]
    }

    /// Where each pattern's rows begin in the table.
    pub fn first_rows(self) -> [usize; PATTERNS] {
        std::array::from_fn(|pattern| self.patterns()[..pattern].iter().map(|one| one.rows()).sum())
    }

    pub fn rows(self) -> usize {
        self.patterns().iter().map(|pattern| pattern.rows()).sum()
    }

    /// There is a head for each phase, with an odd and with an even number of empty squares. Large
    /// boards share theirs: the long games of 20x20 are too few to learn an opening from alone.
    pub fn heads(self) -> usize {
        2 * PHASES * if self == Self::Small { 2 } else { 1 }
    }
}

/// From 0 at the end of a game to `PHASES - 1` at its start.
pub fn phase(size: Size, empties: usize) -> usize {
    (empties * PHASES / size.area()).min(PHASES - 1)
}
