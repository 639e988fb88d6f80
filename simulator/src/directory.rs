//! Which cores hold each cache line, and until when each line is busy.
//!
//! A line is named by its place in a table or among the scheduler's words, and never by its address,
//! so nothing depends on the real machine.

use std::hint::select_unpredictable;

use leiserchess_tables::{LINE_BYTES, Place, Topology};

use crate::model::Coherence;
use leiserchess_search::machine::Memory;

/// The most lines of the transposition table that are followed at once.
const MAX_TRANSPOSITION_LINES: usize = 1 << 20;

// A line's record is these words, of which the last ones have a bit for each core that holds it.
const BUSY_UNTIL: usize = 0;
const STATE: usize = 1;
/// Which line of the transposition table has the record, as several take turns at it.
const TAG: usize = 2;
const HOLDERS: usize = 3;

// The states. A line that nobody has written is in every cache for free, as it is in a lone search.
const UNWRITTEN: u64 = 0;
const MODIFIED: u64 = 1;
const SHARED: u64 = 2;

/// One move of a line between cores.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    /// The ticks for which the line was busy with others first.
    pub(super) wait: u64,
    /// The ticks that it then took.
    pub(super) latency: u64,
}

pub(super) struct Directory {
    costs: Coherence,
    /// The words in a set of cores.
    words: usize,
    /// For each core, the set of its cache group, and then that of its socket.
    neighbours: Vec<u64>,
    /// The records of each [`Memory`], grown as its lines are used.
    records: Vec<Vec<u64>>,
    /// A power of two. A line whose record is taken over has left the cores' own caches.
    transposition_lines: usize,
}

impl Directory {
    pub(super) fn new(costs: Coherence, topology: &Topology) -> Self {
        let places = topology.places();
        let words = places.len().div_ceil(64);
        let mut neighbours = vec![0; places.len() * 2 * words];
        for (own, sets) in places.iter().zip(neighbours.chunks_mut(2 * words)) {
            for (core, &Place { group, socket, .. }) in places.iter().enumerate() {
                sets[core / 64] |= u64::from(group == own.group) << (core % 64);
                sets[words + core / 64] |= u64::from(socket == own.socket) << (core % 64);
            }
        }
        let cached = places.len() * costs.cache_kb as usize * 1024 / LINE_BYTES;
        let transposition_lines = cached.next_power_of_two().min(MAX_TRANSPOSITION_LINES);
        // Zeroed pages cost nothing until they are used.
        let records = vec![vec![0; transposition_lines * (HOLDERS + words)]];
        Self { costs, words, neighbours, records, transposition_lines }
    }

    /// A line, as `core` finds it.
    #[inline(always)]
    pub(super) fn line(&mut self, core: usize, memory: Memory, line: usize) -> Line<'_> {
        let (index, stride) = (index_of(memory), HOLDERS + self.words);
        let slot = if memory == Memory::Transpositions {
            line & (self.transposition_lines - 1)
        } else {
            line
        };
        if self.records.get(index).is_none_or(|records| records.len() <= slot * stride) {
            self.grow(index, (slot + 1) * stride);
        }
        let record = &mut self.records[index][slot * stride..][..stride];
        if record[TAG] != line as u64 {
            record.fill(0);
            record[TAG] = line as u64;
        }
        let neighbours = &self.neighbours[core * 2 * self.words..][..2 * self.words];
        Line { costs: &self.costs, core, neighbours, record }
    }

    /// Makes `missing` those of `lines` that `core` may not hold. Most reads of a node's history
    /// scores hit, at random, so this has no branch on that.
    pub(super) fn sift(
        &mut self,
        core: usize,
        memory: Memory,
        lines: &[usize],
        missing: &mut Vec<usize>,
    ) {
        missing.clear();
        missing.extend_from_slice(lines);
        let records = self.records.get_mut(index_of(memory));
        let Some(records) = records.filter(|_| memory != Memory::Transpositions) else { return };
        let (stride, word, bit) = (HOLDERS + self.words, HOLDERS + core / 64, 1 << (core % 64));
        let mut count = 0;
        // The core is marked as a holder meanwhile, so that a line that recurs is listed once.
        for &line in lines {
            missing[count] = line;
            let holders = records.get_mut(line * stride + word);
            let before = holders.map_or(0, |holders| std::mem::replace(holders, *holders | bit));
            count += usize::from(before & bit == 0);
        }
        missing.truncate(count);
        for line in missing {
            records.get_mut(*line * stride + word).into_iter().for_each(|holders| *holders &= !bit);
        }
    }

    #[cold]
    fn grow(&mut self, index: usize, length: usize) {
        self.records.resize_with(self.records.len().max(index + 1), Vec::new);
        self.records[index].resize(length, 0);
    }
}

#[inline(always)]
fn index_of(memory: Memory) -> usize {
    match memory {
        Memory::Transpositions => 0,
        Memory::Locks => 1,
        Memory::AbortFlag => 2,
        Memory::IdleWorkers => 3,
        Memory::Offers => 4,
        Memory::Deques => 5,
        Memory::Signals => 6,
        Memory::IdleCores => 7,
        Memory::Barrier => 8,
        Memory::Killers(copy) => 9 + 3 * copy,
        Memory::History(copy) => 10 + 3 * copy,
        Memory::SplitPoints(owner) => 11 + 3 * owner,
    }
}

/// One line, from the side of one core.
pub(super) struct Line<'a> {
    costs: &'a Coherence,
    core: usize,
    neighbours: &'a [u64],
    record: &'a mut [u64],
}

impl Line<'_> {
    /// Reads it at `now`. If another core has written it, it comes from the nearest that has it.
    #[inline(always)]
    pub(super) fn read(&mut self, now: u64) -> Option<Transfer> {
        let (word, bit) = (HOLDERS + self.core / 64, 1 << (self.core % 64));
        if self.record[word] & bit != 0 {
            return None;
        }
        let [near, middle, far] = self.latencies(u64::MAX);
        let latency = near.min(middle).min(far);
        self.record[word] |= bit;
        if self.record[STATE] == UNWRITTEN {
            return None;
        }
        // An unchanged line can serve many readers at once, and a changed one must be fetched first.
        let was_modified = std::mem::replace(&mut self.record[STATE], SHARED) == MODIFIED;
        let busy = select_unpredictable(was_modified, latency, self.costs.shared_read);
        Some(Transfer { wait: self.queue(now, busy), latency })
    }

    /// Writes it at `now`. That takes it from all who hold it, so the farthest sets the time.
    #[inline(always)]
    pub(super) fn write(&mut self, now: u64) -> Option<Transfer> {
        let (word, bit) = (HOLDERS + self.core / 64, 1 << (self.core % 64));
        if self.record[STATE] == MODIFIED && self.record[word] & bit != 0 {
            return None;
        }
        self.record[word] &= !bit;
        let [near, middle, far] = self.latencies(0);
        let latency = near.max(middle).max(far);
        self.record[HOLDERS..].fill(0);
        (self.record[word], self.record[STATE]) = (bit, MODIFIED);
        (latency > 0).then(|| Transfer { wait: self.queue(now, latency), latency })
    }

    /// Keeps other cores from it until `tick`.
    pub(super) fn hold_until(&mut self, tick: u64) {
        self.record[BUSY_UNTIL] = self.record[BUSY_UNTIL].max(tick);
    }

    /// Keeps them from it for so much longer.
    pub(super) fn hold_longer(&mut self, ticks: u64) {
        self.record[BUSY_UNTIL] += ticks;
    }

    /// Takes the line for `ticks`, once it is free. Returns the wait.
    #[inline(always)]
    fn queue(&mut self, now: u64, ticks: u64) -> u64 {
        let start = self.record[BUSY_UNTIL].max(now);
        self.record[BUSY_UNTIL] = start + ticks;
        start - now
    }

    /// For each distance, its latency if a core there holds the line, and otherwise `absent`.
    #[inline(always)]
    fn latencies(&self, absent: u64) -> [u64; 3] {
        let (group, socket) = self.neighbours.split_at(self.neighbours.len() / 2);
        let (mut near, mut middle, mut far) = (0, 0, 0);
        for ((holders, group), socket) in self.record[HOLDERS..].iter().zip(group).zip(socket) {
            near |= holders & group;
            middle |= holders & socket & !group;
            far |= holders & !socket;
        }
        let Coherence { within_group, between_groups, between_sockets, .. } = *self.costs;
        let of = |holders, latency| select_unpredictable(holders != 0, latency, absent);
        [of(near, within_group), of(middle, between_groups), of(far, between_sockets)]
    }
}
