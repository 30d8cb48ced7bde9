//! Kernels for the wider frames in AVX2: a register for each word, and in it a lane for each axis.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_cmpeq_epi64 as equal, _mm256_or_si256 as or, _mm256_set1_epi64x, _mm256_setr_epi64x,
    _mm256_sllv_epi64 as shift_up, _mm256_srlv_epi64 as shift_down, _mm256_sub_epi64 as sub,
    _mm256_xor_si256 as xor,
};

use fearless_simd::kernel;

use super::one_word::any_lane;
use crate::bits::Bits;
use crate::board::Board;
use crate::frame::Frame;

kernel!(
    #[inline(always)]
    pub fn moves<const W: usize>(_avx2: Avx2, board: Board<W>) -> Bits<W> {
        let (mut own, mut through) = ([splat(0); W], [splat(0); W]);
        for at in 0..W {
            let (inner, all) = (Frame::<W>::NOT_SIDES.0[at] as i64, -1);
            own[at] = splat(board.own.0[at]);
            through[at] =
                and(splat(board.other.0[at]), _mm256_setr_epi64x(inner, all, inner, inner));
        }
        let (up, down) =
            (run_ends::<W, true>(&own, &through), run_ends::<W, false>(&own, &through));
        let mut moves = Bits::NONE;
        for at in 0..W {
            moves.0[at] = any_lane(or(up[at], down[at])).0[0];
        }
        moves & !board.discs()
    }
);

/// The squares one step past each run of `through` that starts beside a square of `from`.
#[inline]
#[target_feature(enable = "avx2")]
fn run_ends<const W: usize, const UP: bool>(
    from: &[__m256i; W],
    through: &[__m256i; W],
) -> [__m256i; W] {
    // A word at a time, in the direction of the runs: each is finished before it feeds the next,
    // so all that is in play fits the registers. Carries come from the word before.
    let one = steps::<W>();
    let forward = |word, by| if UP { shift_up(word, by) } else { shift_down(word, by) };
    let carry = |word| {
        let back = sub(splat(64), one);
        if UP { shift_down(word, back) } else { shift_up(word, back) }
    };
    let (mut ends, mut carried, mut carried_run) = ([splat(0); W], splat(0), splat(0));
    for at in 0..W {
        let at = if UP { at } else { W - 1 - at };
        let (from, through) = (from[at], through[at]);
        let mut runs = and(through, or(forward(from, one), carried));
        let (mut open, mut by) = (through, one);
        // Kogge and Stone's fill: each round doubles the length that a run may have.
        for _ in 0..(Frame::<W>::STRIDE - 2).next_power_of_two().ilog2() {
            runs = or(runs, and(open, forward(runs, by)));
            (open, by) = (and(open, forward(open, by)), add(by, by));
        }
        ends[at] = or(forward(runs, one), carried_run);
        (carried, carried_run) = (carry(or(from, runs)), carry(runs));
    }
    ends
}

kernel!(
    #[inline(always)]
    pub fn flips<const W: usize>(_avx2: Avx2, board: Board<W>, square: usize) -> Bits<W> {
        let (rays, zero, all) = (Frame::<W>::rays(square), splat(0), splat(!0));
        let (mut up, mut down) = ([zero; W], [zero; W]);

        // Upward, the run ends at the lowest square of the ray that is not the opponent's.
        // Subtracting one from those squares marks everything below it.
        let (mut borrow, mut up_anchor) = (all, zero);
        for (at, up) in up.iter_mut().enumerate() {
            let ray = word_of(&rays.up, at);
            let stops = not_and(splat(board.other.0[at]), ray);
            let less = add(stops, borrow);
            up_anchor = or(up_anchor, and(not_and(less, stops), splat(board.own.0[at])));
            *up = not_and(stops, and(ray, less));
            borrow = and(borrow, equal(stops, zero));
        }

        // Downward it ends at the highest such square, which is smeared along the ray.
        let (mut open, mut down_anchor) = (all, zero);
        for at in (0..W).rev() {
            let ray = and(open, word_of(&rays.down, at));
            let stops = not_and(splat(board.other.0[at]), ray);
            let (mut beyond, mut by) = (stops, steps::<W>());
            for _ in 0..(Frame::<W>::STRIDE - 1).next_power_of_two().ilog2() {
                (beyond, by) = (or(beyond, shift_down(beyond, by)), add(by, by));
            }
            let highest = xor(beyond, shift_down(beyond, steps::<W>()));
            down_anchor = or(down_anchor, and(and(highest, stops), splat(board.own.0[at])));
            down[at] = not_and(beyond, ray);
            open = and(open, equal(stops, zero));
        }

        let (no_up, no_down) = (equal(up_anchor, zero), equal(down_anchor, zero));
        let mut flips = Bits::NONE;
        for at in 0..W {
            flips.0[at] = any_lane(or(not_and(no_up, up[at]), not_and(no_down, down[at]))).0[0];
        }
        flips
    }
);

#[inline]
#[target_feature(enable = "avx2")]
fn splat(word: u64) -> __m256i {
    _mm256_set1_epi64x(word as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn word_of<const W: usize>([a, b, c, d]: &[Bits<W>; 4], at: usize) -> __m256i {
    _mm256_setr_epi64x(a.0[at] as i64, b.0[at] as i64, c.0[at] as i64, d.0[at] as i64)
}

/// The shift for one square along each axis.
#[inline]
#[target_feature(enable = "avx2")]
fn steps<const W: usize>() -> __m256i {
    let [a, b, c, d] = Frame::<W>::STEPS;
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}
