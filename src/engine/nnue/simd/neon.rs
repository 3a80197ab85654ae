//! NEON lanes, which every 64-bit Arm CPU has.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::lanes::{Kernel, Lanes};

const _: () = assert!(cfg!(target_feature = "neon"));

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon([int16x8_t; 4]);

/// Builds the result register by register, from the registers `a` and `b` of the two operands.
macro_rules! each_register {
    ($left:expr, $right:expr, |$a:ident, $b:ident| $result:expr) => {
        Neon(from_fn(|register| {
            let ($a, $b) = ($left.0[register], $right.0[register]);
            // SAFETY: the target has NEON, and these instructions touch no memory.
            unsafe { $result }
        }))
    };
}

impl Lanes for Neon {
    #[inline(always)]
    fn from_narrow(lanes: &[i16; 32]) -> Self {
        // SAFETY: both types are 64 bytes in which every bit pattern is valid.
        unsafe { transmute::<[i16; 32], Self>(*lanes) }
    }

    #[inline(always)]
    fn from_wide(lanes: &[i32; 16]) -> Self {
        Self::from_narrow(&bytemuck::cast(*lanes))
    }

    #[inline(always)]
    fn narrow(self) -> [i16; 32] {
        // SAFETY: both types are 64 bytes in which every bit pattern is valid.
        unsafe { transmute::<Self, [i16; 32]>(self) }
    }

    #[inline(always)]
    fn wide(self) -> [i32; 16] {
        bytemuck::cast(self.narrow())
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each_register!(self, other, |a, b| vaddq_s16(a, b))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each_register!(self, other, |a, b| vsubq_s16(a, b))
    }

    #[inline(always)]
    fn add_wide(self, other: Self) -> Self {
        each_register!(self, other, |a, b| {
            vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b)))
        })
    }

    #[inline(always)]
    fn sub_wide(self, other: Self) -> Self {
        each_register!(self, other, |a, b| {
            vreinterpretq_s16_s32(vsubq_s32(vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b)))
        })
    }

    #[inline(always)]
    fn clamp(self, most: i16) -> Self {
        let most = Self::from_narrow(&[most; 32]);
        each_register!(self, most, |a, most| vmaxq_s16(vminq_s16(a, most), vdupq_n_s16(0)))
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        each_register!(self, other, |a, b| vqrdmulhq_s16(a, b))
    }

    #[inline(always)]
    fn multiply_pairs(self, other: Self) -> Self {
        each_register!(self, other, |a, b| {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            vreinterpretq_s16_s32(vpaddq_s32(low, vmull_high_s16(a, b)))
        })
    }

    #[inline(always)]
    fn add_neighbours(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        each_register!(Self([a, c, e, g]), Self([b, d, f, h]), |low, high| {
            vreinterpretq_s16_s32(vpaddq_s32(
                vreinterpretq_s32_s16(low),
                vreinterpretq_s32_s16(high),
            ))
        })
    }
}
