//! A [`Hub`]'s runs, with four spokes in each of two vectors.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, u32x4};

use crate::spokes::{Hub, Lanes};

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
