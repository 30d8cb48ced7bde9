//! The discs as the side to move sees them.

use crate::bits::Bits;

/// The discs of the side to move and of its opponent. Colours do not matter to a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const W: usize> {
    pub own: Bits<W>,
    pub other: Bits<W>,
}

impl<const W: usize> Board<W> {
    /// The same bits in more or fewer words.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Board<V> {
        Board { own: self.own.resized(), other: self.other.resized() }
    }

    #[inline(always)]
    pub fn discs(self) -> Bits<W> {
        self.own | self.other
    }

    /// The mover's discs among `squares`, less the opponent's.
    #[inline(always)]
    pub fn lead_among(self, squares: Bits<W>) -> i32 {
        (self.own & squares).len() - (self.other & squares).len()
    }

    /// Equality with a single branch, for hash probes whose outcome cannot be predicted.
    #[inline(always)]
    pub fn is(self, that: Self) -> bool {
        ((self.own ^ that.own) | (self.other ^ that.other)).is_empty()
    }

    /// The board that the opponent sees after a pass.
    #[inline(always)]
    #[must_use]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The board that the opponent sees after a move on `square` that turns `flips`.
    #[inline(always)]
    #[must_use]
    pub fn after(self, square: usize, flips: Bits<W>) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ Bits::single(square) ^ flips }
    }
}

/// The score of the side to move in a finished game: empty squares go to the winner.
#[inline(always)]
pub fn final_margin<const W: usize>(board: Board<W>, area: i32) -> i32 {
    let (own, other) = (board.own.len(), board.other.len());
    own - other + (own - other).signum() * (area - own - other)
}
