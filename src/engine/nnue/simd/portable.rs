//! Lanes as plain arrays, which the compiler turns into vector code as it can.

use std::array::from_fn;

use super::lanes::{Kernel, Lanes};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([i16; 32]);

impl Lanes for Portable {
    #[inline]
    fn from_narrow(lanes: &[i16; 32]) -> Self {
        Self(*lanes)
    }

    #[inline]
    fn from_wide(lanes: &[i32; 16]) -> Self {
        Self(bytemuck::cast(*lanes))
    }

    #[inline]
    fn narrow(self) -> [i16; 32] {
        self.0
    }

    #[inline]
    fn wide(self) -> [i32; 16] {
        bytemuck::cast(self.0)
    }

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_sub(other.0[i])))
    }

    #[inline]
    fn add_wide(self, other: Self) -> Self {
        let (a, b) = (self.wide(), other.wide());
        Self::from_wide(&from_fn(|i| a[i].wrapping_add(b[i])))
    }

    #[inline]
    fn sub_wide(self, other: Self) -> Self {
        let (a, b) = (self.wide(), other.wide());
        Self::from_wide(&from_fn(|i| a[i].wrapping_sub(b[i])))
    }

    #[inline]
    fn clamp(self, most: i16) -> Self {
        Self(from_fn(|i| self.0[i].min(most).max(0)))
    }

    #[inline]
    fn multiply(self, other: Self) -> Self {
        Self(from_fn(|i| ((i32::from(self.0[i]) * i32::from(other.0[i]) + (1 << 14)) >> 15) as i16))
    }

    #[inline]
    fn multiply_pairs(self, other: Self) -> Self {
        let product = |i: usize| i32::from(self.0[i]) * i32::from(other.0[i]);
        Self::from_wide(&from_fn(|i| product(2 * i).wrapping_add(product(2 * i + 1))))
    }

    #[inline]
    fn add_neighbours(self, other: Self) -> Self {
        let pairs: [[i32; 2]; 16] = bytemuck::cast([self.0, other.0]);
        Self::from_wide(&pairs.map(|[left, right]| left.wrapping_add(right)))
    }
}
