//! Arithmetic on floats, written so that it compiles to vector instructions.

use outflank_kernel::network::WIDTH;

/// Unlike `clamp`, this is two vector instructions.
#[inline(always)]
pub fn limited(number: f32, [least, most]: [f32; 2]) -> f32 {
    let number = if number < most { number } else { most };
    if number > least { number } else { least }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(&terms[..N]) {
        *sum += factor * term;
    }
}

/// Summed in eight lanes, since the compiler may not reorder floats to do so itself.
#[inline(always)]
pub fn dot(left: &[f32; WIDTH], right: &[f32; WIDTH]) -> f32 {
    let mut lanes = [0.0; 8];
    for at in (0..WIDTH).step_by(8) {
        for lane in 0..8 {
            lanes[lane] += left[at + lane] * right[at + lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
