//! The figures that are made from a search's counters.

use crate::store::runs::Row;

/// What a counter is divided by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whole {
    /// The time of all workers together.
    WorkerTime,
    Column(&'static str),
    ThousandNodes,
}

pub(super) struct Counter {
    /// Its column in `runs.csv`, and its key in the JSON.
    pub(super) column: &'static str,
    pub(super) title: &'static str,
    pub(super) whole: Whole,
}

const fn counter(column: &'static str, title: &'static str, whole: Whole) -> Counter {
    Counter { column, title, whole }
}

pub(super) const COUNTERS: &[Counter] = &[
    counter("idle_ns", "Idle", Whole::WorkerTime),
    counter("lock_wait_ns", "Waiting for locks", Whole::WorkerTime),
    counter("killer_stall_ns", "Stalled for killers", Whole::WorkerTime),
    counter("history_stall_ns", "Stalled for history", Whole::WorkerTime),
    counter("tt_stall_ns", "Stalled for the hash", Whole::WorkerTime),
    counter("lock_stall_ns", "Stalled for locks", Whole::WorkerTime),
    counter("scheduler_stall_ns", "Stalled for the scheduler", Whole::WorkerTime),
    counter("wasted_nodes", "Wasted nodes", Whole::Column("nodes")),
    counter("first_move_cutoffs", "Cutoffs by the first move", Whole::Column("cutoffs")),
    counter("killer_cutoffs", "By a killer", Whole::Column("cutoffs")),
    counter("table_move_cutoffs", "By the hash move", Whole::Column("cutoffs")),
    counter("splits", "Splits", Whole::ThousandNodes),
    counter("steals", "Steals", Whole::ThousandNodes),
    counter("aborts", "Aborts", Whole::ThousandNodes),
    counter("tt_hits", "Hash hits", Whole::ThousandNodes),
    counter("tt_cutoffs", "Hash cutoffs", Whole::ThousandNodes),
    counter("lock_waits", "Lock waits", Whole::ThousandNodes),
    counter("killer_transfers", "Killer transfers", Whole::ThousandNodes),
    counter("history_transfers", "History transfers", Whole::ThousandNodes),
    counter("tt_transfers", "Hash transfers", Whole::ThousandNodes),
    counter("lock_transfers", "Lock transfers", Whole::ThousandNodes),
    counter("scheduler_transfers", "Scheduler transfers", Whole::ThousandNodes),
];

/// A sample's figure for each of [`COUNTERS`], or NaN where it has none. They are `f32`, because a
/// report may hold a million samples.
#[derive(Clone, Copy)]
pub(super) struct Counts([f32; COUNTERS.len()]);

impl Counts {
    pub(super) const NONE: Self = Self([f32::NAN; COUNTERS.len()]);

    /// The figure for `COUNTERS[index]`, if the sample has it.
    pub(super) fn get(&self, index: usize) -> Option<f64> {
        Some(f64::from(self.0[index])).filter(|figure| figure.is_finite())
    }

    /// The figure that is made from this column of `runs.csv`.
    pub(super) fn of_column(&self, column: &str) -> Option<f64> {
        self.get(COUNTERS.iter().position(|counter| counter.column == column)?)
    }

    pub(super) fn of(row: &Row) -> Self {
        let sample = &row.sample;
        let count = |column: &str| Some(crate::input::number::large(row.cell(column)?)? as f64);
        let figure = |counter: &Counter| {
            let whole = match counter.whole {
                Whole::WorkerTime => f64::from(sample.point.workers) * sample.time() * 1e9,
                Whole::Column(column) => count(column)?,
                Whole::ThousandNodes => sample.nodes as f64 / 1000.0,
            };
            Some((count(counter.column)? / whole) as f32)
        };
        Self(std::array::from_fn(|index| figure(&COUNTERS[index]).unwrap_or(f32::NAN)))
    }
}
