//! Small benchmarks of what one core pays for lines that another has used.
//!
//! A partner thread takes some lines. This thread then uses each once, with about a node's work
//! between them, and does the same again now that it has them. The difference is the stall.

use std::hint::{black_box, spin_loop};
use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;
use leiserchess_support::random::Random;
use leiserchess_tables::{Cpus, LINE_BYTES};

const LINES: usize = 64;
/// A page and a line, so that no prefetcher fetches one line along with another.
const STRIDE: usize = (4096 + LINE_BYTES) / size_of::<AtomicU64>();
/// How many loads of [`Pattern::Together`] are under way at once.
pub(super) const TOGETHER: usize = 8;
/// Long enough for a thread that parks to be asleep.
const TIME_TO_PARK: Duration = Duration::from_micros(200);

// What the partner is asked to do. It answers with `IDLE`.
const IDLE: u8 = 0;
const WRITE: u8 = 1;
const READ: u8 = 2;
const PARK: u8 = 3;
const WAKE: u8 = 4;
const QUIT: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    /// A read-modify-write, which nothing overlaps.
    Atomic,
    /// A load that the following work needs, as when a table gives the next move.
    NeededLoad,
    /// Several needed loads, as when moves are ordered.
    Together,
    /// A store to a line that the partner has read.
    Store,
}

struct Lines {
    words: Vec<AtomicU64>,
    /// The words that are used, shuffled.
    order: Vec<usize>,
    request: CachePadded<AtomicU8>,
}

/// This thread and a partner on another core.
pub(super) struct Pair<'a> {
    lines: &'a Lines,
    partner: &'a Thread,
}

/// Runs `measure` on the first of two slots, with a partner on the second. It pins the calling thread.
pub(super) fn with_pair(
    cpus: &Cpus,
    [own, other]: [usize; 2],
    measure: &mut dyn FnMut(&Pair),
) -> io::Result<()> {
    let mut order = Vec::from_iter((0..LINES).map(|line| line * STRIDE));
    Random::new(0).shuffle(&mut order);
    let words = (0..LINES * STRIDE).map(|_| AtomicU64::new(1)).collect();
    let lines = &Lines { words, order, request: CachePadded::default() };
    thread::scope(|scope| {
        let partner = thread::Builder::new().spawn_scoped(scope, move || {
            let _ = cpus.pin_to_slot(other);
            lines.serve();
        })?;
        let _ = cpus.pin_to_slot(own);
        measure(&Pair { lines, partner: partner.thread() });
        Ok(())
    })
}

impl Drop for Pair<'_> {
    fn drop(&mut self) {
        self.lines.request.store(QUIT, Release);
        self.partner.unpark();
    }
}

impl Pair<'_> {
    /// The nanoseconds that one use in this pattern costs more if the partner had its lines last.
    pub(super) fn stall(&self, pattern: Pattern, time: Duration) -> f64 {
        let uses = if pattern == Pattern::Together { LINES / TOGETHER } else { LINES };
        let mut state = 1;
        median_over(time, &mut || {
            self.ask(if pattern == Pattern::Store { READ } else { WRITE });
            let missing = nanoseconds(|| state = self.lines.pass(pattern, state));
            let cached = nanoseconds(|| state = self.lines.pass(pattern, state));
            (missing - cached) / uses as f64
        })
    }

    /// The nanoseconds that waking the parked partner costs this thread, and from then until it runs.
    pub(super) fn waking(&self, time: Duration) -> [f64; 2] {
        let mut unparks = Vec::new();
        let delay = median_over(time, &mut || {
            self.ask(PARK);
            let since = Instant::now();
            wait_until(|| since.elapsed() > TIME_TO_PARK);
            self.lines.request.store(WAKE, Release);
            unparks.push(nanoseconds(|| self.partner.unpark()));
            nanoseconds(|| self.await_answer())
        });
        [median(unparks), delay]
    }

    fn ask(&self, request: u8) {
        self.lines.request.store(request, Release);
        self.await_answer();
    }

    fn await_answer(&self) {
        wait_until(|| self.lines.request.load(Acquire) == IDLE);
    }
}

impl Lines {
    fn serve(&self) {
        let is_asked = || self.request.load(Acquire) != IDLE;
        loop {
            wait_until(is_asked);
            let request = self.request.load(Acquire);
            match request {
                WRITE => self.order.iter().for_each(|&at| self.words[at].store(1, Relaxed)),
                READ => {
                    self.order.iter().for_each(|&at| _ = black_box(self.words[at].load(Relaxed)))
                }
                QUIT => return,
                _ => {}
            }
            self.request.store(IDLE, Release);
            while request == PARK && !is_asked() {
                thread::park();
            }
        }
    }

    /// Uses each line once, and returns the state of the work.
    #[inline(never)]
    fn pass(&self, pattern: Pattern, mut state: u64) -> u64 {
        for lines in self.order.chunks(if pattern == Pattern::Together { TOGETHER } else { 1 }) {
            for word in lines.iter().map(|&at| &self.words[at]) {
                match pattern {
                    Pattern::Atomic => state = state.wrapping_add(word.swap(1, Acquire)),
                    Pattern::NeededLoad | Pattern::Together => {
                        state = state.wrapping_add(word.load(Relaxed));
                    }
                    Pattern::Store => word.store(1, Relaxed),
                }
            }
            state = work(state);
        }
        state
    }
}

/// A few hundred instructions with a few mispredicted branches, as in a node.
#[inline(always)]
fn work(mut state: u64) -> u64 {
    for _ in 0..4 {
        for _ in 0..8 + (state >> 61) {
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
        }
    }
    state
}

/// Spins, and gives up its core if that takes long, in case the other thread is waiting for it.
fn wait_until(condition: impl Fn() -> bool) {
    let mut spins = 0_u32;
    while !condition() {
        spins = spins.saturating_add(1);
        if spins < 20_000 { spin_loop() } else { thread::yield_now() }
    }
}

fn nanoseconds(body: impl FnOnce()) -> f64 {
    let started = Instant::now();
    body();
    started.elapsed().as_nanos() as f64
}

/// The median of the samples that fit in `time`, which an interrupt or a lost time slice can't move.
fn median_over(time: Duration, sample: &mut dyn FnMut() -> f64) -> f64 {
    let (started, mut samples) = (Instant::now(), vec![sample()]);
    while started.elapsed() < time {
        samples.push(sample());
    }
    median(samples)
}

/// The middle one of at least one value, or the greater of the middle two.
pub fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
