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
        match self {
            Self::Fastest => tier::on_fastest_in_one_word(Name),
            Self::Portable => self.run(Name),
        }
    }

    /// Runs `work` on the tier of this choice. **Internal to Outflank.**
    #[doc(hidden)]
    pub fn run<T: WithCpu>(self, work: T) -> T::Output {
        match self {
            Self::Fastest => tier::on_fastest(work),
            Self::Portable => tier::on_portable(work),
        }
    }
}
