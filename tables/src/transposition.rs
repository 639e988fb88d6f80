//! The transposition table, which all workers share without locks.
//!
//! An entry is two words: its data, and the position's key XORed with that data. If two writers
//! race and their words get mixed, the pair matches neither key, so a probe treats it as a miss.

use std::fmt;
use std::num::NonZeroU16;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::copies::OnEachWorker;
use crate::memory::{AllocationError, Line, Lines, prefetch};

/// How a stored score relates to the position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is at least the score.
    Lower = 1,
    /// The value is at most the score.
    Upper = 2,
    /// The value is the score.
    Exact = 3,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The score, for the side to move.
    pub score: i16,
    /// What the score says about the value.
    pub bound: Bound,
    /// The depth of the search.
    pub depth: u8,
    /// The best move, if one is known.
    pub best_move: Option<NonZeroU16>,
    /// Whether an earlier search stored it. The game's past may have been different then.
    pub is_stale: bool,
}

/// Where the fields lie in the data word. The move takes the low sixteen bits.
const SCORE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 32;
const BOUND_SHIFT: u32 = 40;
const GENERATION_SHIFT: u32 = 48;

impl Entry {
    /// An entry with these fields.
    #[inline(always)]
    pub const fn new(score: i16, bound: Bound, depth: u8, best_move: Option<NonZeroU16>) -> Self {
        Self { score, bound, depth, best_move, is_stale: false }
    }

    #[inline(always)]
    fn pack(self, generation: u16) -> u64 {
        u64::from(self.best_move.map_or(0, NonZeroU16::get))
            | u64::from(self.score.cast_unsigned()) << SCORE_SHIFT
            | u64::from(self.depth) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(generation) << GENERATION_SHIFT
    }

    /// Returns `None` for a slot that was never written.
    #[inline(always)]
    fn unpack(data: u64, generation: u16) -> Option<Self> {
        // A `match` would become a jump that is often mispredicted.
        const BOUNDS: [Option<Bound>; 4] =
            [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)];
        let bound = BOUNDS[(data >> BOUND_SHIFT & 3) as usize]?;
        let (score, depth) = ((data >> SCORE_SHIFT) as i16, (data >> DEPTH_SHIFT) as u8);
        let is_stale = (data >> GENERATION_SHIFT) as u16 != generation;
        Some(Self { score, bound, depth, best_move: NonZeroU16::new(data as u16), is_stale })
    }
}

/// A hash table of entries, with four to a cache line.
pub struct TranspositionTable {
    lines: Lines,
    /// Counts searches, so that earlier searches' entries are replaced first.
    generation: u16,
}

impl TranspositionTable {
    /// An empty table of that many mebibytes, with all its pages in memory.
    pub fn new(megabytes: usize) -> Result<Self, AllocationError> {
        let mut table = Self::untouched(megabytes)?;
        // Touch the memory now, so that the first search doesn't spend its time on page faults.
        table.clear();
        Ok(table)
    }

    /// An empty table whose memory has not been touched yet. Each page will lie on the NUMA node of
    /// the thread that clears it first.
    pub fn untouched(megabytes: usize) -> Result<Self, AllocationError> {
        Ok(Self { lines: Lines::new(megabytes)?, generation: 0 })
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        self.clear_by(1, &|clear| clear(0));
    }

    /// Empties the table, with `workers` threads taking an equal part each.
    pub fn clear_by(&mut self, workers: usize, on_each_worker: OnEachWorker) {
        self.generation = 0;
        let lines = self.lines.as_slice();
        on_each_worker(&|worker| {
            let part = lines.chunks(lines.len().div_ceil(workers)).nth(worker).unwrap_or_default();
            let words = part.iter().flat_map(|line| line.0.as_flattened());
            words.for_each(|word| word.store(0, Relaxed));
        });
    }

    /// Marks the start of a search. The entries stored so far stay, but they are the first to be
    /// replaced.
    pub fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Starts to fetch the cache line for `key`, because a probe will follow soon.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.line(key));
    }

    /// The entry for `key`.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for slot in &self.line(key).0 {
            let (stored_key, data) = read(slot);
            found = std::hint::select_unpredictable(stored_key == key, data, found);
        }
        Entry::unpack(found, self.generation)
    }

    /// Stores `entry`. If the table has an entry for `key`, that one is replaced, but its move is
    /// kept if `entry` has none. Otherwise the least valuable entry in the cache line is replaced.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let slots = &self.line(key).0;
        let mut data = entry.pack(self.generation);
        // The low two bits of a slot's rank are its index, so the least rank tells us which slot to
        // replace.
        let mut least = u32::MAX;
        for (slot, index) in slots.iter().zip(0..) {
            let (stored_key, stored) = read(slot);
            if stored_key == key {
                data |= if entry.best_move.is_none() { stored & 0xffff } else { 0 };
                least = index;
                break;
            }
            least = least.min(self.worth(stored) << 2 | index);
        }
        let [check, word] = &slots[least as usize % 4];
        check.store(key ^ data, Relaxed);
        word.store(data, Relaxed);
    }

    /// How many of the first thousand entries were stored in this search.
    pub fn hashfull(&self) -> u32 {
        let sample = self.lines.as_slice().iter().flat_map(|line| &line.0).take(1000);
        sample.filter(|slot| self.is_current(read(slot).1)).count() as u32
    }

    /// Only the low byte of the generation is compared here. Comparing more would change which
    /// entries are replaced, and so the classic profile's tree.
    #[inline(always)]
    fn is_current(&self, data: u64) -> bool {
        (data >> GENERATION_SHIFT) as u8 == self.generation as u8 && data != 0
    }

    /// This search's entries outrank older ones, and deep ones outrank shallow ones.
    #[inline(always)]
    fn worth(&self, data: u64) -> u32 {
        u32::from(self.is_current(data)) << 9
            | u32::from((data >> DEPTH_SHIFT) as u8) << 1
            | u32::from(data != 0)
    }

    /// Which of the table's cache lines has the entry for `key`.
    #[inline(always)]
    pub fn line_of(&self, key: u64) -> usize {
        ((u128::from(key) * self.lines.as_slice().len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn line(&self, key: u64) -> &Line {
        &self.lines.as_slice()[self.line_of(key)]
    }
}

/// A slot's key and data.
#[inline(always)]
fn read([check, word]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = word.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

impl fmt::Debug for TranspositionTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TranspositionTable({} bytes)", size_of_val(self.lines.as_slice()))
    }
}

#[test]
fn the_workers_clear_a_part_each_and_together_the_whole() {
    let mut table = TranspositionTable::untouched(1).unwrap();
    let keys = || (0..1 << 14).map(|line: u64| line << 50 | 1);
    let left = |table: &TranspositionTable| keys().filter_map(|key| table.probe(key)).count();
    for workers in [1, 3, 1000] {
        keys().for_each(|key| table.store(key, Entry::new(1, Bound::Exact, 1, None)));
        table.clear_by(workers, &|clear| clear(0));
        assert_eq!(left(&table), (1 << 14) - (1_usize << 14).div_ceil(workers));
        table.clear_by(workers, &|clear| (1..workers).for_each(clear));
        assert_eq!(left(&table), 0);
    }
}
