//! Killer moves: the last two moves that caused a cutoff at each ply.

use std::num::NonZeroU16;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory::LINE_BYTES;

const PLIES: usize = 256;
const PAIRS_PER_LINE: usize = LINE_BYTES / size_of::<AtomicU32>();

/// A cache line of killer pairs. A pair has the newer move in its low half. Both moves are in one
/// word, so that racing writers can never make them equal.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Line([AtomicU32; PAIRS_PER_LINE]);

/// Two moves for each of 256 plies. By default sixteen plies share a cache line.
#[derive(Debug)]
pub struct KillerTable {
    lines: Box<[Line]>,
    /// The number of words from one ply's pair to the next. It is a field so that both layouts run
    /// the same machine code.
    stride: usize,
}

impl Default for KillerTable {
    fn default() -> Self {
        Self::with_stride(1)
    }
}

impl KillerTable {
    /// The memory that its moves take.
    pub const BYTES: usize = PLIES * size_of::<AtomicU32>();

    /// An empty table with a cache line for each ply, so that workers at different plies never
    /// share a line.
    pub fn padded() -> Self {
        Self::with_stride(PAIRS_PER_LINE)
    }

    fn with_stride(stride: usize) -> Self {
        let lines = (0..PLIES * stride / PAIRS_PER_LINE).map(|_| Line::default());
        Self { lines: lines.collect(), stride }
    }

    /// The newer and the older killer.
    #[inline(always)]
    pub fn get(&self, ply: u8) -> [Option<NonZeroU16>; 2] {
        let pair = self.pair(ply).load(Relaxed);
        [NonZeroU16::new(pair as u16), NonZeroU16::new((pair >> 16) as u16)]
    }

    /// Makes `cutoff` the newer killer, unless it is already.
    #[inline(always)]
    pub fn record(&self, ply: u8, cutoff: NonZeroU16) {
        let cell = self.pair(ply);
        let pair = cell.load(Relaxed);
        if pair as u16 != cutoff.get() {
            cell.store(pair << 16 | u32::from(cutoff.get()), Relaxed);
        }
    }

    /// Makes this table a copy of `other`.
    pub fn copy_from(&self, other: &Self) {
        (0..=u8::MAX).for_each(|ply| self.pair(ply).store(other.pair(ply).load(Relaxed), Relaxed));
    }

    /// Forgets every move.
    pub fn clear(&self) {
        (0..=u8::MAX).for_each(|ply| self.pair(ply).store(0, Relaxed));
    }

    /// Which of the table's cache lines has the killers of `ply`.
    #[inline(always)]
    pub fn line_of(&self, ply: u8) -> usize {
        usize::from(ply) * self.stride / PAIRS_PER_LINE
    }

    #[inline(always)]
    fn pair(&self, ply: u8) -> &AtomicU32 {
        &self.lines[self.line_of(ply)].0[usize::from(ply) * self.stride % PAIRS_PER_LINE]
    }
}

#[test]
fn a_ply_lies_in_the_line_that_the_table_names() {
    for (table, line_of_40) in [(KillerTable::default(), 2), (KillerTable::padded(), 40)] {
        let line = |ply| std::ptr::from_ref(table.pair(ply)).addr() / LINE_BYTES;
        assert!((0..=u8::MAX).all(|ply| line(ply) - line(0) == table.line_of(ply)));
        assert_eq!(table.line_of(40), line_of_40);

        let (other, killer) = (KillerTable::default(), NonZeroU16::new(7));
        other.record(40, killer.unwrap());
        table.copy_from(&other);
        assert_eq!([39, 40, 41].map(|ply| table.get(ply)[0]), [None, killer, None]);
    }
}
