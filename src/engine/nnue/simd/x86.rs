//! AVX2 and AVX-512 lanes.
//!
//! Both types are private, and only [`Extension::run`] hands them to a kernel,
//! so their instructions run only on a CPU that has them.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lanes::{Kernel, Lanes};

/// Proof that the CPU has AVX2 and the bit instructions that came with it, or AVX-512 as well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extension {
    avx512: bool,
}

impl Extension {
    pub(super) fn detect() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let avx512 = avx2
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        [avx2.then_some(Self { avx512: false }), avx512.then_some(Self { avx512 })]
            .into_iter()
            .flatten()
    }

    pub(super) fn name(self) -> &'static str {
        if self.avx512 { "avx512" } else { "avx2" }
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `detect` made this value, after it found the instructions.
        unsafe { if self.avx512 { run_avx512(kernel) } else { run_avx2(kernel) } }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

#[derive(Clone, Copy)]
struct Avx512([__m512i; 1]);

impl Avx2 {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn neighbour_sums([a, b]: [__m256i; 2], [c, d]: [__m256i; 2]) -> [__m256i; 2] {
        // The horizontal add works within each half, so its middle quarters change places.
        let sums =
            |low, high| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi32(low, high));
        [sums(a, b), sums(c, d)]
    }
}

impl Avx512 {
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn neighbour_sums([a]: [__m512i; 1], [b]: [__m512i; 1]) -> [__m512i; 1] {
        let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
        [_mm512_add_epi32(
            _mm512_permutex2var_epi32(a, even, b),
            _mm512_permutex2var_epi32(a, odd, b),
        )]
    }
}

/// Implements [`Lanes`] for an array of registers, given the instruction for each step.
macro_rules! lanes {
    ($name:ident, $registers:tt, $($operation:ident = $instruction:ident),*;
     $splat:ident, $min:ident, $max:ident) => {
        impl Lanes for $name {
            lanes!(@cast from_narrow, narrow, [i16; 32]);
            lanes!(@cast from_wide, wide, [i32; 16]);
            $(lanes!(@binary $operation, $instruction, $registers);)*

            #[inline(always)]
            fn clamp(mut self, most: i16) -> Self {
                for register in &mut self.0 {
                    // SAFETY: this type is used only where the CPU has its instructions.
                    *register = unsafe { $max($min(*register, $splat(most)), $splat(0)) };
                }
                self
            }

            #[inline(always)]
            fn add_neighbours(self, other: Self) -> Self {
                // SAFETY: this type is used only where the CPU has its instructions.
                Self(unsafe { $name::neighbour_sums(self.0, other.0) })
            }
        }
    };
    (@cast $from:ident, $to:ident, $array:ty) => {
        #[inline(always)]
        fn $from(lanes: &$array) -> Self {
            // SAFETY: both types are 64 bytes in which every bit pattern is valid.
            unsafe { transmute::<$array, Self>(*lanes) }
        }

        #[inline(always)]
        fn $to(self) -> $array {
            // SAFETY: both types are 64 bytes in which every bit pattern is valid.
            unsafe { transmute::<Self, $array>(self) }
        }
    };
    (@binary $operation:ident, $instruction:ident, [$($register:literal),*]) => {
        #[inline(always)]
        fn $operation(self, other: Self) -> Self {
            // SAFETY: this type is used only where the CPU has its instructions.
            unsafe { Self([$($instruction(self.0[$register], other.0[$register])),*]) }
        }
    };
}

lanes! {
    Avx2, [0, 1],
    add = _mm256_add_epi16, sub = _mm256_sub_epi16,
    add_wide = _mm256_add_epi32, sub_wide = _mm256_sub_epi32,
    multiply = _mm256_mulhrs_epi16, multiply_pairs = _mm256_madd_epi16;
    _mm256_set1_epi16, _mm256_min_epi16, _mm256_max_epi16
}

lanes! {
    Avx512, [0],
    add = _mm512_add_epi16, sub = _mm512_sub_epi16,
    add_wide = _mm512_add_epi32, sub_wide = _mm512_sub_epi32,
    multiply = _mm512_mulhrs_epi16, multiply_pairs = _mm512_madd_epi16;
    _mm512_set1_epi16, _mm512_min_epi16, _mm512_max_epi16
}
