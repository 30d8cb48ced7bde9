//! [`MobilityWeights::weigh`] in AVX2: table look-ups by half rows, for four children at once.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_or_si256 as or, _mm256_sad_epu8, _mm256_set1_epi8, _mm256_set1_epi64x,
    _mm256_shuffle_epi8 as look_up, _mm256_slli_epi64 as up, _mm256_srli_epi64 as down,
};

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::bits::Bits;
use crate::children::Children;
use crate::frame::Frame;
use crate::mobility::{FRONTIER_DISC, ISOLATED_REPLY, MobilityWeights, uniform_half_rows};

kernel!(
    #[inline(always)]
    pub fn weigh(
        _avx2: Avx2,
        weights: &MobilityWeights,
        children: &Children,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        let splat = |Bits([word]): Bits<1>| _mm256_set1_epi64x(word as i64);
        let half = _mm256_set1_epi8(15);
        let by_row = |squares, [left, right]: [[u8; 16]; 2]| {
            let left = look_up(transmute!([left; 2]), and(squares, half));
            add(left, look_up(transmute!([right; 2]), and(down::<4>(squares), half)))
        };
        let [other, empties, replies]: [__m256i; 3] =
            transmute!([children.other, children.empties, children.replies]);

        let beside = or(
            and(up::<1>(empties), splat(Frame::NOT_LEFT)),
            and(down::<1>(empties), splat(Frame::NOT_RIGHT)),
        );
        let wide = or(empties, beside);
        let isolated = not_and(or(beside, or(up::<8>(wide), down::<8>(wide))), replies);

        // Every row's weight is even, so halving a whole word halves each of its bytes.
        let rows = by_row(replies, weights.half_rows);
        let extras = add(
            by_row(isolated, const { uniform_half_rows(ISOLATED_REPLY) }),
            by_row(and(other, splat(frontier)), const { uniform_half_rows(FRONTIER_DISC) }),
        );
        let ends = down::<1>(and(rows, splat(weights.ends)));
        let sums = _mm256_sad_epu8(add(add(rows, ends), extras), splat(Bits::NONE));
        let [a, _, b, _, c, _, d, _]: [u32; 8] = transmute!(sums);
        [a, b, c, d]
    }
);
