//! [`crate::network::output`] and [`crate::packed::output`] in AVX2.

use std::arch::x86_64::{
    __m128i, __m256i, _mm256_add_epi8, _mm256_add_epi16, _mm256_add_epi32, _mm256_and_si256,
    _mm256_blend_epi32, _mm256_blendv_epi8, _mm256_cvtepi8_epi16, _mm256_cvtepu8_epi16,
    _mm256_hadd_epi32, _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_mulhrs_epi16,
    _mm256_mullo_epi16, _mm256_mullo_epi32, _mm256_permute2x128_si256, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm256_setzero_si256, _mm256_slli_epi16, _mm256_srai_epi32,
    _mm256_srli_epi16, _mm256_sub_epi8,
};
use std::hint::black_box;

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::network::{HIDDEN, HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH};
use crate::packed::{NIBBLE_STEP, PLANE_UNITS, PackedHead};

type Units = [__m256i; HIDDEN / 8];

kernel!(
    #[inline(always)]
    pub fn output(avx2: Avx2, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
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
            *sum = squared(avx2, *sum);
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

        last_layer(avx2, units, &head.slopes, &head.offsets)
    }
);

kernel!(
    #[inline(always)]
    pub fn packed_output(avx2: Avx2, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
        let (indices, zero) = (black_box(indices), _mm256_setzero_si256());
        let mut sums = [[zero; 4]; 2];
        for corner in 0..4 {
            // The nibbles are not masked apart: that would be another step for each register of each row.
            let (mut whole, mut shifted) = ([zero; 2], [zero; 2]);
            for (pattern, rows) in tables.iter().enumerate() {
                let row: [__m256i; 2] =
                    transmute!(rows[usize::from(indices.0[4 * pattern + corner])]);
                for (at, bytes) in row.into_iter().enumerate() {
                    whole[at] = _mm256_add_epi8(whole[at], bytes);
                    shifted[at] = _mm256_add_epi8(shifted[at], _mm256_srli_epi16::<4>(bytes));
                }
            }
            // Of the four nibbles in 16 bits, only the top one has been summed alone. Each other sum
            // also holds sixteen times the sum of the next nibble up, which is taken off from the top down.
            let nibbles = |at: usize| {
                let less = |sums, next, place: u16| {
                    _mm256_sub_epi8(sums, _mm256_and_si256(next, _mm256_set1_epi16(place as i16)))
                };
                let third = less(whole[at], _mm256_slli_epi16::<4>(shifted[at]), 0xf000);
                let high = less(shifted[at], _mm256_srli_epi16::<4>(third), 0x00f0);
                (less(whole[at], _mm256_slli_epi16::<4>(high), 0xf0f0), high)
            };
            let (first, second) = (nibbles(0), nibbles(1));
            let blocks: [[__m128i; 4]; 2] = transmute!([first.0, second.0, first.1, second.1]);
            for (sums, blocks) in sums.iter_mut().zip(blocks) {
                // The sums turn by a block for each corner, and so end where they began.
                let sum = |at: usize| _mm256_add_epi16(sums[at], _mm256_cvtepu8_epi16(blocks[at]));
                *sums = [sum(1), sum(2), sum(3), sum(0)];
            }
        }
        let mut units: Units = transmute!(head.biases);
        for (plane, units) in units.iter_mut().enumerate() {
            let biases = transmute!(head.channel_biases[plane]);
            let mut channels = sums[plane];
            for sum in &mut channels {
                let steps = _mm256_mullo_epi16(*sum, _mm256_set1_epi16(NIBBLE_STEP));
                *sum = squared(avx2, _mm256_add_epi16(steps, biases));
            }
            let mut parts = [zero; PLANE_UNITS];
            for (part, &weights) in parts.iter_mut().zip(&head.weights[plane]) {
                let weights: [__m256i; 4] = transmute!(weights);
                for (channels, weights) in channels.into_iter().zip(weights) {
                    *part = _mm256_add_epi32(*part, _mm256_madd_epi16(channels, weights));
                }
            }
            let four = |at: usize| {
                let pair = |at: usize| _mm256_hadd_epi32(parts[at], parts[at + 1]);
                _mm256_hadd_epi32(pair(at), pair(at + 2))
            };
            let (first, second) = (four(0), four(4));
            let kept = _mm256_blend_epi32::<0xf0>(first, second);
            let crossed = _mm256_permute2x128_si256::<0x21>(first, second);
            *units = _mm256_add_epi32(*units, _mm256_add_epi32(kept, crossed));
        }
        last_layer(avx2, units, &head.slopes, &head.offsets)
    }
);

kernel!(
    #[inline(always)]
    fn squared(_avx2: Avx2, sums: __m256i) -> __m256i {
        let kept = _mm256_min_epi16(
            _mm256_max_epi16(sums, _mm256_setzero_si256()),
            _mm256_set1_epi16(MAX_SUM),
        );
        // Nine bits up and fifteen down, with rounding, divides by `ENTRY_ONE`.
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<4>(kept), _mm256_slli_epi16::<5>(kept))
    }
);

kernel!(
    #[inline(always)]
    fn last_layer(
        _avx2: Avx2,
        units: Units,
        slopes: &[[i32; HIDDEN]; 2],
        offsets: &[i32; 8],
    ) -> i32 {
        let [above, below]: [Units; 2] = transmute!(*slopes);
        let mut terms: __m256i = transmute!(*offsets);
        for (at, unit) in units.into_iter().enumerate() {
            let slopes = _mm256_blendv_epi8(above[at], below[at], _mm256_srai_epi32::<31>(unit));
            let steps = _mm256_srai_epi32::<HIDDEN_SHIFT>(unit);
            terms = _mm256_add_epi32(terms, _mm256_mullo_epi32(steps, slopes));
        }
        let terms: [i32; 8] = transmute!(terms);
        terms.into_iter().fold(0, i32::wrapping_add)
    }
);
