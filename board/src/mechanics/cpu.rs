//! Choosing the instruction set at run time.
//!
//! The search is generic over a [`Cpu`]. Its functions are inlined into [`Cpu::call`], which is
//! compiled with that CPU's instructions, so one source gives each build of the whole search.

use super::planes::Planes;
use crate::bitboard::Bitboard;

/// For each heading, the squares from which a beam leaving that way zaps a victim.
pub type Lethal = [Bitboard; 4];

/// Proof that this machine has an instruction set.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// The name to show to users.
    const NAME: &str;

    /// Runs `body` as a function of its own that may use this instruction set. The closure, and
    /// whatever it calls that should benefit, must be marked `#[inline(always)]`.
    fn call<T>(self, body: impl FnOnce() -> T) -> T;

    /// Traces backwards from the weak sides of two sets of victims, which a vector does as fast as
    /// from one. A trace branches off at every mirror on its way, and stops at the `blockers`.
    fn trace_back_to(
        self,
        planes: &Planes,
        victims: [Bitboard; 2],
        blockers: Bitboard,
    ) -> [Lethal; 2];

    /// The trace of a single shot, which every piece stops.
    #[inline(always)]
    fn trace_back(self, planes: &Planes, victims: [Bitboard; 2]) -> [Lethal; 2] {
        self.trace_back_to(planes, victims, planes.occupied())
    }
}

/// The instructions that every machine of the build's target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &str = "portable";

    #[inline(never)]
    fn call<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(always)]
    fn trace_back_to(
        self,
        planes: &Planes,
        victims: [Bitboard; 2],
        blockers: Bitboard,
    ) -> [Lethal; 2] {
        victims.map(|victims| trace_back(planes, victims, !blockers))
    }
}

#[inline(always)]
fn trace_back(planes: &Planes, victims: Bitboard, open: Bitboard) -> Lethal {
    let pawns = [0, 1, 2, 3].map(|facing| planes.pawns_facing(facing));
    let backs = [0, 1, 2, 3].map(|heading| pawns[heading] | pawns[(heading + 1) % 4]);
    let mut ends = backs.map(|backs| victims & (backs | planes.kings));
    let mut lethal = [Bitboard::EMPTY; 4];
    while !(ends[0] | ends[1] | ends[2] | ends[3]).is_empty() {
        let reached = [
            slide(ends[0], open, !Bitboard::EMPTY, |set, steps| set >> (8 * steps)),
            slide(ends[1], open, !Bitboard::FILE_H, |set, steps| set >> steps),
            slide(ends[2], open, !Bitboard::EMPTY, |set, steps| set << (8 * steps)),
            slide(ends[3], open, !Bitboard::FILE_A, |set, steps| set << steps),
        ];
        // Drop the squares seen before, since traces can meet, and one through Pawns can loop.
        let reached = [0, 1, 2, 3].map(|heading| reached[heading] & !lethal[heading]);
        for heading in 0..4 {
            // Go on from the Pawns that reflect a beam of this heading onto a ray just found.
            let (left, right) = ((heading + 3) % 4, (heading + 1) % 4);
            ends[heading] =
                (reached[left] & pawns[left]) | (reached[right] & pawns[(heading + 2) % 4]);
            lethal[heading] |= reached[heading];
        }
    }
    lethal
}

/// A Kogge-Stone fill: the squares reached by sliding from `origins`, up to and including the first
/// that isn't `open`. `no_wrap` leaves out the file that `shift` wraps around to.
#[inline(always)]
fn slide(
    origins: Bitboard,
    open: Bitboard,
    no_wrap: Bitboard,
    shift: impl Fn(u64, u32) -> u64,
) -> Bitboard {
    let (mut filled, mut open) = (origins.0, (open & no_wrap).0);
    for steps in [1, 2, 4] {
        filled |= open & shift(filled, steps);
        open &= shift(open, steps);
    }
    Bitboard(shift(filled, 1)) & no_wrap
}
