//! Kernels for the one-word frame in AVX2: each of a register's four lanes follows one axis.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_cvtsi128_si64, _mm_or_si128, _mm_prefetch, _mm_unpackhi_epi64,
    _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_castsi256_si128, _mm256_cmpeq_epi64 as equal, _mm256_cmpgt_epi64 as greater,
    _mm256_extracti128_si256, _mm256_or_si256 as or, _mm256_set1_epi64x, _mm256_setr_epi64x,
    _mm256_sllv_epi64 as shift_up, _mm256_srlv_epi64 as shift_down, _mm256_sub_epi64 as sub,
    _mm256_xor_si256 as xor,
};
use std::hint::black_box;

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::bits::Bits;
use crate::board::Board;
use crate::frame::Frame;
use crate::portable::grow_stable;

kernel!(
    #[inline(always)]
    pub fn prefetch(_avx2: Avx2, target: *const i8) {
        // SAFETY: a prefetch reads nothing and cannot fault. Later versions of Rust call it safe.
        #[allow(unsafe_code, unused_unsafe)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(target);
        }
    }
);

kernel!(
    #[inline(always)]
    pub fn moves(_avx2: Avx2, board: Board<1>) -> Bits<1> {
        let inner = Frame::NOT_SIDES;
        let through = and(splat(board.other), lanes(&[inner, Frame::ALL, inner, inner]));
        let (own, one, two) = (splat(board.own), steps(1), steps(2));
        let mut up = and(through, shift_up(own, one));
        let mut down = and(through, shift_down(own, one));
        up = or(up, and(through, shift_up(up, one)));
        down = or(down, and(through, shift_down(down, one)));
        let pairs_up = and(through, shift_up(through, one));
        let pairs_down = shift_down(pairs_up, one);
        for _ in 0..2 {
            up = or(up, and(pairs_up, shift_up(up, two)));
            down = or(down, and(pairs_down, shift_down(down, two)));
        }
        any_lane(or(shift_up(up, one), shift_down(down, one))) & !board.discs()
    }
);

kernel!(
    /// The discs that a move on `square` flips along each axis.
    #[inline(always)]
    pub fn runs(_avx2: Avx2, own: __m256i, other: __m256i, square: usize) -> __m256i {
        let rays = Frame::<1>::rays(square);
        let zero = splat(Bits::NONE);

        // Upward, the run ends at the lowest square that is not the opponent's. If that is an
        // own disc, its negation has every bit from there up; if not, take all bits.
        let ray = lanes(&rays.up);
        let stops = not_and(other, ray);
        let anchor = not_and(add(stops, splat(Frame::ALL)), and(own, ray));
        let up = not_and(sub(equal(anchor, zero), anchor), ray);

        // Downward it ends at the highest such square, which is an own disc exactly when the
        // own discs on the ray make a larger number than its empty squares. No downward ray
        // has bit 63, so the signed comparison is right.
        let ray = lanes(&rays.down);
        let (stops, anchors) = (not_and(other, ray), and(own, ray));
        let mut beyond = or(stops, shift_down(stops, steps(1)));
        beyond = or(beyond, shift_down(beyond, steps(2)));
        beyond = or(beyond, shift_down(beyond, steps(4)));
        let down = and(not_and(beyond, ray), greater(anchors, xor(stops, anchors)));

        or(up, down)
    }
);

kernel!(
    #[inline(always)]
    pub fn union(_avx2: Avx2, lanes: __m256i) -> Bits<1> {
        any_lane(lanes)
    }
);

kernel!(
    #[inline(always)]
    pub fn stable(
        _avx2: Avx2,
        discs: Bits<1>,
        known: Bits<1>,
        empties: Bits<1>,
        borders: &[Bits<1>; 4],
    ) -> Bits<1> {
        let (mut up, mut down) = (splat(empties), splat(empties));
        let mut up_landings = lanes(&Frame::UP_LANDINGS);
        let mut down_landings = lanes(&Frame::DOWN_LANDINGS);
        for by in [steps(1), steps(2), steps(4)] {
            up = or(up, and(up_landings, shift_up(up, by)));
            down = or(down, and(down_landings, shift_down(down, by)));
            up_landings = and(up_landings, shift_up(up_landings, by));
            down_landings = and(down_landings, shift_down(down_landings, by));
        }
        let all = splat(Frame::ALL);
        let safe = or(lanes(borders), not_and(or(up, down), all));
        // Each round needs all four axes, and joining lanes takes longer than the round. They go
        // through memory so that the compiler does not put them back in lanes.
        let safe: [u64; 4] = black_box(transmute!(safe));
        grow_stable(discs, known, safe.map(|word| Bits([word])))
    }
);

#[inline]
#[target_feature(enable = "avx2")]
pub fn splat(bits: Bits<1>) -> __m256i {
    _mm256_set1_epi64x(bits.0[0] as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn lanes(&[Bits([a]), Bits([b]), Bits([c]), Bits([d])]: &[Bits<1>; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The shift for `count` squares along each axis.
#[inline]
#[target_feature(enable = "avx2")]
fn steps(count: usize) -> __m256i {
    let [a, b, c, d] = Frame::<1>::STEPS;
    let by = |step| (step * count) as i64;
    _mm256_setr_epi64x(by(a), by(b), by(c), by(d))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn any_lane(lanes: __m256i) -> Bits<1> {
    let pair = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    Bits([_mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64])
}
