//! A [`Hub`]'s routines in AVX2, with a lane for each spoke.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_castps_si256, _mm256_cmpgt_epi32 as greater, _mm256_cvtepi32_ps, _mm256_or_si256 as or,
    _mm256_permute2x128_si256, _mm256_permutevar8x32_epi32 as pick, _mm256_set1_epi32 as splat,
    _mm256_slli_epi32, _mm256_sllv_epi32 as shift_up, _mm256_srli_epi32,
    _mm256_srlv_epi32 as shift_down, _mm256_sub_epi32 as sub, _mm256_subs_epu16,
    _mm256_testz_si256,
};

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::spokes::{BIT_SHIFT, Hub, Lanes, Link, RUN_SHIFT, SPOKE_BITS};

kernel!(
    #[inline(always)]
    pub fn is_move(_avx2: Avx2, hub: &Hub) -> bool {
        // Adding one carries through the opponent's run, to the square that must be our own.
        let [own, other]: [__m256i; 2] = transmute!(*hub);
        _mm256_testz_si256(add(other, splat(1)), not_and(splat(1), own)) == 0
    }
);

kernel!(
    #[inline(always)]
    pub fn runs(_avx2: Avx2, hub: &Hub) -> Lanes {
        // The anchor is a power of two or zero. Its exponent as a float is the run's length.
        let [own, other]: [__m256i; 2] = transmute!(*hub);
        let anchors = _mm256_castps_si256(_mm256_cvtepi32_ps(and(add(other, splat(1)), own)));
        transmute!(_mm256_subs_epu16(_mm256_srli_epi32::<23>(anchors), splat(127)))
    }
);

kernel!(
    #[inline(always)]
    pub fn after(_avx2: Avx2, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
        let [own, other]: [__m256i; 2] = transmute!(*hub);
        let [runs, through]: [__m256i; 2] = transmute!([*runs, link.through]);
        let (high_runs, mut crossed) = (_mm256_slli_epi32::<RUN_SHIFT>(runs), splat(0));
        for crossings in link.crossings {
            let crossings: __m256i = transmute!(crossings);
            crossed = or(crossed, and(crossings, greater(pick(high_runs, crossings), crossings)));
        }
        let opposite = _mm256_permute2x128_si256::<1>(runs, runs);
        let along = sub(shift_up(through, add(runs, splat(1))), shift_down(through, opposite));
        let taken =
            or(along, and(_mm256_srli_epi32::<BIT_SHIFT>(crossed), splat(SPOKE_BITS as i32)));
        transmute!([not_and(taken, other), or(taken, own)])
    }
);
