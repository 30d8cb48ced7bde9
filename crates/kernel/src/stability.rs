//! The stable discs of four [`Children`], counted at once.
//!
//! [`crate::portable::stable`] goes on until it finds no more. Its last round is wasted and the end
//! of its loop is mispredicted, so this takes a fixed number of rounds, and may miss a few discs.
//! It is written once, in the vectors of `fearless_simd`, for every tier.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use crate::bits::Bits;
use crate::children::Children;
use crate::frame::Frame;

/// Each round finds the discs that lean on those found before. A fourth saves no more than it costs.
pub const ROUNDS: usize = 3;

/// On each of `children`, how many discs of the side that moved are found to be stable. `borders` has,
/// for each axis, the squares with no neighbour on one side.
#[inline(always)]
pub fn count<S: Simd>(simd: S, children: &Children, borders: &[Bits<1>; 4]) -> [u64; 4] {
    let discs: u64x4<S> = children.other.simd_into(simd);
    let empties: u64x4<S> = children.empties.simd_into(simd);
    // Along each axis, the squares where no disc can be flipped.
    let safe = [
        full_rows(empties) | borders[0].0[0],
        full_columns(empties) | borders[1].0[0],
        full_diagonals(empties, 2) | borders[2].0[0],
        full_diagonals(empties, 3) | borders[3].0[0],
    ];

    // Whole runs along an edge are taken first, since rounds would take one disc of them at a time.
    let diagonally = safe[2] & safe[3];
    let (along_row, along_column) =
        (discs & (diagonally & safe[1]), discs & (diagonally & safe[0]));
    let anchors = discs & (diagonally & safe[0] & safe[1]);
    // A carry runs to the right. One that leaves its row lands on a border, so on an anchor or on nothing.
    let mut stable = along_row & !(along_row + anchors)
        | fill::<S, false>(anchors, along_row, 1)
        | fill::<S, false>(anchors, along_column, 8)
        | fill::<S, true>(anchors, along_column, 8);

    for _ in 0..ROUNDS {
        let mut grown = discs;
        for (safe, step) in safe.into_iter().zip(Frame::<1>::STEPS) {
            grown &= safe | stable << step as u32 | stable >> step as u32;
        }
        stable = grown;
    }
    *simd.count_ones_u64x4(stable)
}

#[inline(always)]
fn full_rows<S: Simd>(empties: u64x4<S>) -> u64x4<S> {
    let (simd, rows) = (empties.simd, empties.bitcast::<u8x32<S>>());
    rows.simd_eq(0).select(u8x32::splat(simd, u8::MAX), u8x32::splat(simd, 0)).bitcast()
}

#[inline(always)]
fn full_columns<S: Simd>(mut empties: u64x4<S>) -> u64x4<S> {
    for turn in [32, 16, 8] {
        empties |= empties >> turn | empties << (64 - turn);
    }
    !empties
}

#[inline(always)]
fn full_diagonals<S: Simd>(empties: u64x4<S>, axis: usize) -> u64x4<S> {
    let [up, down] = [Frame::<1>::UP_LANDINGS[axis].0[0], Frame::<1>::DOWN_LANDINGS[axis].0[0]];
    let (simd, step) = (empties.simd, Frame::<1>::STEPS[axis] as u32);
    !(fill::<S, true>(empties, u64x4::splat(simd, up), step)
        | fill::<S, false>(empties, u64x4::splat(simd, down), step))
}

/// Kogge-Stone: `squares`, and those of `through` that they reach by steps up or down in index.
#[inline(always)]
fn fill<S: Simd, const UP: bool>(
    mut squares: u64x4<S>,
    mut through: u64x4<S>,
    step: u32,
) -> u64x4<S> {
    for by in [step, 2 * step, 4 * step] {
        squares |= through & if UP { squares << by } else { squares >> by };
        through &= if UP { through << by } else { through >> by };
    }
    squares
}
