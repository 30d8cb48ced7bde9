//! [`RegisterBoard`] in two lanes: the board, and the board turned half round.
//!
//! Both lanes can only be shifted alike, and a borrow only runs upward. But the second lane's upward
//! directions are the first one's downward directions.

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use crate::bits::Bits;
use crate::board::Board;
use crate::frame::Frame;
use crate::line::lines;
use crate::register_board::RegisterBoard;

#[derive(Clone, Copy)]
pub struct VectorBoard<S: Simd> {
    own: u64x2<S>,
    other: u64x2<S>,
}

/// A square in both lanes: its upward rays and its own bit.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Masks {
    rays: [[u64; 2]; 4],
    single: [u64; 2],
}

const MASKS: &[Masks; 64] = &{
    let mut masks = [Masks { rays: [[0; 2]; 4], single: [0; 2] }; 64];
    let mut at = 0;
    while at < 4 * 64 {
        let (square, axis) = (at / 4, at % 4);
        let (ahead, behind) = (Frame::<1>::rays(square), Frame::<1>::rays(63 - square));
        masks[square].rays[axis] = [ahead.up[axis].0[0], behind.up[axis].0[0]];
        masks[square].single = [1 << square, 1 << (63 - square)];
        at += 1;
    }
    masks
};

/// Adds to each lane what the other one has, as this one sees it.
#[inline(always)]
fn merge<S: Simd>(lanes: u64x2<S>) -> u64x2<S> {
    let simd = lanes.simd;
    lanes | simd.reverse_u64x2(simd.reverse_bits_u64x2(lanes))
}

/// The squares one step above each run of `through` that starts above a square of `from`.
#[inline(always)]
pub fn run_ends_up<S: Simd>(from: u64x2<S>, through: u64x2<S>, step: u32) -> u64x2<S> {
    let pairs = through & through << step;
    let mut run = through & from << step;
    run |= through & run << step;
    run |= pairs & run << (2 * step);
    run |= pairs & run << (2 * step);
    run << step
}

/// The same in all four upward directions. Some of the squares may hold discs.
#[inline(always)]
pub fn moves_up<S: Simd>(own: u64x2<S>, other: u64x2<S>) -> u64x2<S> {
    let inner = other & Frame::<1>::NOT_SIDES.0[0];
    // Along a row, a carry runs through the opponent's discs to the square beyond them.
    let row = inner + (inner & (own + own));
    row | run_ends_up(own, other, 8) | run_ends_up(own, inner, 7) | run_ends_up(own, inner, 9)
}

impl<S: Simd> VectorBoard<S> {
    #[inline(always)]
    pub fn load(simd: S, board: Board<1>) -> Self {
        let upright: u64x2<S> = [board.own.0[0], board.other.0[0]].simd_into(simd);
        let (own, other) = simd.interleave_u64x2(upright, simd.reverse_bits_u64x2(upright));
        Self { own, other }
    }

    /// The legal moves, among squares that hold discs.
    #[inline(always)]
    pub fn moves(self) -> Bits<1> {
        Bits([merge(moves_up(self.own, self.other))[0]])
    }

    /// The discs that a move on `square` flips upward in each lane.
    #[inline(always)]
    pub fn runs(self, square: usize) -> u64x2<S> {
        let simd = self.own.simd;
        let (zero, mut runs) = (simd.splat_u64x2(0), simd.splat_u64x2(0));
        for ray in MASKS[square % 64].rays {
            // The run ends at the lowest square of the ray that is not the opponent's.
            let ray: u64x2<S> = ray.simd_into(simd);
            let stops = ray & !self.other;
            let anchor = stops & self.own & (zero - stops);
            // One less than an anchor is all below it. No anchor gives all ones, and adding the top bit clears those.
            let below = anchor + u64::MAX;
            runs |= ray & (below + (below >> 63));
        }
        runs
    }
}

impl<S: Simd> RegisterBoard for VectorBoard<S> {
    #[inline(always)]
    fn play(self, square: usize) -> Option<Self> {
        let (simd, runs) = (self.own.simd, self.runs(square));
        if runs[0] | runs[1] == 0 {
            return None;
        }
        let (flips, single): (_, u64x2<S>) =
            (merge(runs), MASKS[square % 64].single.simd_into(simd));
        Some(Self { own: self.other ^ flips, other: self.own ^ single ^ flips })
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    fn board(self) -> Board<1> {
        Board { own: Bits([self.own[0]]), other: Bits([self.other[0]]) }
    }

    #[inline(always)]
    fn lines(self, square: usize) -> [usize; 4] {
        lines(self.own[0], square)
    }
}
