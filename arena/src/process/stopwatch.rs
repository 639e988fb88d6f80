//! Timing an engine, without the time for which the match was paused.
//!
//! Ctrl-Z, `SIGSTOP`, a frozen container and a paused virtual machine have one sign in common: a
//! wait returns far later than it was asked to. So waits are short, and a late one is cut.

use std::time::{Duration, Instant};

/// The longest wait between two readings of a stopwatch.
pub(super) const TICK: Duration = Duration::from_millis(10);
/// A longer gap between two readings is a pause. A shorter one can't be told from a busy machine,
/// and the default margin covers it.
const MAX_GAP: Duration = Duration::from_millis(50);

pub(crate) struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    /// The time since the start. A pause counts as one tick and not as nothing, so that a timeout
    /// comes even if every wait is late.
    pub(crate) fn read(&mut self) -> Duration {
        self.read_at(Instant::now())
    }

    fn read_at(&mut self, now: Instant) -> Duration {
        let gap = now - std::mem::replace(&mut self.last_read, now);
        self.elapsed += if gap > MAX_GAP { TICK } else { gap };
        self.elapsed
    }
}

#[test]
fn a_pause_of_any_length_counts_as_one_tick() {
    let mut stopwatch = Stopwatch::start();
    let started = stopwatch.last_read;
    let readings = [3, 53, 104, 86_400_000, 86_400_007]
        .map(|ms| stopwatch.read_at(started + Duration::from_millis(ms)).as_millis());
    assert_eq!(readings, [3, 53, 63, 73, 80]);
}
