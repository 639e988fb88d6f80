//! What things cost in ticks, which are virtual nanoseconds.
//!
//! `docs/simulation.md` says how each was measured. Changing one changes every simulated schedule.

use crate::schedule::Effort;
use crate::threads::SPIN_TIME;

/// A worker gives way after about this many nodes.
pub(super) const NODES_PER_TURN: u64 = 64;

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

pub(super) fn of(effort: Effort) -> u64 {
    match effort {
        Effort::Nodes(nodes) => nodes * 100,
        Effort::Split => 700,
        Effort::Task => 35,
        Effort::Steal => 500,
    }
}
