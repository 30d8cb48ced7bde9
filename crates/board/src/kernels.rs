//! The user's choice of instructions.

use outflank_kernel::cpu::Cpu;
use outflank_kernel::tier::{self, WithCpu};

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
    /// The fastest apart from AVX-512, to measure or test AVX2 on a processor that has both.
    WithoutAvx512,
}

impl Kernels {
    /// What this choice comes to on this processor and on 8x8, such as `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        struct Name;
        impl WithCpu for Name {
            type Output = &'static str;

            fn run<C: Cpu>(self, _: C) -> &'static str {
                C::NAME
            }
        }
        self.run_in_one_word(Name)
    }

    /// Like [`Self::run`], for work that keeps to the one-word frame.
    pub(crate) fn run_in_one_word<T: WithCpu>(self, work: T) -> T::Output {
        match self {
            Self::Fastest => tier::on_fastest_in_one_word(work),
            _ => self.run(work),
        }
    }

    /// Runs `work` on the tier of this choice. **Internal to Outflank.**
    #[doc(hidden)]
    pub fn run<T: WithCpu>(self, work: T) -> T::Output {
        match self {
            Self::Fastest | Self::WithoutAvx512 => tier::on_fastest(work),
            Self::Portable => tier::on_portable(work),
        }
    }
}
