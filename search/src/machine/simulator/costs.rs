//! What things cost in ticks, which are virtual nanoseconds.
//!
//! `docs/simulation.md` says how each was measured. Changing one changes every simulated schedule.

use crate::machine::host::Effort;
use crate::machine::threads::SPIN_TIME;

/// Each cost varies at random by up to this many 1,024ths, either way.
pub(super) const JITTER: u64 = 64;

/// How long a waiting worker keeps its core before it parks, if it has a core to itself.
pub(super) const SPIN: u64 = SPIN_TIME.as_nanos() as u64;
/// From a signal until a spinning worker runs.
pub(super) const SIGNAL_TO_SPINNER: u64 = 60;
/// From a signal until a parked worker is ready to run.
pub(super) const SIGNAL_TO_PARKED: u64 = 4_800;
/// What waking a parked worker costs the one who signals.
pub(super) const UNPARK: u64 = 1_600;

/// How long a worker runs before one that is ready takes its core.
pub(super) const TIME_SLICE: u64 = 3_000_000;
/// Putting another worker on a core.
pub(super) const CONTEXT_SWITCH: u64 = 1_600;

/// Taking and releasing a lock that is free, and in this core's cache.
pub(super) const LOCK: u64 = 5;
/// Fetching a lock from the core that had it last.
pub(super) const LOCK_TRANSFER: u64 = SIGNAL_TO_SPINNER;
/// How long each cell used keeps a lock held. The cost of a node already includes that work.
pub(super) const LOCKED_CELL: u64 = 2;

const BYTES_COPIED_PER_TICK: usize = 16;

pub(super) fn of(effort: Effort) -> u64 {
    match effort {
        Effort::Nodes(nodes) => nodes * 100,
        Effort::Split => 700,
        Effort::Task => 35,
        Effort::Steal => 500,
        Effort::Copy(bytes) => (bytes / BYTES_COPIED_PER_TICK) as u64,
    }
}
