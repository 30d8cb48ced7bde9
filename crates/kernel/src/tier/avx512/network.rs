//! [`crate::network::output`] and [`crate::packed::output`] in AVX-512.

use std::arch::x86_64::{
    __m256i, __m512i, _mm512_add_epi8, _mm512_add_epi16, _mm512_add_epi32, _mm512_alignr_epi64,
    _mm512_cvtepi8_epi16, _mm512_cvtepu8_epi16, _mm512_dpwssd_epi32, _mm512_gf2p8affine_epi64_epi8,
    _mm512_madd_epi16, _mm512_mask_blend_epi32, _mm512_max_epi16, _mm512_min_epi16,
    _mm512_movepi32_mask, _mm512_mulhrs_epi16, _mm512_mullo_epi16, _mm512_mullo_epi32,
    _mm512_reduce_add_epi32, _mm512_set1_epi16, _mm512_set1_epi32, _mm512_set1_epi64,
    _mm512_setzero_si512, _mm512_shuffle_i32x4, _mm512_slli_epi16, _mm512_srai_epi32,
    _mm512_sub_epi8, _mm512_unpackhi_epi32, _mm512_unpackhi_epi64, _mm512_unpacklo_epi32,
    _mm512_unpacklo_epi64,
};
use std::hint::black_box;

use fearless_simd::kernel;
use zerocopy::transmute;

use crate::network::{HIDDEN, HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH};
use crate::packed::{NIBBLE_STEP, PLANE_UNITS, PackedHead};

kernel!(
    #[inline(always)]
    pub fn output(avx512: Avx512, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        // As in AVX2, numbers are better loaded from memory than picked out of a register.
        let indices = black_box(indices);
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
            for bytes in turned(avx512, [rows(0), rows(1), rows(2), rows(3)]) {
                let halves: [__m256i; 2] = transmute!(bytes);
                for (sum, half) in sums.iter_mut().zip(halves) {
                    *sum = _mm512_add_epi16(*sum, _mm512_cvtepi8_epi16(half));
                }
            }
        }
        let sums = [squared(avx512, sums[0]), squared(avx512, sums[1])];

        // The hidden units are one register. Four partial sums keep the chains short.
        let pairs: [i32; WIDTH / 2] = transmute!(sums);
        let zero = _mm512_setzero_si512();
        let mut parts = [transmute!(head.biases), zero, zero, zero];
        let pairs = black_box(&pairs).as_chunks::<4>().0;
        for (weights, pairs) in head.weights.as_chunks::<4>().0.iter().zip(pairs) {
            for ((part, &weights), &pair) in parts.iter_mut().zip(weights).zip(pairs) {
                *part = _mm512_dpwssd_epi32(*part, transmute!(weights), _mm512_set1_epi32(pair));
            }
        }
        let [a, b, c, d] = parts;
        let units = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));
        last_layer(avx512, units, &head.slopes, &head.offsets)
    }
);

kernel!(
    #[inline(always)]
    pub fn packed_output(
        avx512: Avx512,
        tables: &Tables,
        head: &PackedHead,
        indices: &Indices,
    ) -> i32 {
        let (indices, zero) = (black_box(indices), _mm512_setzero_si512());
        // These matrices over GF(2) move each byte four bits down, and four bits up.
        let down =
            |bytes| _mm512_gf2p8affine_epi64_epi8::<0>(bytes, _mm512_set1_epi64(0x1020_4080 << 32));
        let up = |bytes| _mm512_gf2p8affine_epi64_epi8::<0>(bytes, _mm512_set1_epi64(0x0102_0408));
        let (mut low, mut high) = ([zero; 4], [zero; 4]);
        for corner in 0..4 {
            let mut whole = zero;
            for (pattern, rows) in tables.iter().enumerate() {
                let row = transmute!(rows[usize::from(indices.0[4 * pattern + corner])]);
                whole = _mm512_add_epi8(whole, row);
                high[corner] = _mm512_add_epi8(high[corner], down(row));
            }
            low[corner] = _mm512_sub_epi8(whole, up(high[corner]));
        }
        let mut parts = [[zero; PLANE_UNITS]; 2];
        for (plane, nibbles) in [low, high].into_iter().enumerate() {
            let mut sums = [zero; 2];
            for bytes in turned(avx512, nibbles) {
                let halves: [__m256i; 2] = transmute!(bytes);
                for (sum, half) in sums.iter_mut().zip(halves) {
                    *sum = _mm512_add_epi16(*sum, _mm512_cvtepu8_epi16(half));
                }
            }
            for sum in &mut sums {
                let steps = _mm512_mullo_epi16(*sum, _mm512_set1_epi16(NIBBLE_STEP));
                let biases = transmute!([head.channel_biases[plane]; 2]);
                *sum = squared(avx512, _mm512_add_epi16(steps, biases));
            }
            for (part, &weights) in parts[plane].iter_mut().zip(&head.weights[plane]) {
                let [first, second]: [__m512i; 2] = transmute!(weights);
                *part = _mm512_dpwssd_epi32(_mm512_madd_epi16(sums[0], first), sums[1], second);
            }
        }
        // Each round halves the registers, and the lanes that a unit's sum is spread over.
        let parts = parts.as_flattened();
        let two = |at: usize| {
            let (a, b) = (parts[at], parts[at + 1]);
            _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b))
        };
        let four = |at: usize| {
            let (a, b) = (two(at), two(at + 2));
            _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b))
        };
        let joined = |a, b| {
            _mm512_add_epi32(_mm512_shuffle_i32x4::<0x88>(a, b), _mm512_shuffle_i32x4::<0xdd>(a, b))
        };
        let units = joined(joined(four(0), four(4)), joined(four(8), four(12)));
        last_layer(
            avx512,
            _mm512_add_epi32(units, transmute!(head.biases)),
            &head.slopes,
            &head.offsets,
        )
    }
);

kernel!(
    /// Each corner's row, with its blocks in the order of the first corner's.
    #[inline(always)]
    fn turned(_avx512: Avx512, rows: [__m512i; 4]) -> [__m512i; 4] {
        let [a, b, c, d] = rows;
        [
            a,
            _mm512_alignr_epi64::<6>(b, b),
            _mm512_alignr_epi64::<4>(c, c),
            _mm512_alignr_epi64::<2>(d, d),
        ]
    }
);

kernel!(
    #[inline(always)]
    fn squared(_avx512: Avx512, sums: __m512i) -> __m512i {
        let positive = _mm512_max_epi16(sums, _mm512_setzero_si512());
        let kept = _mm512_min_epi16(positive, _mm512_set1_epi16(MAX_SUM));
        _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(kept), _mm512_slli_epi16::<5>(kept))
    }
);

kernel!(
    #[inline(always)]
    fn last_layer(
        _avx512: Avx512,
        units: __m512i,
        slopes: &[[i32; HIDDEN]; 2],
        offsets: &[i32; 8],
    ) -> i32 {
        let [above, below]: [__m512i; 2] = transmute!(*slopes);
        let slopes = _mm512_mask_blend_epi32(_mm512_movepi32_mask(units), above, below);
        let steps = _mm512_srai_epi32::<{ HIDDEN_SHIFT as u32 }>(units);
        let terms = _mm512_mullo_epi32(steps, slopes);
        _mm512_reduce_add_epi32(_mm512_add_epi32(terms, transmute!([*offsets, [0; 8]])))
    }
);
