//! [`crate::network::output`] in AVX2.

use std::arch::x86_64::{
    __m128i, __m256i, _mm256_add_epi8, _mm256_add_epi16, _mm256_add_epi32, _mm256_blendv_epi8,
    _mm256_cvtepi8_epi16, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16,
    _mm256_mulhrs_epi16, _mm256_mullo_epi32, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_setzero_si256, _mm256_slli_epi16, _mm256_srai_epi32,
};
use std::hint::black_box;

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::network::{HIDDEN, HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH};

type Units = [__m256i; HIDDEN / 8];

kernel!(
    #[inline(always)]
    pub fn output(_avx2: Avx2, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        // Loading a number from memory is quicker than picking it out of a register, which is
        // what the compiler would do if it could see where `indices` and `pairs` came from.
        let indices = black_box(indices);
        let zero = _mm256_setzero_si256();
        let mut sums: [__m256i; 4] = transmute!([head.channel_biases; 4]);
        for four in 0..PATTERNS / 4 {
            for corner in 0..4 {
                let mut bytes = [zero; 2];
                for pattern in (0..4).map(|one| 4 * four + one) {
                    let row = usize::from(indices.0[4 * pattern + corner]);
                    let [low, high]: [__m256i; 2] = transmute!(tables[pattern][row]);
                    bytes = [_mm256_add_epi8(bytes[0], low), _mm256_add_epi8(bytes[1], high)];
                }
                let blocks: [__m128i; 4] = transmute!(bytes);
                for (block, bytes) in blocks.into_iter().enumerate() {
                    let sum = &mut sums[(corner + block) % 4];
                    *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(bytes));
                }
            }
        }
        for sum in &mut sums {
            let kept = _mm256_min_epi16(_mm256_max_epi16(*sum, zero), _mm256_set1_epi16(MAX_SUM));
            // Nine bits up and fifteen down, with rounding, divides by `ENTRY_ONE`.
            *sum = _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(kept), _mm256_slli_epi16::<5>(kept));
        }

        let pairs: [i32; WIDTH / 2] = transmute!(sums);
        let mut units: Units = transmute!(head.biases);
        for (weights, pairs) in head.weights.chunks(4).zip(black_box(&pairs).chunks(4)) {
            // Four products are added among themselves, which shortens the chain through `unit`.
            let weights: [Units; 4] = transmute!([weights[0], weights[1], weights[2], weights[3]]);
            for (at, unit) in units.iter_mut().enumerate() {
                let term = |pair: usize| {
                    _mm256_madd_epi16(_mm256_set1_epi32(pairs[pair]), weights[pair][at])
                };
                let (low, high) =
                    (_mm256_add_epi32(term(0), term(1)), _mm256_add_epi32(term(2), term(3)));
                *unit = _mm256_add_epi32(*unit, _mm256_add_epi32(low, high));
            }
        }

        let [above, below]: [Units; 2] = transmute!(head.slopes);
        let mut terms: __m256i = transmute!(head.offsets);
        for (at, unit) in units.into_iter().enumerate() {
            let slopes = _mm256_blendv_epi8(above[at], below[at], _mm256_srai_epi32::<31>(unit));
            let steps = _mm256_srai_epi32::<HIDDEN_SHIFT>(unit);
            terms = _mm256_add_epi32(terms, _mm256_mullo_epi32(steps, slopes));
        }
        let terms: [i32; 8] = transmute!(terms);
        terms.into_iter().fold(0, i32::wrapping_add)
    }
);
