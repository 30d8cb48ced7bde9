//! The instruction sets, and the choice among them at run time.
//!
//! To add a tier, implement [`Cpu`] in a module here and detect it in [`on_fastest`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod scalar;
#[cfg(test)]
mod tests;
// On x86 it is only tested, since processors without AVX2 are too rare for another copy of the search.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128", test))]
mod vector128;

pub use self::scalar::Portable;
use crate::cpu::Cpu;

/// Work that is generic over the tier.
pub trait WithCpu {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// Runs `work`, which keeps to the one-word frame, on the fastest tier that this processor has.
pub fn on_fastest_in_one_word<T: WithCpu>(work: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = avx512::detect() {
        return work.run(avx512);
    }
    on_fastest(work)
}

/// The same for any frame. It leaves AVX-512 out, since three more copies of the search would
/// take minutes to compile.
pub fn on_fastest<T: WithCpu>(work: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::detect() {
        return work.run(avx2);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = fearless_simd::Level::new().as_neon() {
        return work.run(vector128::Vector128(neon));
    }
    on_portable(work)
}

/// Runs `work` on the tier that every processor has.
#[cfg(not(target_feature = "simd128"))]
pub fn on_portable<T: WithCpu>(work: T) -> T::Output {
    work.run(Portable)
}

/// A WebAssembly module that is built with SIMD loads nowhere else, so it needs no other tier.
#[cfg(target_feature = "simd128")]
pub fn on_portable<T: WithCpu>(work: T) -> T::Output {
    let simd = fearless_simd::Level::new().as_wasm_simd128().expect("it is built with SIMD");
    work.run(vector128::Vector128(simd))
}
