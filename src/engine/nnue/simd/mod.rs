//! Vector instructions, chosen at run time.
//!
//! A [`Kernel`] is written once over [`Lanes`] and compiled for each instruction set.
//! The portable lanes are the plain twin: every other kind must match them bit for bit.

mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Kernel, Lanes};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Wasm,
}

impl Simd {
    /// The usable instruction sets, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let all = std::iter::once(Self::Portable);
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(x86::Extension::detect().map(Self::X86));
        #[cfg(target_arch = "aarch64")]
        let all = all.chain([Self::Neon]);
        #[cfg(target_feature = "simd128")]
        let all = all.chain([Self::Wasm]);
        all
    }

    /// The set that `FIVEFOLD_SIMD` names, if the CPU has it, and otherwise the fastest.
    pub(crate) fn chosen() -> Self {
        let wanted = std::env::var("FIVEFOLD_SIMD").unwrap_or_default();
        let named = Self::available().find(|simd| simd.name() == wanted);
        named.or_else(|| Self::available().last()).unwrap_or(Self::Portable)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.name(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Wasm => "simd128",
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => portable::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.run(kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::run(kernel),
            #[cfg(target_feature = "simd128")]
            Self::Wasm => wasm::run(kernel),
        }
    }
}
