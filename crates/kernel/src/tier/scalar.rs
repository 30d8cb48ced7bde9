//! The tier for any processor: the portable kernels, in plain integer arithmetic.

use crate::bits::Bits;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::line::lines;
use crate::register_board::RegisterBoard;

#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &str = "portable";

    type RegisterBoard = Board<1>;

    #[inline(always)]
    fn load(self, board: Board<1>) -> Board<1> {
        board
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl RegisterBoard for Board<1> {
    #[inline(always)]
    fn play(self, square: usize) -> Option<Self> {
        let flips = Portable.flips(self, square);
        (flips != Bits::NONE).then(|| self.after(square, flips))
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Board::passed(self)
    }

    #[inline(always)]
    fn board(self) -> Board<1> {
        self
    }

    #[inline(always)]
    fn lines(self, square: usize) -> [usize; 4] {
        lines(self.own.0[0], square)
    }
}
