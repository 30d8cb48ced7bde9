//! The AVX2 tier, and what the AVX-512 tier shares with it.

mod children;
pub mod extension;
mod mobility;
mod network;
pub mod one_word;
mod register_board;
mod spokes;
mod wide;

use fearless_simd::{Avx2, Level};

use self::extension::Extension;
use self::register_board::VectorBoard;
use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::cpu::Cpu;
use crate::mobility::MobilityWeights;
use crate::network::{Head, Indices, Tables};
use crate::packed::PackedHead;
use crate::spokes::{Hub, Lanes, Link};
use crate::stability;

/// The proof of AVX2, if the processor has it.
pub fn detect() -> Option<Avx2> {
    Level::new().as_avx2()
}

impl<E: Extension> Cpu for E {
    const NAME: &str = <E as Extension>::NAME;

    type RegisterBoard = VectorBoard<E>;

    #[inline(always)]
    fn load(self, board: Board<1>) -> VectorBoard<E> {
        register_board::load(self, board)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn prefetch<T>(self, target: &T) {
        one_word::prefetch(self.avx2(), std::ptr::from_ref(target).cast());
    }

    #[inline(always)]
    fn moves(self, board: Board<1>) -> Bits<1> {
        one_word::moves(self.avx2(), board)
    }

    #[inline(always)]
    fn flips(self, board: Board<1>, square: usize) -> Bits<1> {
        one_word::union(self.avx2(), self.load(board).runs(square))
    }

    #[inline(always)]
    fn stable(
        self,
        discs: Bits<1>,
        known: Bits<1>,
        empties: Bits<1>,
        borders: &[Bits<1>; 4],
    ) -> Bits<1> {
        one_word::stable(self.avx2(), discs, known, empties, borders)
    }

    #[inline(always)]
    fn wide_moves<const W: usize>(self, board: Board<W>) -> Bits<W> {
        wide::moves(self.avx2(), board)
    }

    #[inline(always)]
    fn wide_flips<const W: usize>(self, board: Board<W>, square: usize) -> Bits<W> {
        wide::flips(self.avx2(), board, square)
    }

    #[inline(always)]
    fn children(self, board: Board<1>, squares: [usize; 4], all: Bits<1>) -> Children {
        children::children(self, board, squares, all)
    }

    #[inline(always)]
    fn replies(self, children: &Children) -> [u64; 4] {
        children::replies(self.avx2(), children)
    }

    #[inline(always)]
    fn stable_counts(self, children: &Children, borders: &[Bits<1>; 4]) -> [u64; 4] {
        stability::count(self, children, borders)
    }

    #[inline(always)]
    fn weighted_mobility(
        self,
        weights: &MobilityWeights,
        children: &Children,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        mobility::weigh(self.avx2(), weights, children, frontier)
    }

    #[inline(always)]
    fn hub_is_move(self, hub: &Hub) -> bool {
        spokes::is_move(self.avx2(), hub)
    }

    #[inline(always)]
    fn hub_runs(self, hub: &Hub) -> Lanes {
        spokes::runs(self.avx2(), hub)
    }

    #[inline(always)]
    fn hub_after(self, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
        spokes::after(self.avx2(), hub, link, runs)
    }

    #[inline(always)]
    fn network_output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        self.output(tables, head, indices)
    }

    #[inline(always)]
    fn packed_output(self, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
        Extension::packed(self, tables, head, indices)
    }
}
