//! Takes the samples that a folder still lacks.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{thread, vec};

use super::plan::Plan;
use super::progress::{Event, Progress};
use super::schedule::Job;
use super::timer::{Measurement, Timer};
use crate::error::{Error, Result};
use crate::store::folder::Journal;
use crate::store::runs::Row;
use crate::store::sample::Sample;

pub(super) fn run<T: Timer>(
    plan: &Plan,
    (journal, rows): (Journal, Vec<Row>),
    new_timer: impl Fn() -> T + Sync,
    notify: impl FnMut(Event) + Send,
) -> Result<()> {
    let pending = pending(plan, &journal, &rows)?;
    let mut recorder = Recorder {
        progress: Progress::start(plan.jobs.len(), &pending),
        pending: pending.into_iter(),
        journal,
        warned: HashSet::new(),
        failure: None,
        notify,
    };
    (recorder.notify)(recorder.progress.event());
    if recorder.journal.changed_commit && recorder.pending.len() > 0 {
        let warning = "another commit began this folder; it has the same search signature, but \
                       its speed may differ";
        (recorder.notify)(Event::Warning(warning.into()));
    }
    if plan.grid.simulate.is_some() {
        // Virtual time does not mind company, or a cold start.
        let recorder = Mutex::new(&mut recorder);
        let share = || take_samples(plan, new_timer(), &recorder);
        thread::scope(|scope| {
            for _ in 1..plan.machine.usable_cpus() {
                // A thread that the system refuses leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, share);
            }
            share();
        });
    } else {
        let mut timer = new_timer();
        warm_up(plan, &mut timer, recorder.pending.as_slice())?;
        recorder.progress = Progress::start(plan.jobs.len(), recorder.pending.as_slice());
        take_samples(plan, timer, &Mutex::new(&mut recorder));
    }
    recorder.failure.map_or(Ok(()), Err)
}

fn pending(plan: &Plan, journal: &Journal, rows: &[Row]) -> Result<Vec<Job>> {
    let mut stored: HashSet<_> = rows.iter().map(|row| &row.sample.point).collect();
    let pending =
        plan.jobs.iter().filter(|job| !stored.remove(&plan.point(job))).copied().collect();
    match rows.iter().find(|row| stored.contains(&row.sample.point)) {
        Some(row) => Err(Error::at_line(journal.path(), row.line, "not a sample of this sweep")),
        None => Ok(pending),
    }
}

/// Wakes every core that will be used, with the shallowest search of the grid.
fn warm_up(plan: &Plan, timer: &mut impl Timer, pending: &[Job]) -> Result<()> {
    let Some(widest) = pending.iter().max_by_key(|job| job.workers) else { return Ok(()) };
    let job = Job { depth: plan.grid.depth[0], ..*widest };
    (0..plan.grid.warmup).try_for_each(|_| timer.measure(plan, &job).map(drop))
}

fn take_samples<N: FnMut(Event)>(
    plan: &Plan,
    mut timer: impl Timer,
    recorder: &Mutex<&mut Recorder<N>>,
) {
    loop {
        let Some(job) = lock(recorder).next_job() else { return };
        let measurement = timer.measure(plan, &job);
        let mut recorder = lock(recorder);
        // After a failed write the file may end in half a line, which nothing must follow.
        if recorder.failure.is_none() {
            recorder.failure = measurement.and_then(|m| recorder.record(plan, &job, m)).err();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Recorder<N> {
    pending: vec::IntoIter<Job>,
    journal: Journal,
    progress: Progress,
    warned: HashSet<String>,
    failure: Option<Error>,
    notify: N,
}

impl<N: FnMut(Event)> Recorder<N> {
    fn next_job(&mut self) -> Option<Job> {
        self.pending.next().filter(|_| self.failure.is_none())
    }

    fn record(&mut self, plan: &Plan, job: &Job, measurement: Measurement) -> Result<()> {
        // A zero has no logarithm, and a coarse clock can give one.
        let sample = Sample {
            point: plan.point(job),
            nodes: measurement.nodes.max(1),
            seconds: measurement.elapsed.as_secs_f64().max(1e-9),
            ticks: measurement.ticks.map(|ticks| ticks.max(1)),
            pinned: Some(measurement.pinned),
            oversubscribed: Some(job.workers > plan.cores()),
        };
        self.journal.append(&sample, &measurement.details)?;
        for warning in measurement.warnings {
            if self.warned.insert(warning.clone()) {
                (self.notify)(Event::Warning(warning));
            }
        }
        self.progress.advance(job);
        (self.notify)(self.progress.event());
        Ok(())
    }
}
