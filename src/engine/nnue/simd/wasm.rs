//! WebAssembly's 128-bit lanes.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::lanes::{Kernel, Lanes};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128>()
}

#[derive(Clone, Copy)]
struct Simd128([v128; 4]);

impl Simd128 {
    #[inline(always)]
    fn zip(self, other: Self, each: impl Fn(v128, v128) -> v128) -> Self {
        Self(from_fn(|register| each(self.0[register], other.0[register])))
    }
}

impl Lanes for Simd128 {
    #[inline(always)]
    fn from_narrow(lanes: &[i16; 32]) -> Self {
        Self(bytemuck::cast(*lanes))
    }

    #[inline(always)]
    fn from_wide(lanes: &[i32; 16]) -> Self {
        Self(bytemuck::cast(*lanes))
    }

    #[inline(always)]
    fn narrow(self) -> [i16; 32] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn wide(self) -> [i32; 16] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_add(a, b))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_sub(a, b))
    }

    #[inline(always)]
    fn add_wide(self, other: Self) -> Self {
        self.zip(other, |a, b| i32x4_add(a, b))
    }

    #[inline(always)]
    fn sub_wide(self, other: Self) -> Self {
        self.zip(other, |a, b| i32x4_sub(a, b))
    }

    #[inline(always)]
    fn clamp(self, most: i16) -> Self {
        self.zip(self, |a, _| i16x8_max(i16x8_min(a, i16x8_splat(most)), i16x8_splat(0)))
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_q15mulr_sat(a, b))
    }

    #[inline(always)]
    fn multiply_pairs(self, other: Self) -> Self {
        self.zip(other, |a, b| i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn add_neighbours(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a, c, e, g]).zip(Self([b, d, f, h]), |low, high| {
            i32x4_add(
                i32x4_shuffle::<0, 2, 4, 6>(low, high),
                i32x4_shuffle::<1, 3, 5, 7>(low, high),
            )
        })
    }
}
