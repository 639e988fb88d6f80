//! The evaluation's vector operations, written once for every instruction set.

use fearless_simd::{Level, i32x4, prelude::*};

use crate::layers::{ACTIVATION_ONE, ONE};

/// Operations on rows of integers. The arithmetic wraps on overflow, and each row must fill whole
/// vectors.
pub(crate) trait Rows: Simd {
    #[inline(always)]
    fn add<const N: usize>(self, sum: &mut [i16; N], row: &[i16; N]) {
        for at in 0..N / Self::i16s::LEN {
            store::<Self, N>(load(self, sum, at) + load(self, row, at), sum, at);
        }
    }

    #[inline(always)]
    fn subtract<const N: usize>(self, sum: &mut [i16; N], row: &[i16; N]) {
        for at in 0..N / Self::i16s::LEN {
            store::<Self, N>(load(self, sum, at) - load(self, row, at), sum, at);
        }
    }

    /// Clips each lane to between 0 and `ONE`, and squares it, in `ACTIVATION_ONE`ths.
    #[inline(always)]
    fn activate<const N: usize>(self, lanes: &mut [i16; N]) {
        const { assert!(ONE == 1024 && ONE * ONE / ACTIVATION_ONE == 256) };
        for at in 0..N / Self::i16s::LEN {
            let clipped: Self::u16s = load(self, lanes, at).clamp(0, ONE as i16).bitcast();
            // One factor is split into its high bits and its low five, so that each product fits a lane.
            let square = (clipped * (clipped >> 5) + ((clipped * (clipped & 31)) >> 5)) >> 3;
            store::<Self, N>(square.bitcast(), lanes, at);
        }
    }

    /// The sum of the dot products of some pairs of rows, in parts that are not yet added up.
    #[inline(always)]
    fn dot<const N: usize>(self, pairs: &[[&[i16; N]; 2]]) -> i32x4<Self> {
        let mut sum = Self::i32s::splat(self, 0);
        for [first, second] in pairs {
            for at in 0..N / Self::i16s::LEN {
                sum += load(self, first, at).pairwise_dot_product(load(self, second, at));
            }
        }
        let mut parts = i32x4::splat(self, 0);
        for four in sum.as_slice().chunks_exact(4) {
            parts += i32x4::from_slice(self, four);
        }
        parts
    }

    #[inline(always)]
    fn total(self, parts: i32x4<Self>) -> i32 {
        parts.reduce_sum()
    }

    /// The totals of four sums, which is quicker than taking them one by one.
    #[inline(always)]
    fn totals(self, [a, b, c, d]: [i32x4<Self>; 4]) -> [i32; 4] {
        let (ac, bd) = (a.zip_low(c) + a.zip_high(c), b.zip_low(d) + b.zip_high(d));
        (ac.zip_low(bd) + ac.zip_high(bd)).into()
    }
}

impl<S: Simd> Rows for S {}

#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, row: &[i16; N], vector: usize) -> S::i16s {
    debug_assert!(N.is_multiple_of(S::i16s::LEN));
    S::i16s::from_slice(simd, &row[vector * S::i16s::LEN..][..S::i16s::LEN])
}

#[inline(always)]
fn store<S: Simd, const N: usize>(value: S::i16s, row: &mut [i16; N], vector: usize) {
    value.store_slice(&mut row[vector * S::i16s::LEN..][..S::i16s::LEN]);
}

/// The instructions that every processor of the target has.
#[inline(always)]
pub(crate) fn baseline() -> impl Rows {
    #[cfg(target_arch = "x86_64")]
    return Level::baseline().as_sse2().expect("x86-64 includes SSE2");
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().expect("64-bit Arm includes NEON");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return fearless_simd::Fallback::new();
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn avx2(_proof: leiserchess_board::kernel::Avx2) -> impl Rows {
    // SAFETY: the proof stands for x86-64-v3, which is what the library's token stands for.
    unsafe { fearless_simd::Avx2::assume_supported() }
}

/// Evaluates `$body` with `$simd` bound to the [`Rows`] of a `Cpu`. The compiler makes the choice.
macro_rules! with_simd {
    ($cpu:expr, $simd:ident => $body:expr) => {
        match &$cpu as &dyn std::any::Any {
            #[cfg(target_arch = "x86_64")]
            cpu if let Some(&proof) = cpu.downcast_ref() => {
                let $simd = $crate::simd::avx2(proof);
                $body
            }
            _ => {
                let $simd = $crate::simd::baseline();
                $body
            }
        }
    };
}

pub(crate) use with_simd;

#[test]
fn every_lane_is_activated_exactly() {
    for lane in i16::MIN..=i16::MAX {
        let (mut lanes, clipped) = ([lane; 16], i32::from(lane).clamp(0, ONE));
        baseline().activate(&mut lanes);
        assert_eq!(lanes.map(i32::from), [clipped * clipped * 4 / ONE; 16]);
    }
}
