//! The AVX-512 tier, for Ice Lake, Zen 4 and later. It shares AVX2's other kernels, in which the
//! compiler then joins pairs of logical steps and has twice the registers.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi64, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_lzcnt_epi64, _mm256_mask_or_epi64, _mm256_maskz_mov_epi64, _mm256_set1_epi64x,
    _mm256_srav_epi64, _mm256_test_epi64_mask as meet, _mm256_xor_si256 as xor, _mm512_add_epi8,
    _mm512_add_epi16, _mm512_add_epi32, _mm512_alignr_epi64, _mm512_cvtepi8_epi16,
    _mm512_dpwssd_epi32, _mm512_mask_blend_epi32, _mm512_max_epi16, _mm512_min_epi16,
    _mm512_movepi32_mask, _mm512_mulhrs_epi16, _mm512_mullo_epi32, _mm512_reduce_add_epi32,
    _mm512_set1_epi16, _mm512_set1_epi32, _mm512_setzero_si512, _mm512_slli_epi16,
    _mm512_srai_epi32,
};
use std::hint::black_box;

use fearless_simd::{Avx2, Avx512, Level, Simd, kernel};
use zerocopy::transmute;

use super::avx2::extension::Extension;
use super::avx2::one_word::lanes;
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
        let (up, down) = (lanes(&rays.up), lanes(&rays.down));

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
        // A row is one register. Its blocks are turned into place as bytes, four rows at a time.
        let mut sums: [__m512i; 2] = transmute!([head.channel_biases; 4]);
        for four in 0..PATTERNS / 4 {
            let rows = |corner: usize| {
                let row = |one: usize| -> __m512i {
                    let pattern = 4 * four + one;
                    transmute!(tables[pattern][usize::from(indices.0[4 * pattern + corner])])
                };
                _mm512_add_epi8(_mm512_add_epi8(row(0), row(1)), _mm512_add_epi8(row(2), row(3)))
            };
            let [a, b, c, d] = [rows(0), rows(1), rows(2), rows(3)];
            let turned = [
                a,
                _mm512_alignr_epi64::<6>(b, b),
                _mm512_alignr_epi64::<4>(c, c),
                _mm512_alignr_epi64::<2>(d, d),
            ];
            for bytes in turned {
                let halves: [__m256i; 2] = transmute!(bytes);
                for (sum, half) in sums.iter_mut().zip(halves) {
                    *sum = _mm512_add_epi16(*sum, _mm512_cvtepi8_epi16(half));
                }
            }
        }
        for sum in &mut sums {
            let kept = _mm512_min_epi16(_mm512_max_epi16(*sum, zero), _mm512_set1_epi16(MAX_SUM));
            *sum = _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(kept), _mm512_slli_epi16::<5>(kept));
        }

        // The hidden units are one register. Four partial sums keep the chains short.
        let pairs: [i32; WIDTH / 2] = transmute!(sums);
        let mut parts = [transmute!(head.biases), zero, zero, zero];
        let pairs = black_box(&pairs).as_chunks::<4>().0;
        for (weights, pairs) in head.weights.as_chunks::<4>().0.iter().zip(pairs) {
            for ((part, &weights), &pair) in parts.iter_mut().zip(weights).zip(pairs) {
                *part = _mm512_dpwssd_epi32(*part, transmute!(weights), _mm512_set1_epi32(pair));
            }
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
