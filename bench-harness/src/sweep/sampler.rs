//! Takes samples, and writes each down before it takes the next.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{thread, vec};

use leiserchess_support::text::printable;

use super::order::PlannedSample;
use super::plan::{Plan, Stop};
use super::progress::{Event, Notify, Progress};
use crate::error::{Error, Result};
use crate::machine::load::{HEAVY_LOAD, LoadMonitor};
use crate::store::folder::RunsWriter;
use crate::store::sample::{Sample, escaped};
use crate::subject::{Measurement, Subject};
use crate::words::quoted;

/// Samples that are provably the same search. The first is run, and the others are its copies.
type Equivalents = Vec<PlannedSample>;

/// A subject, and the variant whose options it has.
pub(super) struct Instance {
    subject: Box<dyn Subject>,
    variant: usize,
}

impl Instance {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        Ok(Self { subject: plan.subject(0)?, variant: 0 })
    }

    pub(super) fn measure(
        &mut self,
        plan: &Plan,
        planned: &PlannedSample,
        stop: &Stop,
    ) -> Result<Measurement> {
        if self.variant != planned.variant {
            self.subject.configure(&plan.options(planned.variant))?;
            self.variant = planned.variant;
        }
        plan.check_files()?;
        let position = quoted(&plan.grid.positions[planned.position].name);
        let settled = plan.settle_depth(planned, stop);
        let measured = settled.and_then(|()| self.subject.measure(&plan.request(planned, stop)?));
        measured.map_err(|error| error.followed_by(&format!("the position is {position}")))
    }
}

pub(super) struct Sampler<'a> {
    pub(super) plan: &'a Plan,
    stop: &'a Stop,
    /// The calling thread's.
    instance: Instance,
    pub(super) recorder: Recorder<'a>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        stop: &'a Stop,
        writer: RunsWriter,
        progress: Progress,
        notify: Notify<'a>,
    ) -> Result<Self> {
        // Virtual time doesn't depend on the load.
        let monitor = plan.grid.simulate.is_none().then(|| LoadMonitor::start(plan.cpus()));
        let recorder = Recorder {
            pending: Vec::new().into_iter(),
            taken: Vec::new(),
            warned: HashSet::new(),
            failure: None,
            writer,
            monitor,
            progress,
            notify,
        };
        Ok(Self { plan, stop, instance: Instance::new(plan)?, recorder })
    }

    /// Runs untimed searches on real threads, with the most workers and the least depth of the grid.
    pub(super) fn warm_up(&mut self, pending: &[PlannedSample]) -> Result<()> {
        let Self { plan, stop, instance, recorder } = self;
        let widest = pending.iter().min_by_key(|planned| std::cmp::Reverse(planned.workers));
        if let Some(widest) = widest.filter(|_| plan.grid.simulate.is_none()) {
            let planned = PlannedSample { depth: plan.grid.depths()[0], ..*widest };
            (0..plan.grid.warmup)
                .try_for_each(|_| instance.measure(plan, &planned, stop).map(drop))?;
        }
        recorder.progress.restart_clock();
        Ok(())
    }

    /// Takes the samples, or as many as come before a stop, and returns them.
    pub(super) fn take(&mut self, samples: &[PlannedSample]) -> Result<Vec<Sample>> {
        let may_copy = self.recorder.writer.marks_copies();
        self.recorder.pending =
            equivalents(self.plan, &self.instance, samples, may_copy)?.into_iter();
        let threads = self.plan.threads().min(self.recorder.pending.len());
        let (plan, stop, recorder) = (self.plan, self.stop, Mutex::new(&mut self.recorder));
        thread::scope(|scope| {
            for _ in 1..threads {
                // If a thread can't be started, the others take its samples.
                let _ = thread::Builder::new().spawn_scoped(scope, || match Instance::new(plan) {
                    Ok(mut instance) => work(plan, stop, &mut instance, &recorder),
                    Err(error) => _ = lock(&recorder).failure.get_or_insert(error),
                });
            }
            work(plan, stop, &mut self.instance, &recorder);
        });
        self.recorder
            .failure
            .take()
            .map_or_else(|| Ok(std::mem::take(&mut self.recorder.taken)), Err)
    }
}

/// Groups the samples into searches. Unless it `may_copy`, each sample is a search of its own.
pub(super) fn equivalents(
    plan: &Plan,
    instance: &Instance,
    samples: &[PlannedSample],
    may_copy: bool,
) -> Result<Vec<Equivalents>> {
    let (mut groups, mut indices) = (Vec::<Equivalents>::new(), HashMap::new());
    let stop = Stop::default();
    for planned in samples {
        let request = plan.request(planned, &stop)?;
        let tables =
            if may_copy { instance.subject.equivalent_tables(&request) } else { request.tables };
        let search = (PlannedSample { tables: 0, ..*planned }, tables, request.chooses_tables);
        let index = *indices.entry(search).or_insert(groups.len());
        groups.resize(groups.len().max(index + 1), Vec::new());
        groups[index].push(*planned);
    }
    // The same tables are then the original in every block.
    groups.iter_mut().for_each(|group| group.sort_by_key(|planned| planned.tables));
    Ok(groups)
}

fn work(plan: &Plan, stop: &Stop, instance: &mut Instance, recorder: &Mutex<&mut Recorder>) {
    loop {
        let Some(equivalents) = lock(recorder).next() else { return };
        let measurement = instance.measure(plan, &equivalents[0], stop);
        if stop.is_set() {
            return;
        }
        let mut recorder = lock(recorder);
        // After a failed write the file may end in half a line, which nothing must follow.
        if recorder.failure.is_none() {
            let measurement = measurement.map_err(|error| error.followed_by(KEPT));
            recorder.failure =
                measurement.and_then(|it| recorder.record(plan, &equivalents, it)).err();
        }
    }
}

const KEPT: &str = "the samples so far are kept, and the same command resumes";

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands out the pending samples, and writes down their results.
pub(super) struct Recorder<'a> {
    pending: vec::IntoIter<Equivalents>,
    /// Kept only for a sweep that stops by itself.
    taken: Vec<Sample>,
    pub(super) writer: RunsWriter,
    monitor: Option<LoadMonitor>,
    pub(super) progress: Progress,
    warned: HashSet<String>,
    failure: Option<Error>,
    pub(super) notify: Notify<'a>,
}

impl Recorder<'_> {
    fn next(&mut self) -> Option<Equivalents> {
        self.pending.next().filter(|_| self.failure.is_none())
    }

    fn record(
        &mut self,
        plan: &Plan,
        equivalents: &Equivalents,
        measurement: Measurement,
    ) -> Result<()> {
        if measurement.ticks.is_some() != plan.grid.simulate.is_some() {
            return Err(Error::failure(
                "a search must report ticks if and only if it is simulated",
            ));
        }
        let mut details = vec![
            ("score", measurement.score.to_string()),
            ("bestmove", escaped(&printable(measurement.best_move.as_deref().unwrap_or("none")))),
        ];
        details.extend(measurement.counters.iter().map(|(name, n)| (&**name, n.to_string())));
        let other_load = self.monitor.as_mut().and_then(LoadMonitor::load);
        let original = plan.point(&equivalents[0]).tables;
        for (index, planned) in equivalents.iter().enumerate() {
            // Reports take logarithms, so nothing may be zero, as a coarse clock's time can be.
            let sample = Sample {
                point: plan.point(planned),
                nodes: measurement.nodes.max(1),
                seconds: measurement.elapsed.as_secs_f64().max(1e-9),
                ticks: measurement.ticks.map(|ticks| ticks.max(1)),
                pinned: Some(measurement.pinned),
                oversubscribed: Some(planned.workers > plan.cores()),
                phase: plan.grid.positions[planned.position].phase.clone(),
                copy_of: (index > 0).then(|| original.clone()),
                other_load,
            };
            self.writer.append(&sample, &details)?;
            self.taken.extend(plan.stopping().map(|_| sample));
            self.progress.advance(planned);
        }
        let is_loaded = other_load.is_some_and(|load| load >= HEAVY_LOAD);
        for warning in measurement.warnings.into_iter().chain(is_loaded.then(|| LOADED.into())) {
            if self.warned.insert(warning.clone()) {
                (self.notify)(Event::Warning(warning));
            }
        }
        (self.notify)(self.progress.event());
        Ok(())
    }
}

const LOADED: &str = "other programs are loading this sweep's CPUs, which spoils its timings; the \
                      column `other_load` records it";
