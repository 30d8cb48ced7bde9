//! A board of the one-word frame, kept where the processor works on it.
//!
//! Moving a word into or out of a vector register takes as long as a third of a move. So over the
//! last few moves, which need nothing else of a board, it stays there.

use super::bits::Bits;
use super::board::Board;
use super::cpu::Cpu;
use super::last_move::lines;

/// A board in a [`Cpu`]'s own form.
pub trait Held: Copy {
    /// The board that the opponent sees after a move on the empty `square`, if it is legal.
    fn play(self, square: usize) -> Option<Self>;

    #[must_use]
    fn passed(self) -> Self;

    fn board(self) -> Board<1>;

    /// The mover's discs on each line through `square`, as `last_move::lines` has them.
    fn lines(self, square: usize) -> [usize; 4];
}

/// The form for any processor.
#[derive(Clone, Copy)]
pub struct InWords<C>(pub C, pub Board<1>);

impl<C: Cpu> Held for InWords<C> {
    #[inline(always)]
    fn play(self, square: usize) -> Option<Self> {
        let flips = self.0.flips(self.1, square);
        (flips != Bits::NONE).then(|| Self(self.0, self.1.after(square, flips)))
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self(self.0, self.1.passed())
    }

    #[inline(always)]
    fn board(self) -> Board<1> {
        self.1
    }

    #[inline(always)]
    fn lines(self, square: usize) -> [usize; 4] {
        lines(self.1.own.0[0], square)
    }
}
