//! Inference for the evaluation's network, in integers.
//!
//! Like NNUE, it adds up rows of a large table and passes the sum through small dense layers.
//! Each pattern is read at each of the board's four corners, and its index picks a row. A row has a
//! block of channels for its own corner and for each of the next three clockwise, so one table
//! serves all four corners and still tells them apart. The sum goes through a squared, clipped
//! ReLU, which lets patterns multiply, and then through the [`Head`] of the game's phase.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The patterns that are read at each corner.
pub const PATTERNS: usize = 16;
/// A lane for each pattern at each corner: `4 * pattern + corner`, clockwise from the top left.
pub const LANES: usize = 4 * PATTERNS;
/// Features of the whole board, such as mobility, that are added straight to the output.
pub const LINEAR_FEATURES: usize = 8;

/// A pattern index for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Indices(pub [u16; LANES]);

impl Indices {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    #[must_use]
    pub fn with(mut self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    #[must_use]
    pub fn plus(self, other: &Self) -> Self {
        self.with(other, u16::wrapping_add)
    }
}

/// Channels for one corner: an AVX2 register of sums.
pub const BLOCK: usize = 16;
/// Channels in a row: a cache line.
pub const WIDTH: usize = 4 * BLOCK;
/// Units in a head's hidden layer.
pub const HIDDEN: usize = 16;

/// The table's numbers are this small so that four rows can be added as bytes.
pub const MAX_ENTRY: i8 = 31;
/// The integer that stands for 1 in the table and its sums.
pub const ENTRY_ONE: i32 = 64;
/// A larger sum counts as this, so that its square fits 16 bits.
pub const MAX_SUM: i16 = 1023;
/// The integer that stands for 1 in a head's weights.
pub const WEIGHT_ONE: i32 = 1024;
/// A hidden unit is shifted down by this many bits, to leave room for the last product.
pub const HIDDEN_SHIFT: i32 = 6;
/// The integer that stands for 1 in the output, where 1 is a quarter of the board's squares.
pub const OUTPUT_ONE: i32 = ((ENTRY_ONE * WEIGHT_ONE) >> HIDDEN_SHIFT) * WEIGHT_ONE;

pub type Row = [i8; WIDTH];
/// The table from one pattern's first row on. Any 16-bit index fits, so none is checked.
pub type Rows = [Row; 1 << 16];
/// Each pattern's rows.
pub type Tables<'a> = [&'a Rows; PATTERNS];

/// The layers after the table.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(32))]
pub struct Head {
    /// Added to every block before it is squared.
    pub channel_biases: [i16; BLOCK],
    /// By pair of channels, then by hidden unit: the order in which AVX2 multiplies.
    pub weights: [[[i16; 2]; HIDDEN]; WIDTH / 2],
    pub biases: [i32; HIDDEN],
    /// What a hidden unit adds to the output for each step above zero, and for each step below.
    pub slopes: [[i32; HIDDEN]; 2],
    /// They are added up. One for each lane of a register saves a scalar step.
    pub offsets: [i32; 8],
    /// What each of the linear features adds to the output.
    pub linear_weights: [i32; LINEAR_FEATURES],
}

/// The part of the output that does not come from the table.
#[inline(always)]
pub fn linear_output(weights: &[i32; LINEAR_FEATURES], features: [i16; LINEAR_FEATURES]) -> i32 {
    let terms =
        features.iter().zip(weights).map(|(&feature, weight)| weight.wrapping_mul(feature.into()));
    terms.fold(0, i32::wrapping_add)
}

/// The table's part of the output. Sums wrap as they do in vector registers, so that no file of weights
/// can cause a panic or tell the kernels apart.
#[inline(always)]
pub fn output(tables: &Tables, head: &Head, indices: &Indices) -> i32 {
    let mut sums = [head.channel_biases; 4];
    for corner in 0..4 {
        for four in 0..PATTERNS / 4 {
            let mut bytes = [0i8; WIDTH];
            for pattern in (0..4).map(|one| 4 * four + one) {
                let row = &tables[pattern][usize::from(indices.0[4 * pattern + corner])];
                bytes.iter_mut().zip(row).for_each(|(sum, &entry)| *sum = sum.wrapping_add(entry));
            }
            for (block, bytes) in bytes.chunks(BLOCK).enumerate() {
                for (sum, &byte) in sums[(corner + block) % 4].iter_mut().zip(bytes) {
                    *sum = sum.wrapping_add(byte.into());
                }
            }
        }
    }
    let mut units = head.biases;
    for (pair, weights) in sums.as_flattened().chunks(2).zip(&head.weights) {
        let (first, second) = (squared(pair[0]), squared(pair[1]));
        for (unit, weights) in units.iter_mut().zip(weights) {
            *unit =
                unit.wrapping_add(first * i32::from(weights[0]) + second * i32::from(weights[1]));
        }
    }
    head.offsets.into_iter().fold(last_layer(units, &head.slopes), i32::wrapping_add)
}

#[inline(always)]
pub(crate) fn last_layer(units: [i32; HIDDEN], slopes: &[[i32; HIDDEN]; 2]) -> i32 {
    let terms = units
        .into_iter()
        .enumerate()
        .map(|(at, unit)| (unit >> HIDDEN_SHIFT).wrapping_mul(slopes[usize::from(unit < 0)][at]));
    terms.fold(0, i32::wrapping_add)
}

#[inline(always)]
pub(crate) fn squared(sum: i16) -> i32 {
    (i32::from(sum.clamp(0, MAX_SUM)).pow(2) + ENTRY_ONE / 2) / ENTRY_ONE
}
