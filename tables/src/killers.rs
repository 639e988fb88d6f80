//! Killer moves: the last two moves that caused a cutoff at each ply.

use std::num::NonZeroU16;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

const PLIES: usize = 256;

/// Two moves for each of 256 plies.
#[derive(Debug)]
pub struct KillerTable {
    /// The newer move in the low half. One word holds both, so a race can't make them equal.
    pairs: [AtomicU32; PLIES],
}

impl Default for KillerTable {
    fn default() -> Self {
        Self { pairs: [const { AtomicU32::new(0) }; PLIES] }
    }
}

impl KillerTable {
    /// The newer and the older killer.
    #[inline(always)]
    pub fn get(&self, ply: u8) -> [Option<NonZeroU16>; 2] {
        let pair = self.pairs[usize::from(ply)].load(Relaxed);
        [NonZeroU16::new(pair as u16), NonZeroU16::new((pair >> 16) as u16)]
    }

    /// Makes `cutoff` the newer killer, unless it is already.
    #[inline(always)]
    pub fn record(&self, ply: u8, cutoff: NonZeroU16) {
        let cell = &self.pairs[usize::from(ply)];
        let pair = cell.load(Relaxed);
        if pair as u16 != cutoff.get() {
            cell.store(pair << 16 | u32::from(cutoff.get()), Relaxed);
        }
    }

    /// Takes over every move of `other`.
    pub fn copy_from(&self, other: &Self) {
        self.pairs
            .iter()
            .zip(&other.pairs)
            .for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
    }

    /// Forgets every move.
    pub fn clear(&self) {
        self.pairs.iter().for_each(|pair| pair.store(0, Relaxed));
    }
}
