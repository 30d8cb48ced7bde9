//! Four moves from one board of the one-word frame, made at once.
//!
//! Each lane of a vector register follows one child instead of one axis, so no lanes have to be
//! joined. Four children then cost about as much as two made apart (an estimate from instruction
//! counts).

use crate::bits::Bits;
use crate::board::Board;

/// Four boards, as the side to move on them sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Children {
    pub own: [u64; 4],
    pub other: [u64; 4],
    pub empties: [u64; 4],
    /// The moves of the side to move, once they have been [found](crate::cpu::Cpu::replies).
    pub replies: [u64; 4],
}

impl Children {
    /// Stands for a missing move, as the trailing zeros of an empty set do. Its child means nothing.
    pub const NO_SQUARE: usize = 64;

    /// A child, and the moves on it.
    #[inline(always)]
    pub fn child(&self, at: usize) -> (Board<1>, Bits<1>) {
        (
            Board { own: Bits([self.own[at]]), other: Bits([self.other[at]]) },
            Bits([self.replies[at]]),
        )
    }
}
