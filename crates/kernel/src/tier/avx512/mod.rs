//! The AVX-512 tier, for Ice Lake, Zen 4 and later. It shares AVX2's other kernels, in which the
//! compiler then joins pairs of logical steps and has twice the registers.

mod network;

use std::arch::x86_64::{
    __m256i, _mm256_add_epi64, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_lzcnt_epi64, _mm256_mask_or_epi64, _mm256_maskz_mov_epi64, _mm256_set1_epi64x,
    _mm256_srav_epi64, _mm256_test_epi64_mask as meet, _mm256_xor_si256 as xor,
};

use fearless_simd::{Avx2, Avx512, Level, Simd, kernel};

use super::avx2::extension::Extension;
use super::avx2::one_word::lanes;
use crate::frame::Frame;
use crate::network::{Head, Indices, Tables};
use crate::packed::PackedHead;

/// The proof of AVX-512, if the processor has it.
pub fn detect() -> Option<Avx512> {
    Level::new().as_avx512()
}

impl Extension for Avx512 {
    const NAME: &str = "avx512";

    #[inline(always)]
    fn avx2(self) -> Avx2 {
        self.level().as_avx2().expect("AVX-512 includes it")
    }

    #[inline(always)]
    fn runs(self, own: __m256i, other: __m256i, square: usize) -> __m256i {
        runs(self, own, other, square)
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

kernel!(
    #[inline(always)]
    fn runs(_avx512: Avx512, own: __m256i, other: __m256i, square: usize) -> __m256i {
        let rays = Frame::<1>::rays(square);
        let (up, down) = (lanes(&rays.up), lanes(&rays.down));

        // Upward, the run ends at the lowest square that is not the opponent's. Subtracting one from
        // those squares changes every bit up to there.
        let stops = not_and(other, up);
        let reached = and(xor(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))), up);
        let runs = _mm256_maskz_mov_epi64(meet(reached, own), and(reached, other));

        // Downward it ends at the highest such square, to which the sign bit is smeared.
        let gap = _mm256_lzcnt_epi64(not_and(other, down));
        let reached = and(_mm256_srav_epi64(_mm256_set1_epi64x(i64::MIN), gap), down);
        _mm256_mask_or_epi64(runs, meet(reached, own), runs, and(reached, other))
    }
);
