//! The instruction sets, and the choice among them at run time.
//!
//! To add a tier, implement [`Cpu`] in a module here and detect it in [`on_fastest`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod scalar;
#[cfg(test)]
mod tests;

pub use self::scalar::Portable;
use crate::cpu::Cpu;

/// Work that is generic over the tier.
pub trait WithCpu {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// Runs `work` on the fastest tier that this processor has.
pub fn on_fastest<T: WithCpu>(work: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::detect() {
        return work.run(avx2);
    }
    work.run(Portable)
}
