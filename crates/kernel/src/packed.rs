//! Inference for a network with a packed table.
//!
//! Wider rows make a network more accurate, but fetching them takes about half of its time. So a
//! packed table has twice the channels of [`crate::network`]'s in the same cache line, at four bits
//! each. The low and the high nibbles are two *planes*, and each feeds half of the hidden units.
//!
//! The vector kernels never mask a low nibble out. They add up whole bytes, and the high nibbles apart.
//! A sum of low nibbles fits a byte, so it is the first sum less sixteen times the second, modulo 256.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::network::{BLOCK, HIDDEN, Indices, LINEAR_FEATURES, Tables, WIDTH, last_layer, squared};

/// The nibble that stands for 0.
pub const NIBBLE_ZERO: i16 = 8;
/// What a nibble's step adds to a sum.
pub const NIBBLE_STEP: i16 = 2;
/// The hidden units that read one plane.
pub const PLANE_UNITS: usize = HIDDEN / 2;

/// The layers after the table. They are those of [`crate::network::Head`], unless it says otherwise.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub struct PackedHead {
    /// By plane. They also take [`NIBBLE_ZERO`] off for every lane.
    pub channel_biases: [[i16; BLOCK]; 2],
    /// By plane, then by hidden unit.
    pub weights: [[[i16; WIDTH]; PLANE_UNITS]; 2],
    pub biases: [i32; HIDDEN],
    pub slopes: [[i32; HIDDEN]; 2],
    pub offsets: [i32; 8],
    pub linear_weights: [i32; LINEAR_FEATURES],
}

/// The table's part of the output. Sums wrap, as in [`crate::network::output`].
#[inline(always)]
pub fn output(tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
    let mut sums = [[head.channel_biases[0]; 4], [head.channel_biases[1]; 4]];
    for corner in 0..4 {
        // A corner's sixteen nibbles fit a byte.
        let (mut low, mut high) = ([0u8; WIDTH], [0u8; WIDTH]);
        for (pattern, rows) in tables.iter().enumerate() {
            let row = &rows[usize::from(indices.0[4 * pattern + corner])];
            for at in 0..WIDTH {
                low[at] = low[at].wrapping_add(row[at] as u8 & 15);
                high[at] = high[at].wrapping_add(row[at] as u8 >> 4);
            }
        }
        for (sums, nibbles) in sums.iter_mut().zip([low, high]) {
            for (block, bytes) in nibbles.chunks(BLOCK).enumerate() {
                for (sum, &byte) in sums[(corner + block) % 4].iter_mut().zip(bytes) {
                    *sum = sum.wrapping_add(i16::from(byte) * NIBBLE_STEP);
                }
            }
        }
    }
    let mut units = head.biases;
    for (plane, units) in units.chunks_mut(PLANE_UNITS).enumerate() {
        let mut channels = [0; WIDTH];
        for (channel, &sum) in channels.iter_mut().zip(sums[plane].as_flattened()) {
            *channel = squared(sum) as i16;
        }
        for (unit, weights) in units.iter_mut().zip(&head.weights[plane]) {
            let terms = channels
                .iter()
                .zip(weights)
                .map(|(&channel, &weight)| i32::from(channel) * i32::from(weight));
            *unit = terms.fold(*unit, i32::wrapping_add);
        }
    }
    head.offsets.into_iter().fold(last_layer(units, &head.slopes), i32::wrapping_add)
}
