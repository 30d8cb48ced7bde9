//! [`crate::network::output`] and [`crate::packed::output`] in 128-bit vectors.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, i32x4, u8x16};
use zerocopy::transmute_ref;

use crate::network::{
    BLOCK, ENTRY_ONE, HIDDEN, HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH,
};
use crate::packed::{NIBBLE_STEP, PLANE_UNITS, PackedHead};

#[inline(always)]
pub fn output<S: Simd>(simd: S, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
    // As in the AVX2 tier, this keeps `indices` and `pairs` in memory, where they are quicker to get at.
    let indices = black_box(indices);
    let biases: &[[i16; 8]; 2] = transmute_ref!(&head.channel_biases);
    let mut sums: [[i16x8<S>; 2]; 4] = [[biases[0].simd_into(simd), biases[1].simd_into(simd)]; 4];
    for four in 0..PATTERNS / 4 {
        for corner in 0..4 {
            let mut blocks = [simd.splat_i8x16(0); 4];
            for pattern in (0..4).map(|one| 4 * four + one) {
                let row = &tables[pattern][usize::from(indices.0[4 * pattern + corner])];
                let row: &[[i8; BLOCK]; 4] = transmute_ref!(row);
                for (block, &bytes) in blocks.iter_mut().zip(row) {
                    *block += i8x16::simd_from(simd, bytes);
                }
            }
            for (block, bytes) in blocks.into_iter().enumerate() {
                let (sum, (low, high)) = (&mut sums[(corner + block) % 4], simd.widen_i8x16(bytes));
                *sum = [sum[0] + low, sum[1] + high];
            }
        }
    }

    let mut pairs = [[0; 4]; WIDTH / 8];
    for (pairs, &sum) in pairs.iter_mut().zip(sums.as_flattened()) {
        *pairs = *squared(simd, sum).bitcast::<i32x4<S>>();
    }

    let mut units = quarters(simd, &head.biases);
    for (weights, &pair) in head.weights.iter().zip(black_box(&pairs).as_flattened()) {
        let weights: &[[i16; 8]; HIDDEN / 4] = transmute_ref!(weights);
        let pair: i16x8<S> = simd.splat_i32x4(pair).bitcast();
        for (unit, &weights) in units.iter_mut().zip(weights) {
            *unit += simd.pairwise_dot_product_i16x8(pair, weights.simd_into(simd));
        }
    }

    last_layer(simd, units, &head.slopes, &head.offsets)
}

#[inline(always)]
pub fn packed_output<S: Simd>(
    simd: S,
    tables: &Tables,
    head: &PackedHead,
    indices: &Indices,
) -> i32 {
    let indices = black_box(indices);
    let mut sums = [[[simd.splat_i16x8(0); 2]; 4]; 2];
    for corner in 0..4 {
        let (mut whole, mut high) = ([simd.splat_u8x16(0); 4], [simd.splat_u8x16(0); 4]);
        for (pattern, rows) in tables.iter().enumerate() {
            let row = &rows[usize::from(indices.0[4 * pattern + corner])];
            let row: &[[u8; BLOCK]; 4] = transmute_ref!(row);
            for (block, &bytes) in row.iter().enumerate() {
                whole[block] += u8x16::simd_from(simd, bytes);
                high[block] += u8x16::simd_from(simd, bytes) >> 4;
            }
        }
        for block in 0..4 {
            for (sums, bytes) in
                sums.iter_mut().zip([whole[block] - (high[block] << 4), high[block]])
            {
                let (sum, (first, second)) =
                    (&mut sums[(corner + block) % 4], simd.widen_u8x16(bytes));
                *sum =
                    [sum[0] + first.bitcast::<i16x8<S>>(), sum[1] + second.bitcast::<i16x8<S>>()];
            }
        }
    }
    let mut units = head.biases;
    for (plane, units) in units.chunks_mut(PLANE_UNITS).enumerate() {
        let (channels, biases) = (sums[plane].as_flattened_mut(), &head.channel_biases[plane]);
        for (at, sum) in channels.iter_mut().enumerate() {
            *sum = squared(
                simd,
                *sum * NIBBLE_STEP + i16x8::from_slice(simd, &biases[at % 2 * 8..][..8]),
            );
        }
        for (unit, weights) in units.iter_mut().zip(&head.weights[plane]) {
            let mut parts = simd.splat_i32x4(0);
            for (&channels, &weights) in channels.iter().zip(weights.as_chunks::<8>().0) {
                parts += simd.pairwise_dot_product_i16x8(channels, weights.simd_into(simd));
            }
            *unit = parts.iter().fold(*unit, |sum, &part| sum.wrapping_add(part));
        }
    }
    last_layer(simd, quarters(simd, &units), &head.slopes, &head.offsets)
}

#[inline(always)]
fn squared<S: Simd>(simd: S, sums: i16x8<S>) -> i16x8<S> {
    let kept = simd.min_i16x8(simd.max_i16x8(sums, simd.splat_i16x8(0)), simd.splat_i16x8(MAX_SUM));
    let (low, high) = simd.widening_mul_i16x8(kept, kept);
    let round = |square: i32x4<S>| (square + ENTRY_ONE / 2) >> ENTRY_ONE.ilog2();
    simd.saturating_narrow_i32x4(round(low), round(high))
}

#[inline(always)]
fn quarters<S: Simd>(simd: S, numbers: &[i32; HIDDEN]) -> [i32x4<S>; HIDDEN / 4] {
    std::array::from_fn(|at| i32x4::from_slice(simd, &numbers[4 * at..][..4]))
}

#[inline(always)]
fn last_layer<S: Simd>(
    simd: S,
    units: [i32x4<S>; HIDDEN / 4],
    slopes: &[[i32; HIDDEN]; 2],
    offsets: &[i32; 8],
) -> i32 {
    let (above, below) = (quarters(simd, &slopes[0]), quarters(simd, &slopes[1]));
    let mut terms = simd.splat_i32x4(0);
    for (at, unit) in units.into_iter().enumerate() {
        let is_below = unit >> 31;
        terms += (unit >> HIDDEN_SHIFT as u32) * (below[at] & is_below | above[at] & !is_below);
    }
    terms.iter().chain(offsets).fold(0, |sum, &term| sum.wrapping_add(term))
}
