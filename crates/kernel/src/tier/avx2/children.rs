//! [`Children`] in AVX2.

use std::arch::x86_64::{
    __m256i, _mm_cvtsi32_si128, _mm256_add_epi64 as add, _mm256_and_si256 as and,
    _mm256_andnot_si256 as not_and, _mm256_blend_epi32, _mm256_cvtepu8_epi64,
    _mm256_or_si256 as or, _mm256_permute2x128_si256, _mm256_slli_epi64 as up, _mm256_sllv_epi64,
    _mm256_srli_epi64 as down, _mm256_unpackhi_epi64, _mm256_unpacklo_epi64,
    _mm256_xor_si256 as xor,
};

use fearless_simd::kernel;
use zerocopy::transmute;

use super::extension::Extension;
use super::one_word::splat;
use super::register_board::load;
use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::frame::Frame;

#[inline(always)]
pub fn children(
    cpu: impl Extension,
    board: Board<1>,
    [a, b, c, d]: [usize; 4],
    all: Bits<1>,
) -> Children {
    let parent = load(cpu, board);
    let runs = [parent.runs(a), parent.runs(b), parent.runs(c), parent.runs(d)];
    finish(cpu.avx2(), board, runs, (a | b << 8 | c << 16 | d << 24) as i32, all)
}

/// The squares one step past each run of `$through` that starts beside a square of `$from`.
macro_rules! run_ends {
    ($shift:ident, $step:literal, $from:expr, $through:expr, $pairs:expr) => {{
        let mut run = and($through, $shift::<$step>($from));
        run = or(run, and($through, $shift::<$step>(run)));
        run = or(run, and($pairs, $shift::<{ 2 * $step }>(run)));
        run = or(run, and($pairs, $shift::<{ 2 * $step }>(run)));
        $shift::<$step>(run)
    }};
}

macro_rules! both_ways {
    ($step:literal, $from:expr, $through:expr) => {{
        let pairs = and($through, up::<$step>($through));
        or(
            run_ends!(up, $step, $from, $through, pairs),
            run_ends!(down, $step, $from, $through, down::<$step>(pairs)),
        )
    }};
}

kernel!(
    #[inline(always)]
    fn finish(
        _avx2: Avx2,
        board: Board<1>,
        runs: [__m256i; 4],
        squares: i32,
        all: Bits<1>,
    ) -> Children {
        let halves = |a, b| or(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
        let (low, high) = (halves(runs[0], runs[1]), halves(runs[2], runs[3]));
        let flips =
            or(_mm256_permute2x128_si256::<0x21>(low, high), _mm256_blend_epi32::<0xf0>(low, high));
        let placed =
            _mm256_sllv_epi64(splat(Bits([1])), _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(squares)));
        let (own, other) =
            (xor(splat(board.other), flips), or(or(splat(board.own), placed), flips));
        let empties = not_and(placed, splat(all ^ board.discs()));
        let [own, other, empties]: [[u64; 4]; 3] = transmute!([own, other, empties]);
        Children { own, other, empties, replies: [0; 4] }
    }
);

kernel!(
    #[inline(always)]
    pub fn replies(_avx2: Avx2, children: &Children) -> [u64; 4] {
        let [own, other, empties]: [__m256i; 3] =
            transmute!([children.own, children.other, children.empties]);
        let inner = and(other, splat(Frame::NOT_SIDES));
        // To the right, a carry runs through the opponent's discs to the square beyond them.
        // The sum's other bits are discs, which are not moves anyway.
        let right = add(inner, and(inner, add(own, own)));
        let left = run_ends!(down, 1, own, inner, and(inner, down::<1>(inner)));
        let diagonals = or(both_ways!(7, own, inner), both_ways!(9, own, inner));
        let ends = or(or(left, right), or(both_ways!(8, own, other), diagonals));
        transmute!(and(ends, empties))
    }
);
