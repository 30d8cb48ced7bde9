//! The AVX-512 tier, for Ice Lake, Zen 4 and later. It shares AVX2's other kernels, in which the
//! compiler then joins pairs of logical steps and has twice the registers.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi64, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_lzcnt_epi64, _mm256_mask_or_epi64, _mm256_maskz_mov_epi64, _mm256_set1_epi64x,
    _mm256_srav_epi64, _mm256_test_epi64_mask as meet, _mm256_xor_si256 as xor, _mm512_add_epi8,
    _mm512_add_epi16, _mm512_add_epi32, _mm512_cvtepi8_epi16, _mm512_dpwssd_epi32,
    _mm512_mask_blend_epi32, _mm512_max_epi16, _mm512_min_epi16, _mm512_movepi32_mask,
    _mm512_mulhrs_epi16, _mm512_mullo_epi32, _mm512_reduce_add_epi32, _mm512_set1_epi16,
    _mm512_set1_epi32, _mm512_setzero_si512, _mm512_slli_epi16, _mm512_srai_epi32,
};
use std::hint::black_box;

use fearless_simd::{Avx2, Avx512, Level, Simd, kernel};
use zerocopy::transmute;

use super::avx2::extension::Extension;
use crate::frame::Frame;
use crate::network::{HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH};

/// The proof of AVX-512, if the processor has it.
pub fn detect() -> Option<Avx512> {
    Level::new().as_avx512()
}

impl Extension for Avx512 {
    const NAME: &str = "avx512";

    #[inline(always)]
    fn avx2(self) -> Avx2 {
        self.level().as_avx2().expect("AVX-512 includes it")
    }

    #[inline(always)]
    fn runs(self, own: __m256i, other: __m256i, square: usize) -> __m256i {
        runs(self, own, other, square)
    }

    #[inline(always)]
    fn output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        output(self, tables, head, indices)
    }
}

kernel!(
    #[inline(always)]
    fn runs(_avx512: Avx512, own: __m256i, other: __m256i, square: usize) -> __m256i {
        let rays = Frame::<1>::rays(square);
        let [up, down]: [__m256i; 2] =
            transmute!([rays.up, rays.down].map(|rays| rays.map(|ray| ray.0)));

        // Upward, the run ends at the lowest square that is not the opponent's. Subtracting one from
        // those squares changes every bit up to there.
        let stops = not_and(other, up);
        let reached = and(xor(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))), up);
        let runs = _mm256_maskz_mov_epi64(meet(reached, own), and(reached, other));

        // Downward it ends at the highest such square, to which the sign bit is smeared.
        let gap = _mm256_lzcnt_epi64(not_and(other, down));
        let reached = and(_mm256_srav_epi64(_mm256_set1_epi64x(i64::MIN), gap), down);
        _mm256_mask_or_epi64(runs, meet(reached, own), runs, and(reached, other))
    }
);

kernel!(
    #[inline(always)]
    fn output(_avx512: Avx512, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        // As in AVX2, numbers are better loaded from memory than picked out of a register.
        let (indices, zero) = (black_box(indices), _mm512_setzero_si512());
        // A row is one register, and its sums are two. Each corner's are turned into place at the end.
        let mut sums: [__m512i; 2] = transmute!([head.channel_biases; 4]);
        for corner in 0..4 {
            let mut own = [zero; 2];
            for four in 0..PATTERNS / 4 {
                let mut bytes = zero;
                for pattern in (0..4).map(|one| 4 * four + one) {
                    let row = usize::from(indices.0[4 * pattern + corner]);
                    bytes = _mm512_add_epi8(bytes, transmute!(tables[pattern][row]));
                }
                let halves: [__m256i; 2] = transmute!(bytes);
                for (sum, half) in own.iter_mut().zip(halves) {
                    *sum = _mm512_add_epi16(*sum, _mm512_cvtepi8_epi16(half));
                }
            }
            let blocks: [__m256i; 4] = transmute!(own);
            let block = |place: usize| blocks[(place + 4 - corner) % 4];
            let turned: [__m512i; 2] = transmute!([block(0), block(1), block(2), block(3)]);
            sums = [_mm512_add_epi16(sums[0], turned[0]), _mm512_add_epi16(sums[1], turned[1])];
        }
        for sum in &mut sums {
            let kept = _mm512_min_epi16(_mm512_max_epi16(*sum, zero), _mm512_set1_epi16(MAX_SUM));
            *sum = _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(kept), _mm512_slli_epi16::<5>(kept));
        }

        // The hidden units are one register. Four partial sums keep the chains short.
        let pairs: [i32; WIDTH / 2] = transmute!(sums);
        let mut parts = [transmute!(head.biases), zero, zero, zero];
        for (at, (&weights, &pair)) in head.weights.iter().zip(black_box(&pairs)).enumerate() {
            let part = &mut parts[at % 4];
            *part = _mm512_dpwssd_epi32(*part, transmute!(weights), _mm512_set1_epi32(pair));
        }
        let [a, b, c, d] = parts;
        let units = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));

        let [above, below]: [__m512i; 2] = transmute!(head.slopes);
        let slopes = _mm512_mask_blend_epi32(_mm512_movepi32_mask(units), above, below);
        let steps = _mm512_srai_epi32::<{ HIDDEN_SHIFT as u32 }>(units);
        let total = _mm512_reduce_add_epi32(_mm512_mullo_epi32(steps, slopes));
        head.offsets.into_iter().fold(total, i32::wrapping_add)
    }
);
