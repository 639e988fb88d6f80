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

/// The unit in which a profile gives the cost of its nodes.
const NODE: u64 = 100;
const SPLIT: u64 = 700;
const TASK: u64 = 35;
const STEAL: u64 = 500;
const BYTES_COPIED_PER_TICK: u64 = 16;

pub(super) fn of(effort: Effort) -> u64 {
    match effort {
        Effort::Nodes(nodes) => nodes * NODE,
        Effort::Split => SPLIT,
        Effort::Task => TASK,
        Effort::Steal => STEAL,
        Effort::Copy(bytes) => bytes as u64 / BYTES_COPIED_PER_TICK,
    }
}

/// Every cost of the simulator by name, so that a sweep can tell when one has changed.
#[doc(hidden)]
pub const SIMULATOR_COSTS: [(&str, u64); 15] = [
    ("jitter", JITTER),
    ("spin", SPIN),
    ("signal_to_spinner", SIGNAL_TO_SPINNER),
    ("signal_to_parked", SIGNAL_TO_PARKED),
    ("unpark", UNPARK),
    ("time_slice", TIME_SLICE),
    ("context_switch", CONTEXT_SWITCH),
    ("lock", LOCK),
    ("lock_transfer", LOCK_TRANSFER),
    ("locked_cell", LOCKED_CELL),
    ("node", NODE),
    ("split", SPLIT),
    ("task", TASK),
    ("steal", STEAL),
    ("bytes_copied_per_tick", BYTES_COPIED_PER_TICK),
];

#[test]
fn every_cost_is_listed() {
    let declared = include_str!("costs.rs").lines().filter(|line| line.contains(": u64 ="));
    // One more line matches: the one above.
    assert_eq!(declared.count(), SIMULATOR_COSTS.len() + 1);
}
