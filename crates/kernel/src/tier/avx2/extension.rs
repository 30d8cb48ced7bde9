//! The kernels that the AVX-512 tier replaces. It shares the others.

use std::arch::x86_64::__m256i;

use fearless_simd::{Avx2, Simd};

use super::{network, one_word};
use crate::network::{Head, Indices, Tables};
use crate::packed::PackedHead;

/// AVX2, or an instruction set that includes it.
pub trait Extension: Simd {
    const NAME: &str;

    fn avx2(self) -> Avx2;

    /// The discs that a move on `square` flips along each axis, from each side's discs in every lane.
    fn runs(self, own: __m256i, other: __m256i, square: usize) -> __m256i;

    /// [`crate::network::output`].
    fn output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32;

    /// [`crate::packed::output`].
    fn packed(self, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32;
}

impl Extension for Avx2 {
    const NAME: &str = "avx2";

    #[inline(always)]
    fn avx2(self) -> Avx2 {
        self
    }

    #[inline(always)]
    fn runs(self, own: __m256i, other: __m256i, square: usize) -> __m256i {
        one_word::runs(self, own, other, square)
    }

    #[inline(always)]
    fn output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        network::output(self, tables, head, indices)
    }

    #[inline(always)]
    fn packed(self, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
        network::packed_output(self, tables, head, indices)
    }
}
