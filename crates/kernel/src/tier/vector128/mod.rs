//! The tier for 128-bit vectors: NEON, and WebAssembly's SIMD. Both have much the same instructions, so
//! the kernels are written once, in those of `fearless_simd`.

mod children;
mod network;
mod register_board;
mod spokes;

use fearless_simd::Simd;

use self::register_board::VectorBoard;
use super::Portable;
use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::cpu::Cpu;
use crate::mobility::MobilityWeights;
use crate::network::{Head, Indices, Tables};
use crate::packed::PackedHead;
use crate::spokes::{Hub, Lanes, Link};
use crate::stability;

#[derive(Clone, Copy)]
pub struct Vector128<S>(pub S);

impl<S: Simd> Cpu for Vector128<S> {
    const NAME: &str = if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" };

    type RegisterBoard = VectorBoard<S>;

    #[inline(always)]
    fn load(self, board: Board<1>) -> VectorBoard<S> {
        VectorBoard::load(self.0, board)
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn moves(self, board: Board<1>) -> Bits<1> {
        self.load(board).moves() & !board.discs()
    }

    #[inline(always)]
    fn children(self, board: Board<1>, squares: [usize; 4], all: Bits<1>) -> Children {
        children::children(self.0, board, squares, all)
    }

    #[inline(always)]
    fn replies(self, children: &Children) -> [u64; 4] {
        children::replies(self.0, children)
    }

    #[inline(always)]
    fn stable_counts(self, children: &Children, borders: &[Bits<1>; 4]) -> [u64; 4] {
        stability::count(self.0, children, borders)
    }

    #[inline(always)]
    fn weighted_mobility(
        self,
        weights: &MobilityWeights,
        children: &Children,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        children::weigh(self.0, weights, children, frontier)
    }

    #[inline(always)]
    fn hub_is_move(self, hub: &Hub) -> bool {
        spokes::is_move(self.0, hub)
    }

    #[inline(always)]
    fn hub_runs(self, hub: &Hub) -> Lanes {
        spokes::runs(self.0, hub)
    }

    #[inline(always)]
    fn hub_after(self, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
        // In WebAssembly this is quicker than a swizzle for each crossing.
        Portable.hub_after(hub, link, runs)
    }

    #[inline(always)]
    fn network_output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        network::output(self.0, tables, head, indices)
    }

    #[inline(always)]
    fn packed_output(self, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
        network::packed_output(self.0, tables, head, indices)
    }
}
