//! [`crate::network::output`] in 128-bit vectors.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, i32x4};
use zerocopy::transmute_ref;

use crate::network::{
    BLOCK, ENTRY_ONE, HIDDEN, HIDDEN_SHIFT, Head, Indices, MAX_SUM, PATTERNS, Tables, WIDTH,
};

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
        let kept =
            simd.min_i16x8(simd.max_i16x8(sum, simd.splat_i16x8(0)), simd.splat_i16x8(MAX_SUM));
        let (low, high) = simd.widening_mul_i16x8(kept, kept);
        let round = |square: i32x4<S>| (square + ENTRY_ONE / 2) >> ENTRY_ONE.ilog2();
        *pairs = *simd.saturating_narrow_i32x4(round(low), round(high)).bitcast::<i32x4<S>>();
    }

    let quarters = |numbers: &[i32; HIDDEN]| -> [i32x4<S>; HIDDEN / 4] {
        std::array::from_fn(|at| i32x4::from_slice(simd, &numbers[4 * at..][..4]))
    };
    let mut units = quarters(&head.biases);
    for (weights, &pair) in head.weights.iter().zip(black_box(&pairs).as_flattened()) {
        let weights: &[[i16; 8]; HIDDEN / 4] = transmute_ref!(weights);
        let pair: i16x8<S> = simd.splat_i32x4(pair).bitcast();
        for (unit, &weights) in units.iter_mut().zip(weights) {
            *unit += simd.pairwise_dot_product_i16x8(pair, weights.simd_into(simd));
        }
    }

    let (above, below) = (quarters(&head.slopes[0]), quarters(&head.slopes[1]));
    let mut terms = simd.splat_i32x4(0);
    for (at, unit) in units.into_iter().enumerate() {
        let is_below = unit >> 31;
        terms += (unit >> HIDDEN_SHIFT as u32) * (below[at] & is_below | above[at] & !is_below);
    }
    terms.iter().chain(&head.offsets).fold(0, |sum, &term| sum.wrapping_add(term))
}
