//! The x86-64 build of the search: AVX2, BMI, LZCNT and POPCNT.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_extract_epi64, _mm256_or_si256,
    _mm256_permute4x64_epi64, _mm256_setr_epi64x, _mm256_setzero_si256, _mm256_sllv_epi64,
    _mm256_srlv_epi64, _mm256_testz_si256,
};

use super::cpu::{Cpu, TraceMasks};
use crate::bitboard::Bitboard;

/// Proof that the processor has every feature that this module enables. Only [`Avx2::detect`] makes
/// one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// Asks the processor.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Cpu for Avx2 {
    const NAME: &str = "avx2";

    #[inline(always)]
    fn call<T>(self, body: impl FnOnce() -> T) -> T {
        // SAFETY: `self` comes only from `detect`, which found every feature that `call` enables.
        unsafe { call(body) }
    }

    #[inline(always)]
    fn trace_back(self, masks: &TraceMasks) -> [Bitboard; 4] {
        // SAFETY: `self` comes only from `detect`, which found AVX2.
        unsafe { trace_back(masks) }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// `Portable`'s backward trace, with the four headings in the four lanes of a vector.
#[inline]
#[target_feature(enable = "avx2")]
fn trace_back(masks: &TraceMasks) -> [Bitboard; 4] {
    const FROM_LEFT: i32 = 0b10_01_00_11;
    const FROM_RIGHT: i32 = 0b00_11_10_01;
    let no_wrap = lanes([!Bitboard::EMPTY, !Bitboard::FILE_H, !Bitboard::EMPTY, !Bitboard::FILE_A]);
    let open_1 = _mm256_and_si256(lanes(masks.open), no_wrap);
    let open_2 = _mm256_and_si256(open_1, backwards(open_1, 1));
    let open_4 = _mm256_and_si256(open_2, backwards(open_2, 2));
    let pawns = lanes(masks.pawns);
    let next_pawns = _mm256_permute4x64_epi64::<FROM_RIGHT>(pawns);

    let mut ends = lanes(masks.weak);
    let mut lethal = _mm256_setzero_si256();
    while _mm256_testz_si256(ends, ends) == 0 {
        for (open, steps) in [(open_1, 1), (open_2, 2), (open_4, 4)] {
            ends = _mm256_or_si256(ends, _mm256_and_si256(open, backwards(ends, steps)));
        }
        let reached = _mm256_andnot_si256(lethal, _mm256_and_si256(backwards(ends, 1), no_wrap));
        lethal = _mm256_or_si256(lethal, reached);
        ends = _mm256_or_si256(
            _mm256_permute4x64_epi64::<FROM_LEFT>(_mm256_and_si256(reached, pawns)),
            _mm256_permute4x64_epi64::<FROM_RIGHT>(_mm256_and_si256(reached, next_pawns)),
        );
    }
    [
        Bitboard(_mm256_extract_epi64::<0>(lethal).cast_unsigned()),
        Bitboard(_mm256_extract_epi64::<1>(lethal).cast_unsigned()),
        Bitboard(_mm256_extract_epi64::<2>(lethal).cast_unsigned()),
        Bitboard(_mm256_extract_epi64::<3>(lethal).cast_unsigned()),
    ]
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([north, east, south, west]: [Bitboard; 4]) -> __m256i {
    _mm256_setr_epi64x(north.0 as i64, east.0 as i64, south.0 as i64, west.0 as i64)
}

/// Moves each lane's squares against its heading. A shift by 64 clears a lane.
#[inline]
#[target_feature(enable = "avx2")]
fn backwards(sets: __m256i, steps: i64) -> __m256i {
    _mm256_or_si256(
        _mm256_srlv_epi64(sets, _mm256_setr_epi64x(8 * steps, steps, 64, 64)),
        _mm256_sllv_epi64(sets, _mm256_setr_epi64x(64, 64, 8 * steps, steps)),
    )
}
