//! The network's numbers, and its arithmetic in plain integers.
//!
//! Each lane picks a row of the table. A row has a block of channels for its own corner and for
//! each of the next three clockwise, so one table serves all four corners and still tells them
//! apart. Each channel of the rows' sum is squared, if it is positive, which lets shapes multiply.
//! The squares go to the [`Head`] of the game's phase.

use std::io;

use memmap2::MmapMut;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::family::{Family, SHAPES};
use super::features::{LEADS, Lanes};
use super::spread::Spread;
use crate::table::pages;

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
/// The table from one shape's first row on. Any 16-bit index fits, so none is checked.
pub type Rows = [Row; 1 << 16];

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
    /// What each of the board's leads adds to the output.
    pub gains: [i32; LEADS],
}

impl Head {
    /// The part of the output that does not come from the table.
    #[inline(always)]
    pub fn worth_of(&self, leads: [i16; LEADS]) -> i32 {
        let terms =
            leads.iter().zip(&self.gains).map(|(&lead, gain)| gain.wrapping_mul(lead.into()));
        terms.fold(0, i32::wrapping_add)
    }
}

/// The weights for one family of boards.
pub struct Network {
    pub family: Family,
    table: MmapMut,
    pub heads: Vec<Head>,
    /// For each of the family's sizes.
    pub spreads: Vec<Spread>,
}

impl Network {
    /// A network that values every board as a draw.
    pub fn blank(family: Family) -> io::Result<Self> {
        let table = pages(WIDTH * family.rows() + size_of::<Rows>())?;
        let spreads = family.sizes().map(Spread::unfitted).collect();
        Ok(Self { family, table, heads: vec![Head::new_zeroed(); family.heads()], spreads })
    }

    /// The rows, one after another.
    pub fn table(&self) -> &[u8] {
        &self.table[..WIDTH * self.family.rows()]
    }

    pub fn table_mut(&mut self) -> &mut [u8] {
        &mut self.table[..WIDTH * self.family.rows()]
    }

    pub fn rows_by_shape(&self) -> [&Rows; SHAPES] {
        self.family.first_rows().map(|first| {
            Rows::ref_from_prefix(&self.table[WIDTH * first..]).expect("the table is padded").0
        })
    }
}

/// The table's part of the output. Sums wrap as they do in vector registers, so that no file of weights
/// can cause a panic or tell the kernels apart.
#[inline(always)]
pub fn output(table: &[&Rows; SHAPES], head: &Head, rows: &Lanes) -> i32 {
    let mut sums = [head.channel_biases; 4];
    for corner in 0..4 {
        for four in 0..SHAPES / 4 {
            let mut bytes = [0i8; WIDTH];
            for shape in (0..4).map(|one| 4 * four + one) {
                let row = &table[shape][usize::from(rows.0[4 * shape + corner])];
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
    let terms = units.into_iter().enumerate().map(|(at, unit)| {
        (unit >> HIDDEN_SHIFT).wrapping_mul(head.slopes[usize::from(unit < 0)][at])
    });
    terms.chain(head.offsets).fold(0, i32::wrapping_add)
}

#[inline(always)]
fn squared(sum: i16) -> i32 {
    (i32::from(sum.clamp(0, MAX_SUM)).pow(2) + ENTRY_ONE / 2) / ENTRY_ONE
}
