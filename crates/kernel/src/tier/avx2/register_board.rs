//! [`RegisterBoard`] in AVX2: each side's discs in all four lanes of a register.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256 as and, _mm256_cmpeq_epi8, _mm256_movemask_epi8,
    _mm256_or_si256 as or, _mm256_permute4x64_epi64, _mm256_shuffle_epi8, _mm256_shuffle_epi32,
    _mm256_testz_si256, _mm256_xor_si256 as xor,
};

use fearless_simd::kernel;
use zerocopy::transmute;

use super::extension::Extension;
use super::one_word::splat;
use crate::bits::Bits;
use crate::board::Board;
use crate::line::place_on;
use crate::register_board::RegisterBoard;

#[derive(Clone, Copy)]
pub struct VectorBoard<E> {
    cpu: E,
    own: __m256i,
    other: __m256i,
}

/// For each place of each line through a square: which row holds it, and its bit there.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Gather {
    rows: [u8; 32],
    bits: [u8; 32],
}

const GATHERS: &[Gather; 64] = &{
    // A place beyond the frame reads a row of zeros, which never has its bit.
    let mut gathers = [Gather { rows: [0x80; 32], bits: [1; 32] }; 64];
    let mut at = 0;
    while at < 64 * 32 {
        let (square, byte) = (at / 32, at % 32);
        if let Some((row, column)) = place_on(square, byte / 8, byte % 8) {
            (gathers[square].rows[byte], gathers[square].bits[byte]) = (row as u8, 1 << column);
        }
        at += 1;
    }
    gathers
};

const SINGLES: &[Bits<1>; 64] = &{
    let mut singles = [Bits::NONE; 64];
    let mut square = 0;
    while square < 64 {
        singles[square] = Bits::NONE.with(square);
        square += 1;
    }
    singles
};

impl<E: Extension> VectorBoard<E> {
    /// The discs that a move on `square` flips along each axis.
    #[inline(always)]
    pub fn runs(self, square: usize) -> __m256i {
        self.cpu.runs(self.own, self.other, square)
    }
}

impl<E: Extension> RegisterBoard for VectorBoard<E> {
    #[inline(always)]
    fn play(self, square: usize) -> Option<Self> {
        let [own, other] =
            play(self.cpu.avx2(), [self.own, self.other], self.runs(square), square)?;
        Some(Self { own, other, ..self })
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }

    #[inline(always)]
    fn board(self) -> Board<1> {
        let [[own, ..], [other, ..]]: [[u64; 4]; 2] = transmute!([self.own, self.other]);
        Board { own: Bits([own]), other: Bits([other]) }
    }

    #[inline(always)]
    fn lines(self, square: usize) -> [usize; 4] {
        let [a, b, c, d] = lines(self.cpu.avx2(), self.own, square).to_le_bytes();
        [a.into(), b.into(), c.into(), d.into()]
    }
}

#[inline(always)]
pub fn load<E: Extension>(cpu: E, board: Board<1>) -> VectorBoard<E> {
    let [own, other] = spread(cpu.avx2(), board);
    VectorBoard { cpu, own, other }
}

kernel!(
    #[inline(always)]
    fn spread(_avx2: Avx2, board: Board<1>) -> [__m256i; 2] {
        [splat(board.own), splat(board.other)]
    }
);

kernel!(
    #[inline(always)]
    fn play(
        _avx2: Avx2,
        sides: [__m256i; 2],
        runs: __m256i,
        square: usize,
    ) -> Option<[__m256i; 2]> {
        if _mm256_testz_si256(runs, runs) != 0 {
            return None;
        }
        let pairs = or(runs, _mm256_shuffle_epi32::<0x4e>(runs));
        let flips = or(pairs, _mm256_permute4x64_epi64::<0x4e>(pairs));
        let [own, other] = sides;
        Some([xor(other, flips), xor(or(own, splat(SINGLES[square % 64])), flips)])
    }
);

kernel!(
    #[inline(always)]
    fn lines(_avx2: Avx2, discs: __m256i, square: usize) -> i32 {
        let Gather { rows, bits } = GATHERS[square % 64];
        let bits: __m256i = transmute!(bits);
        let held = and(_mm256_shuffle_epi8(discs, transmute!(rows)), bits);
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(held, bits))
    }
);
