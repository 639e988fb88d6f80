//! The x86-64 build of the search: AVX2, BMI, LZCNT and POPCNT.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not, _mm256_or_si256 as or,
    _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_shuffle_epi32, _mm256_sllv_epi64,
    _mm256_srlv_epi64, _mm256_testz_si256, _mm256_xor_si256 as xor,
};

use super::cpu::{Cpu, Lethal};
use super::planes::Planes;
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
    fn trace_back_to(
        self,
        planes: &Planes,
        victims: [Bitboard; 2],
        blockers: Bitboard,
    ) -> [Lethal; 2] {
        // SAFETY: `self` comes only from `detect`, which found AVX2.
        unsafe { trace_back(planes, victims, blockers) }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// `Portable`'s backward trace. A set of squares for each heading takes two vectors: north and east
/// in one, and south and west in the other, so that each shifts one way. Their low halves are for the
/// first victims, and their high halves for the second.
#[inline]
#[target_feature(enable = "avx2")]
fn trace_back(planes: &Planes, victims: [Bitboard; 2], blockers: Bitboard) -> [Lethal; 2] {
    let (none, all) = (Bitboard::EMPTY, !Bitboard::EMPTY);
    let (low, high, kings) = (splat(planes.low), splat(planes.high), splat(planes.kings));
    let (pawns, blockers) = (and_not(kings, splat(planes.occupied())), splat(blockers));
    // The Pawns that reflect a beam with each heading. The others have their backs to it.
    let up_mirrors = and(pawns, xor(high, and_not(low, pair(none, all))));
    let mirrors = [up_mirrors, xor(pawns, up_mirrors)];

    let [first, second] = victims.map(|set| set.0.cast_signed());
    let victims = _mm256_setr_epi64x(first, first, second, second);
    let no_wrap = [pair(all, !Bitboard::FILE_H), pair(all, !Bitboard::FILE_A)];
    let open = [and_not(blockers, no_wrap[0]), and_not(blockers, no_wrap[1])];
    let open = [Fill::new(open[0], 0), Fill::new(open[1], 1)];

    // A mirror with an even facing keeps a beam within its vector, and an odd one sends it across.
    let within = [and_not(low, mirrors[0]), and_not(low, mirrors[1])];
    let across = [and(low, mirrors[0]), and(low, mirrors[1])];
    let mut ends = [and_not(mirrors[0], victims), and_not(mirrors[1], victims)];
    let mut unseen = no_wrap;
    loop {
        let reached =
            [and(open[0].slide(ends[0], 0), unseen[0]), and(open[1].slide(ends[1], 1), unseen[1])];
        unseen = [xor(unseen[0], reached[0]), xor(unseen[1], reached[1])];
        let [up, down] = [swap_pairs(reached[0]), swap_pairs(reached[1])];
        ends = [
            or(and(up, within[0]), and(down, across[0])),
            or(and(down, within[1]), and(up, across[1])),
        ];
        let any = or(ends[0], ends[1]);
        if _mm256_testz_si256(any, any) != 0 {
            break;
        }
    }
    let [up, down] = [lanes(xor(unseen[0], no_wrap[0])), lanes(xor(unseen[1], no_wrap[1]))];
    [[up[0], up[1], down[0], down[1]], [up[2], up[3], down[2], down[3]]]
}

/// The masks of a Kogge-Stone fill: the squares from which one, two and four steps are open.
struct Fill([__m256i; 3]);

impl Fill {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(open: __m256i, way: usize) -> Self {
        let two = and(open, backwards(open, way, 1));
        Self([open, two, and(two, backwards(two, way, 2))])
    }

    /// The squares reached from `ends`, up to and including the first that isn't open.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn slide(&self, mut ends: __m256i, way: usize) -> __m256i {
        for (open, steps) in [(self.0[0], 1), (self.0[1], 2), (self.0[2], 4)] {
            ends = or(ends, and(open, backwards(ends, way, steps)));
        }
        backwards(ends, way, 1)
    }
}

/// Moves the squares against their headings, which are those of the first or the second vector.
#[inline]
#[target_feature(enable = "avx2")]
fn backwards(sets: __m256i, way: usize, steps: u64) -> __m256i {
    let bits = pair(Bitboard(8 * steps), Bitboard(steps));
    if way == 0 { _mm256_srlv_epi64(sets, bits) } else { _mm256_sllv_epi64(sets, bits) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_pairs(sets: __m256i) -> __m256i {
    _mm256_shuffle_epi32::<0b01_00_11_10>(sets)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(set: Bitboard) -> __m256i {
    _mm256_set1_epi64x(set.0.cast_signed())
}

#[inline]
#[target_feature(enable = "avx2")]
fn pair(along_files: Bitboard, along_ranks: Bitboard) -> __m256i {
    let (first, second) = (along_files.0.cast_signed(), along_ranks.0.cast_signed());
    _mm256_setr_epi64x(first, second, first, second)
}

#[inline(always)]
fn lanes(sets: __m256i) -> [Bitboard; 4] {
    // SAFETY: both types are plain integers, of which every bit pattern is valid.
    let [a, b, c, d] = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(sets) };
    [Bitboard(a), Bitboard(b), Bitboard(c), Bitboard(d)]
}
