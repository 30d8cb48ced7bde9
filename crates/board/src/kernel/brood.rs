//! Four moves from one board of the one-word frame, made at once.
//!
//! With a register's lanes following a child each, rather than an axis, no lanes have to be
//! joined and no word leaves the registers. Four children then cost about as much as two made apart.

use super::bits::Bits;
use super::board::Board;
use super::cpu::Cpu;

/// Four boards, as the side to move on them sees them, and that side's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Brood {
    pub own: [u64; 4],
    pub other: [u64; 4],
    pub replies: [u64; 4],
}

impl Brood {
    /// Stands for a missing move, as the trailing zeros of an empty set do. Its child means nothing.
    pub const NO_SQUARE: usize = 64;

    /// The children after a move on each of `squares`, on a board whose squares are `all`.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, board: Board<1>, squares: [usize; 4], all: Bits<1>) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = cpu.avx2() {
            return super::avx2::brood::brood(avx2, board, squares, all);
        }
        let mut brood = Self::default();
        for (at, square) in squares.into_iter().enumerate() {
            if square != Self::NO_SQUARE {
                let child = board.after(square, cpu.flips(board, square));
                (brood.own[at], brood.other[at]) = (child.own.0[0], child.other.0[0]);
                brood.replies[at] = (cpu.moves(child) & all).0[0];
            }
        }
        brood
    }

    /// A child, and the moves on it.
    #[inline(always)]
    pub fn child(&self, at: usize) -> (Board<1>, Bits<1>) {
        (
            Board { own: Bits([self.own[at]]), other: Bits([self.other[at]]) },
            Bits([self.replies[at]]),
        )
    }
}
