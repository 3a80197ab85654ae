//! Vector instructions, chosen at run time.
//!
//! A [`Kernel`] is written once over [`Lanes`] and compiled for each instruction set.
//! The portable lanes are the plain twin: every other kind must match them bit for bit.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

/// 512 bits, read as 32 narrow lanes or as 16 wide ones. All arithmetic wraps.
pub(crate) trait Lanes: Copy {
    fn from_narrow(lanes: &[i16; 32]) -> Self;
    fn from_wide(lanes: &[i32; 16]) -> Self;
    fn narrow(self) -> [i16; 32];
    fn wide(self) -> [i32; 16];

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn add_wide(self, other: Self) -> Self;
    /// Each narrow lane clamped to `0..=most`, squared, and divided by 2^15 with rounding.
    fn clamp_and_square(self, most: i16) -> Self;
    /// The products of the narrow lanes, with each two neighbours summed into a wide lane.
    fn multiply_pairs(self, other: Self) -> Self;
    /// The sums of each two neighbouring wide lanes: first those of `self`, then those of `other`.
    fn add_neighbours(self, other: Self) -> Self;
}

/// A piece of work for any [`Lanes`]. Mark `run` and all it calls `#[inline(always)]`:
/// only inlined code is compiled with the chosen instructions, plain loops included.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
}

impl Simd {
    /// The usable instruction sets, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let all = std::iter::once(Self::Portable);
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(x86::Extension::detect().map(Self::X86));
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
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => portable::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::X86(extension) => extension.run(kernel),
        }
    }
}
