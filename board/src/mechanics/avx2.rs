//! The x86-64 build of the search: AVX2, BMI, LZCNT and POPCNT.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_or_si256, _mm256_shuffle_epi32,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_testz_si256, _mm256_xor_si256,
};
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::cpu::{Cpu, Words};

/// Proof that the processor has AVX2 and the rest of x86-64-v3. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// Asks the processor.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("cmpxchg16b")
            && is_x86_feature_detected!("f16c")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("fxsr")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("movbe")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("xsave");
        present.then_some(Self(()))
    }
}

impl Cpu for Avx2 {
    const NAME: &str = "avx2";

    type Words = Vector;

    #[inline(always)]
    fn call<T>(self, body: impl FnOnce() -> T) -> T {
        // SAFETY: `self` comes only from `detect`, which found every feature that `call` enables.
        unsafe { call(body) }
    }

    #[inline(always)]
    fn words(self, words: [u64; 4]) -> Vector {
        Vector(load(words))
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

#[inline(always)]
fn load(words: [u64; 4]) -> __m256i {
    // SAFETY: both types are plain integers, of which every bit pattern is valid.
    unsafe { transmute::<[u64; 4], __m256i>(words) }
}

/// The [`Words`] of AVX2. The first one is made from an [`Avx2`], so they too exist only on a machine
/// that has it.
#[derive(Clone, Copy)]
pub struct Vector(__m256i);

impl Words for Vector {
    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are plain integers, of which every bit pattern is valid.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` exists, so the machine has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shifted(self, left: bool, bits: [u64; 4]) -> Self {
        let (words, bits) = (self.0, load(bits));
        // SAFETY: `self` exists, so the machine has AVX2.
        Self(unsafe {
            if left { _mm256_sllv_epi64(words, bits) } else { _mm256_srlv_epi64(words, bits) }
        })
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        // SAFETY: `self` exists, so the machine has AVX2.
        Self(unsafe { _mm256_shuffle_epi32::<0b01_00_11_10>(self.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: `self` exists, so the machine has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }
}

macro_rules! lane_operator {
    ($Operator:ident::$operate:ident, $instruction:ident) => {
        impl $Operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                // SAFETY: `self` exists, so the machine has AVX2.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}

lane_operator!(BitAnd::bitand, _mm256_and_si256);
lane_operator!(BitOr::bitor, _mm256_or_si256);
lane_operator!(BitXor::bitxor, _mm256_xor_si256);
