//! The vector operations that kernels are written in.

/// 512 bits, read as 32 narrow lanes or as 16 wide ones. All arithmetic wraps.
pub(crate) trait Lanes: Copy {
    fn from_narrow(lanes: &[i16; 32]) -> Self;
    fn from_wide(lanes: &[i32; 16]) -> Self;
    fn narrow(self) -> [i16; 32];
    fn wide(self) -> [i32; 16];

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn add_wide(self, other: Self) -> Self;
    fn sub_wide(self, other: Self) -> Self;
    /// Each narrow lane clamped to `0..=most`.
    fn clamp(self, most: i16) -> Self;
    /// The products of the narrow lanes, divided by 2^15 with rounding. No lane of `other` is `i16::MIN`.
    fn multiply(self, other: Self) -> Self;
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
