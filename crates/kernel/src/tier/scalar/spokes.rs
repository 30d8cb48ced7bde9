//! A [`Hub`]'s routines with the same few steps for every spoke, and no shift or look-up by lane.
//! So a compiler can put them in any vector registers, even SSE2's.

use std::array::from_fn;

use crate::spokes::{BIT_SHIFT, Hub, Lanes, Link, RUN_SHIFT, SPOKE_BITS};

/// Where a float keeps its exponent, and that of 1.
const EXPONENT_SHIFT: u32 = 23;
const EXPONENT_BIAS: u32 = 127;

/// The own disc that ends each spoke's run, if there is one. Adding one carries through the run to it.
#[inline(always)]
fn anchors(hub: &Hub) -> Lanes {
    from_fn(|spoke| (hub.other[spoke] + 1) & hub.own[spoke])
}

#[inline(always)]
pub fn is_move(hub: &Hub) -> bool {
    anchors(hub).into_iter().fold(0, |any, anchor| any | anchor) > 1
}

#[inline(always)]
pub fn runs(hub: &Hub) -> Lanes {
    // An anchor is a power of two, whose exponent is the run's length. The 1 makes no anchor a run of none.
    let exponent = |anchor: u32| ((anchor | 1) as i32 as f32).to_bits() >> EXPONENT_SHIFT;
    anchors(hub).map(|anchor| exponent(anchor) - EXPONENT_BIAS)
}

#[inline(always)]
pub fn after(hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
    let mut crossed = [0; 8];
    for (turn, crossings) in link.crossings.iter().enumerate() {
        // Opposite spokes are one line, which another crosses at most once.
        let reached: [u32; 4] = from_fn(|line| {
            let (crossing, axis) = (crossings[line] | crossings[line + 4], (line + turn + 1) % 4);
            let is_opposite = ((crossing << 29) as i32 >> 31) as u32;
            let run = runs[axis] ^ is_opposite & (runs[axis] ^ runs[axis + 4]);
            u32::from((run << RUN_SHIFT) as i32 > crossing as i32).wrapping_neg()
        });
        crossed = from_fn(|spoke| crossed[spoke] | crossings[spoke] & reached[spoke % 4]);
    }
    let taken: Lanes = from_fn(|spoke| {
        // Floats shift by multiplying. Adding the number whose last place is 1 leaves an integer's bits.
        let power = |exponent: u32| f32::from_bits(exponent << EXPONENT_SHIFT);
        let run = power(EXPONENT_BIAS + 1 + runs[spoke]) - power(EXPONENT_BIAS - runs[spoke ^ 4]);
        let along = link.through[spoke] as i32 as f32 * run + power(EXPONENT_BIAS + EXPONENT_SHIFT);
        (along.to_bits() | crossed[spoke] >> BIT_SHIFT) & SPOKE_BITS
    });
    Hub {
        own: from_fn(|spoke| hub.other[spoke] & !taken[spoke]),
        other: from_fn(|spoke| hub.own[spoke] | taken[spoke]),
    }
}
