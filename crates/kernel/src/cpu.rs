//! The kernels that a tier may override.

use fearless_simd::{Level, dispatch};

use crate::bits::Bits;
use crate::board::Board;
use crate::children::Children;
use crate::mobility::MobilityWeights;
use crate::network::{self, Head, Indices, Tables};
use crate::packed::{self, PackedHead};
use crate::register_board::RegisterBoard;
use crate::spokes::{Hub, Lanes, Link};
use crate::{portable, stability};

/// Proof that the processor has an instruction set, with the kernels for it.
///
/// Every tier must give the same results as the defaults, so that all search the same nodes.
pub trait Cpu: Copy + Send + Sync + 'static {
    const NAME: &str;

    type RegisterBoard: RegisterBoard;

    fn load(self, board: Board<1>) -> Self::RegisterBoard;

    /// Runs `work` compiled with these instructions on. Use it through [`compiled!`](crate::compiled).
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Asks for the cache line of `target` ahead of its use.
    #[inline(always)]
    fn prefetch<T>(self, _target: &T) {}

    // The default kernels of the one-word frame are too long to gain from inlining.

    /// [`portable::moves`] in the one-word frame.
    #[inline(never)]
    fn moves(self, board: Board<1>) -> Bits<1> {
        portable::moves(board)
    }

    /// [`portable::flips`] in the one-word frame.
    #[inline(never)]
    fn flips(self, board: Board<1>, square: usize) -> Bits<1> {
        portable::flips(board, square)
    }

    /// [`portable::stable`] in the one-word frame.
    #[inline(never)]
    fn stable(
        self,
        discs: Bits<1>,
        known: Bits<1>,
        empties: Bits<1>,
        borders: &[Bits<1>; 4],
    ) -> Bits<1> {
        portable::stable(discs, known, empties, borders)
    }

    /// [`portable::moves`] in the wider frames.
    #[inline(always)]
    fn wide_moves<const W: usize>(self, board: Board<W>) -> Bits<W> {
        portable::moves(board)
    }

    /// [`portable::flips`] in the wider frames.
    #[inline(always)]
    fn wide_flips<const W: usize>(self, board: Board<W>, square: usize) -> Bits<W> {
        portable::flips(board, square)
    }

    /// The children after a move on each of `squares`, on a board whose squares are `all`.
    #[inline(always)]
    fn children(self, board: Board<1>, squares: [usize; 4], all: Bits<1>) -> Children {
        let mut children = Children::default();
        for (at, square) in squares.into_iter().enumerate() {
            if square != Children::NO_SQUARE {
                let child = board.after(square, self.flips(board, square));
                (children.own[at], children.other[at]) = (child.own.0[0], child.other.0[0]);
                children.empties[at] = (all ^ child.discs()).0[0];
            }
        }
        children
    }

    /// The moves on each of `children`.
    #[inline(always)]
    fn replies(self, children: &Children) -> [u64; 4] {
        let mut replies = [0; 4];
        for (at, replies) in replies.iter_mut().enumerate() {
            if children.empties[at] != 0 {
                *replies = self.moves(children.child(at).0).0[0] & children.empties[at];
            }
        }
        replies
    }

    /// [`stability::count`], for the side that moved to each of `children`.
    #[inline(always)]
    fn stable_counts(self, children: &Children, borders: &[Bits<1>; 4]) -> [u64; 4] {
        // These are the vectors that every processor of the target has, such as SSE2's.
        dispatch!(Level::baseline(), simd => stability::count(simd, children, borders))
    }

    /// [`MobilityWeights::weigh`].
    #[inline(always)]
    fn weighted_mobility(
        self,
        weights: &MobilityWeights,
        children: &Children,
        frontier: Bits<1>,
    ) -> [u32; 4] {
        weights.weigh(children, frontier)
    }

    /// Whether a move on the hub's square flips anything.
    #[inline(always)]
    fn hub_is_move(self, hub: &Hub) -> bool {
        hub.runs() != [0; 8]
    }

    /// [`Hub::runs`].
    #[inline(always)]
    fn hub_runs(self, hub: &Hub) -> Lanes {
        hub.runs()
    }

    /// [`Hub::after`], for runs that a move on the board can have.
    #[inline(always)]
    fn hub_after(self, hub: &Hub, link: &Link, runs: &Lanes) -> Hub {
        hub.after(link, runs)
    }

    /// [`network::output`].
    #[inline(always)]
    fn network_output(self, tables: &Tables, head: &Head, indices: &Indices) -> i32 {
        network::output(tables, head, indices)
    }

    /// [`packed::output`].
    #[inline(always)]
    fn packed_output(self, tables: &Tables, head: &PackedHead, indices: &Indices) -> i32 {
        packed::output(tables, head, indices)
    }
}

/// Evaluates a function's body with a [`Cpu`]'s instructions on.
///
/// Only code that is inlined into the body gets them. So every hot function either wraps its
/// body in this, or is `#[inline(always)]` and called from one that does.
#[macro_export]
macro_rules! compiled {
    ($cpu:expr, $body:expr) => {
        $crate::cpu::Cpu::enter(
            $cpu,
            #[inline(always)]
            move || $body,
        )
    };
}
