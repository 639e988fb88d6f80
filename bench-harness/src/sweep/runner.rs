//! Takes the samples that a folder still lacks.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{thread, vec};

use super::order::PlannedSample;
use super::plan::Plan;
use super::progress::{Event, Progress};
use crate::error::{Error, Result};
use crate::store::folder::{OpenRuns, RunsWriter};
use crate::store::sample::Sample;
use crate::subject::{Measurement, Subject};

pub(super) type Notify<'a> = &'a mut (dyn FnMut(Event) + Send);

pub(super) fn run(plan: &Plan, runs: OpenRuns, notify: Notify) -> Result<()> {
    let pending = pending(plan, &runs)?;
    let progress = Progress::start(plan.samples.len(), &pending);
    // A finished folder is left as it is, so it may be read-only.
    let needs_writing = !pending.is_empty() || runs.is_cut_short();
    let writer = needs_writing.then(|| runs.into_writer()).transpose()?;
    notify(progress.event());
    let warnings = plan.warnings.iter().chain(writer.iter().flat_map(|writer| &writer.warnings));
    warnings.for_each(|warning| notify(Event::Warning(warning.clone())));
    let Some(writer) = writer else { return Ok(()) };
    let (pending, warned) = (pending.into_iter(), HashSet::new());
    let mut recorder = Recorder { progress, pending, writer, warned, failure: None, notify };
    if plan.grid.simulate.is_some() {
        // Virtual time doesn't depend on the load, so samples run in parallel, with no warm-up.
        let recorder = Mutex::new(&mut recorder);
        let work = || match plan.subject() {
            Ok(mut subject) => take_samples(plan, &mut *subject, &recorder),
            Err(error) => _ = lock(&recorder).failure.get_or_insert(error),
        };
        thread::scope(|scope| {
            for _ in 1..plan.machine.usable_cpus() {
                // If a thread can't be started, the others take its samples.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    } else {
        let mut subject = plan.subject()?;
        warm_up(plan, &mut *subject, recorder.pending.as_slice())?;
        recorder.progress = Progress::start(plan.samples.len(), recorder.pending.as_slice());
        take_samples(plan, &mut *subject, &Mutex::new(&mut recorder));
    }
    recorder.failure.map_or(Ok(()), Err)
}

fn pending(plan: &Plan, runs: &OpenRuns) -> Result<Vec<PlannedSample>> {
    let mut stored: HashSet<_> = runs.rows.iter().map(|row| &row.sample.point).collect();
    let mut pending = plan.samples.clone();
    pending.retain(|planned| !stored.remove(&plan.point(planned)));
    match runs.rows.iter().find(|row| stored.contains(&row.sample.point)) {
        Some(row) => Err(Error::at_line(&runs.path, row.line, "not a sample of this sweep")),
        None => Ok(pending),
    }
}

/// Runs untimed searches, with the most workers and the least depth of the grid.
fn warm_up(plan: &Plan, subject: &mut dyn Subject, pending: &[PlannedSample]) -> Result<()> {
    let Some(widest) = pending.iter().max_by_key(|planned| planned.workers) else { return Ok(()) };
    let planned = PlannedSample { depth: plan.grid.depth[0], ..*widest };
    (0..plan.grid.warmup).try_for_each(|_| subject.measure(&plan.request(&planned)?).map(drop))
}

fn take_samples(plan: &Plan, subject: &mut dyn Subject, recorder: &Mutex<&mut Recorder>) {
    loop {
        let Some(planned) = lock(recorder).next_sample() else { return };
        let measurement = plan.request(&planned).and_then(|request| subject.measure(&request));
        let mut recorder = lock(recorder);
        // After a failed write the file may end in half a line, which nothing must follow.
        if recorder.failure.is_none() {
            recorder.failure = measurement.and_then(|m| recorder.record(plan, &planned, m)).err();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands out the pending samples, and writes down their results.
struct Recorder<'a> {
    pending: vec::IntoIter<PlannedSample>,
    writer: RunsWriter,
    progress: Progress,
    warned: HashSet<String>,
    failure: Option<Error>,
    notify: Notify<'a>,
}

impl Recorder<'_> {
    fn next_sample(&mut self) -> Option<PlannedSample> {
        self.pending.next().filter(|_| self.failure.is_none())
    }

    fn record(
        &mut self,
        plan: &Plan,
        planned: &PlannedSample,
        measurement: Measurement,
    ) -> Result<()> {
        if measurement.ticks.is_some() != plan.grid.simulate.is_some() {
            return Err(Error::failure(
                "a search must report ticks if and only if it is simulated",
            ));
        }
        // Reports take logarithms, so nothing may be zero, as a coarse clock's time can be.
        let sample = Sample {
            point: plan.point(planned),
            nodes: measurement.nodes.max(1),
            seconds: measurement.elapsed.as_secs_f64().max(1e-9),
            ticks: measurement.ticks.map(|ticks| ticks.max(1)),
            pinned: Some(measurement.pinned),
            oversubscribed: Some(planned.workers > plan.cores()),
        };
        let mut details = vec![
            ("score", measurement.score.to_string()),
            ("bestmove", measurement.best_move.unwrap_or_else(|| "none".into())),
        ];
        details.extend(measurement.counters.iter().map(|(name, n)| (&**name, n.to_string())));
        self.writer.append(&sample, &details)?;
        for warning in measurement.warnings {
            if self.warned.insert(warning.clone()) {
                (self.notify)(Event::Warning(warning));
            }
        }
        self.progress.advance(planned);
        (self.notify)(self.progress.event());
        Ok(())
    }
}
