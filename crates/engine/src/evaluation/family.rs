//! Which boards share a network, and the phases of a game.

use outflank_board::Size;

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
