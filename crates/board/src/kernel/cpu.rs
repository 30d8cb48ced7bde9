//! The choice of instructions, made at run time.

#[cfg(not(target_arch = "x86_64"))]
use std::convert::Infallible as Avx2;

#[cfg(target_arch = "x86_64")]
use fearless_simd::Avx2;

use super::bits::Bits;
use super::board::Board;
use super::held::{Held, InWords};
use super::portable;

/// Which instructions the move generator may use. Every choice gives the same results and
/// searches the same nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernels {
    /// The fastest that this processor has, detected at run time.
    #[default]
    Fastest,
    /// Plain integer arithmetic, which runs anywhere.
    Portable,
}

impl Kernels {
    /// What this choice comes to on this processor, such as `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        #[cfg(target_arch = "x86_64")]
        if super::avx2::detect(self).is_some() {
            return "avx2";
        }
        "portable"
    }
}

/// Proof that a set of instructions is present, with its kernels for the one-word frame.
pub trait Cpu: Copy + Send + Sync + 'static {
    type Held: Held;

    fn hold(self, board: Board<1>) -> Self::Held;

    /// Runs `work` compiled with these instructions on. Use it through `compiled!`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The proof of AVX2, for kernels outside this crate.
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// Asks for the cache line of `target` ahead of its use.
    fn prefetch<T>(self, target: &T);

    fn moves(self, board: Board<1>) -> Bits<1>;

    fn flips(self, board: Board<1>, square: usize) -> Bits<1>;

    fn stable(
        self,
        discs: Bits<1>,
        known: Bits<1>,
        empties: Bits<1>,
        borders: &[Bits<1>; 4],
    ) -> Bits<1>;
}

/// Evaluates a function's body with a [`Cpu`]'s instructions on.
///
/// Only code that is inlined into the body gets them. So every hot function either wraps its
/// body in this, or is `#[inline(always)]` and called from one that does.
#[doc(hidden)]
#[macro_export]
macro_rules! compiled {
    ($cpu:expr, $body:expr) => {
        $crate::kernel::cpu::Cpu::enter(
            $cpu,
            #[inline(always)]
            move || $body,
        )
    };
}

/// Any processor. Its kernels are too long to gain from inlining.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    type Held = InWords<Self>;

    #[inline(always)]
    fn hold(self, board: Board<1>) -> Self::Held {
        InWords(self, board)
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &T) {}

    #[inline(never)]
    fn moves(self, board: Board<1>) -> Bits<1> {
        portable::moves(board)
    }

    #[inline(never)]
    fn flips(self, board: Board<1>, square: usize) -> Bits<1> {
        portable::flips(board, square)
    }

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
}
