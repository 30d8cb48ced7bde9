//! The tier for any processor: plain Rust, which a compiler may vectorise.

mod one_word;
mod spokes;

use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::cpu::Cpu;
use crate::line::lines;
use crate::mobility::MobilityWeights;
use crate::register_board::RegisterBoard;
use crate::spokes::{Hub, Lanes, Link};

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

    #[inline(always)]
    fn flips(self, board: Board<1>, square: usize) -> Bits<1> {
        one_word::flips(board, square)
    }

    #[inline(always)]
    fn weighted_mobility(
        self,
        weights: &MobilityWeights,
        children: &Children,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        one_word::weigh(weights, children, frontier)
    }

    #[inline(always)]
    fn hub_is_move(self, hub: &Hub) -> bool {
        spokes::is_move(hub)
    }

    #[inline(always)]
    fn hub_runs(self, hub: &Hub) -> Lanes {
        spokes::runs(hub)
    }

    #[inline(always)]
    fn hub_after(self, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
        spokes::after(hub, link, runs)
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
