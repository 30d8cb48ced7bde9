//! [`Children`] and their weighted mobility, two at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::register_board::{VectorBoard, moves_up};
use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::frame::Frame;
use crate::mobility::{FRONTIER_DISC, ISOLATED_REPLY, MobilityWeights, uniform_half_rows};

/// The squares one step below each run of `through` that starts below a square of `from`.
#[inline(always)]
fn run_ends_down<S: Simd>(from: u64x2<S>, through: u64x2<S>, step: u32) -> u64x2<S> {
    let pairs = through & through >> step;
    let mut run = through & from >> step;
    run |= through & run >> step;
    run |= pairs & run >> (2 * step);
    run |= pairs & run >> (2 * step);
    run >> step
}

#[inline(always)]
pub fn children<S: Simd>(simd: S, board: Board<1>, squares: [usize; 4], all: Bits<1>) -> Children {
    let (parent, mut children) = (VectorBoard::load(simd, board), Children::default());
    for at in [0, 2] {
        let (first, second) = (squares[at], squares[at + 1]);
        if first == Children::NO_SQUARE && second == Children::NO_SQUARE {
            continue;
        }
        let (up, down) = simd.interleave_u64x2(parent.runs(first), parent.runs(second));
        let flips = up | simd.reverse_bits_u64x2(down);
        let placed: u64x2<S> = [1 << (first % 64), 1 << (second % 64)].simd_into(simd);
        let (own, other) = (flips ^ board.other.0[0], flips | placed | board.own.0[0]);
        let empties = !placed & (all ^ board.discs()).0[0];
        children.own[at..at + 2].copy_from_slice(&*own);
        children.other[at..at + 2].copy_from_slice(&*other);
        children.empties[at..at + 2].copy_from_slice(&*empties);
    }
    children
}

#[inline(always)]
pub fn replies<S: Simd>(simd: S, children: &Children) -> [u64; 4] {
    let mut replies = [0; 4];
    for at in [0, 2] {
        if children.empties[at] | children.empties[at + 1] == 0 {
            continue;
        }
        let (own, other) = (pair(simd, &children.own, at), pair(simd, &children.other, at));
        let inner = other & Frame::<1>::NOT_SIDES.0[0];
        let straight = run_ends_down(own, inner, 1) | run_ends_down(own, other, 8);
        let diagonal = run_ends_down(own, inner, 7) | run_ends_down(own, inner, 9);
        let ends = moves_up(own, other) | straight | diagonal;
        replies[at..at + 2].copy_from_slice(&*(ends & pair(simd, &children.empties, at)));
    }
    replies
}

#[inline(always)]
fn pair<S: Simd>(simd: S, words: &[u64; 4], at: usize) -> u64x2<S> {
    [words[at], words[at + 1]].simd_into(simd)
}

/// Each row's weight, by a table look-up for each half of it.
#[inline(always)]
fn by_row<S: Simd>(squares: u64x2<S>, [left, right]: [[u8; 16]; 2]) -> u64x2<S> {
    const HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let simd = squares.simd;
    let (left, right): (u8x16<S>, u8x16<S>) = (left.simd_into(simd), right.simd_into(simd));
    let left = simd.swizzle_dyn_u8x16(left, (squares & HALVES).bitcast());
    (left + simd.swizzle_dyn_u8x16(right, (squares >> 4 & HALVES).bitcast())).bitcast()
}

/// [`MobilityWeights::weigh`].
#[inline(always)]
pub fn weigh<S: Simd>(
    simd: S,
    weights: &MobilityWeights,
    children: &Children,
    frontier: Bits<1>,
) -> [u32; 4] {
    let mut sums = [0; 4];
    for at in [0, 2] {
        let (other, empties) = (pair(simd, &children.other, at), pair(simd, &children.empties, at));
        let replies = pair(simd, &children.replies, at);
        let beside =
            empties << 1 & Frame::<1>::NOT_LEFT.0[0] | empties >> 1 & Frame::<1>::NOT_RIGHT.0[0];
        let wide = empties | beside;
        let isolated = replies & !(beside | wide << 8 | wide >> 8);

        // No row's sum overflows its byte, and every row's weight is even, so words can be added and halved.
        let rows = by_row(replies, weights.half_rows);
        let bytes = rows
            + ((rows & weights.ends.0[0]) >> 1)
            + by_row(isolated, const { uniform_half_rows(ISOLATED_REPLY) })
            + by_row(other & frontier.0[0], const { uniform_half_rows(FRONTIER_DISC) });
        let fours =
            simd.pairwise_widening_add_u16x8(simd.pairwise_widening_add_u8x16(bytes.bitcast()));
        (sums[at], sums[at + 1]) = (fours[0] + fours[1], fours[2] + fours[3]);
    }
    sums
}
