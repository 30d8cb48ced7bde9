//! A [`Hub`]'s routines, with four spokes in each of two vectors.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, u8x16, u32x4};

use crate::spokes::{BIT_SHIFT, Hub, Lanes, Link, RUN_SHIFT, SPOKE_BITS};

#[inline(always)]
fn halves<S: Simd>(simd: S, lanes: &Lanes) -> [u32x4<S>; 2] {
    [u32x4::from_slice(simd, &lanes[..4]), u32x4::from_slice(simd, &lanes[4..])]
}

#[inline(always)]
fn whole<S: Simd>(halves: [u32x4<S>; 2]) -> Lanes {
    zerocopy::transmute!([*halves[0], *halves[1]])
}

/// The own disc that ends each spoke's run, if there is one. Adding one carries through the run to it.
#[inline(always)]
fn anchors<S: Simd>(simd: S, hub: &Hub) -> [u32x4<S>; 2] {
    let (own, other) = (halves(simd, &hub.own), halves(simd, &hub.other));
    [(other[0] + 1) & own[0], (other[1] + 1) & own[1]]
}

#[inline(always)]
pub fn is_move<S: Simd>(simd: S, hub: &Hub) -> bool {
    let [low, high] = anchors(simd, hub);
    simd.simd_eq_u32x4((low | high) >> 1, simd.splat_u32x4(0)).any_false()
}

#[inline(always)]
pub fn runs<S: Simd>(simd: S, hub: &Hub) -> Lanes {
    // An anchor is a power of two or zero. Its exponent as a float is the run's length.
    let length = |anchors: u32x4<S>| {
        let float: u32x4<S> = simd.cvt_f32_i32x4(anchors.bitcast::<i32x4<S>>()).bitcast();
        simd.max_u32x4(float >> 23, simd.splat_u32x4(127)) - 127
    };
    let [low, high] = anchors(simd, hub);
    whole([length(low), length(high)])
}

#[inline(always)]
pub fn after<S: Simd>(simd: S, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
    let (own, other, runs) = (halves(simd, &hub.own), halves(simd, &hub.other), halves(simd, runs));
    // The first four runs are in bytes 0, 4, 8 and 12, and each of the others follows its opposite.
    let run_bytes: u8x16<S> = (runs[0] | runs[1] << 8).bitcast();
    let mut taken = [simd.splat_u32x4(0); 2];
    for crossings in &link.crossings {
        for (taken, crossings) in taken.iter_mut().zip(halves(simd, crossings)) {
            let byte = (crossings & 3) << 2 | (crossings & 4) >> 2;
            // The other three bytes of a lane pick byte 0, which the shift drops.
            let run: u32x4<S> = simd.swizzle_dyn_u8x16(run_bytes, byte.bitcast()).bitcast();
            let is_reached = (crossings - (run << RUN_SHIFT as u32)).bitcast::<i32x4<S>>() >> 31;
            *taken |= crossings & is_reached.bitcast::<u32x4<S>>();
        }
    }
    taken = [taken[0] >> BIT_SHIFT as u32 & SPOKE_BITS, taken[1] >> BIT_SHIFT as u32 & SPOKE_BITS];
    // Few links have a spoke through the move, and WebAssembly has no shift by lane.
    let through = halves(simd, &link.through);
    if simd.simd_eq_u32x4(through[0] | through[1], simd.splat_u32x4(0)).any_false() {
        for half in 0..2 {
            let beyond = simd.shlv_u32x4(through[half], runs[half] + 1);
            taken[half] |= beyond - simd.shrv_u32x4(through[half], runs[1 - half]);
        }
    }
    Hub {
        own: whole([other[0] & !taken[0], other[1] & !taken[1]]),
        other: whole([own[0] | taken[0], own[1] | taken[1]]),
    }
}
