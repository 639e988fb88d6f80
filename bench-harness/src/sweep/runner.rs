//! Takes the samples that a folder still lacks: all of them, or whole blocks until it has enough.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::order::PlannedSample;
use super::plan::{Plan, Stop};
use super::progress::{Event, Notify, Progress};
use super::sampler::Sampler;
use super::stopping::{Decision, State};
use crate::error::{Error, Result};
use crate::report::Tracker;
use crate::store::folder::OpenRuns;
use crate::store::manifest::{Manifest, StopReason, Stopping};

pub(super) fn run(plan: &Plan, manifest: &Manifest, runs: OpenRuns, notify: Notify) -> Result<()> {
    recall_depths(plan, &runs)?;
    let pending = pending(plan, &runs)?;
    let mut tracker = Tracker::new(manifest);
    runs.rows.iter().filter(|_| manifest.stopping.is_some()).for_each(|(_, it)| tracker.add(it));
    let state = State::new(plan, runs.rows.len(), pending.len(), tracker.precision());
    let mut progress = Progress::start(runs.rows.len(), &pending);
    let finished = manifest.stopping.map_or(pending.is_empty().then(|| manifest.clone()), |_| {
        progress.revise(&state);
        let Decision::Stop(reason) = state.decide(1) else { return None };
        Some(ended(manifest, &state, reason))
    });

    // A finished folder is left as it is, so it may be read-only.
    let recorded = |it: &Manifest| (it.stopping.map(|it| (it.precision, it.reason)), it.samples);
    let is_recorded = finished.as_ref().is_some_and(|it| recorded(it) == recorded(&runs.stored));
    let is_changed = manifest.stopping.or(runs.stored.stopping).is_some();
    let needs_writing = finished.is_none() || runs.is_cut_short() || (is_changed && !is_recorded);
    let writer = needs_writing.then(|| runs.into_writer()).transpose()?;
    notify(progress.event());
    let warnings = plan.warnings.iter().chain(writer.iter().flat_map(|writer| &writer.warnings));
    warnings.for_each(|warning| notify(Event::Warning(warning.clone())));
    let Some(writer) = writer else { return Ok(()) };
    if is_changed {
        writer.update_manifest(finished.as_ref().unwrap_or(manifest))?;
    }
    if finished.is_some() {
        return Ok(());
    }

    let stop = Stop::default();
    let mut sampler = Sampler::new(plan, &stop, writer, progress, notify)?;
    if manifest.stopping.is_none() {
        sampler.warm_up(&pending)?;
        return sampler.take(&pending).map(drop);
    }
    let mut blocks = Blocks { sampler, tracker, state, pending: &pending, started: Instant::now() };
    blocks.take_first(&stop)?;
    let reason = blocks.take_rest()?;
    blocks.sampler.recorder.writer.update_manifest(&ended(manifest, &blocks.state, reason))
}

fn ended(manifest: &Manifest, state: &State, reason: StopReason) -> Manifest {
    let end = |it| Stopping { reason: Some(reason), reached: state.reached, ..it };
    Manifest { stopping: manifest.stopping.map(end), samples: state.done, ..manifest.clone() }
}

/// Gives each position the depth that its stored samples have.
fn recall_depths(plan: &Plan, runs: &OpenRuns) -> Result<()> {
    let points = runs.rows.iter().map(|(_, sample)| &sample.point);
    let stored: HashMap<_, _> = points.map(|point| (&point.position, point.depth)).collect();
    let mut positions = plan.grid.positions.iter().enumerate();
    positions
        .try_for_each(|(index, it)| plan.depths.settle(index, || Ok(stored.get(&it.name).copied())))
}

/// The samples to take, in order. A block that an earlier run began comes first.
fn pending(plan: &Plan, runs: &OpenRuns) -> Result<Vec<PlannedSample>> {
    let mut stored: HashSet<_> = runs.rows.iter().map(|(_, sample)| &sample.point).collect();
    let (mut pending, mut begun) = (plan.samples.clone(), HashSet::new());
    pending.retain(|planned| {
        let is_stored = !stored.is_empty() && stored.remove(&plan.point(planned));
        begun.extend(is_stored.then(|| planned.block()));
        !is_stored
    });
    pending.sort_by_cached_key(|planned| !begun.contains(&planned.block()));
    match runs.rows.iter().find(|(_, sample)| stored.contains(&sample.point)) {
        Some((line, _)) => {
            Err(Error::input("not a sample of this sweep").at_line(&runs.path, *line))
        }
        None => Ok(pending),
    }
}

/// A run that takes whole blocks, and looks at the precision and the clock between them.
struct Blocks<'a> {
    sampler: Sampler<'a>,
    tracker: Tracker<'a>,
    state: State,
    pending: &'a [PlannedSample],
    started: Instant,
}

impl Blocks<'_> {
    /// Nothing tells how long the first block will take, so it alone is cut short by the budget.
    fn take_first(&mut self, stop: &Stop) -> Result<()> {
        let budget = self.state.budget;
        let taken = stopping_after(budget, stop, || {
            self.sampler.warm_up(self.pending)?;
            self.take(1)
        });
        match budget.filter(|_| stop.is_set()) {
            None => taken,
            Some(budget) => Err(Error::input(format!(
                "the budget of {} is too small for one block, which is every configuration on one \
                 position; raise it, or lower the depth. The samples so far are kept",
                humantime::format_duration(budget)
            ))),
        }
    }

    fn take_rest(&mut self) -> Result<StopReason> {
        loop {
            match self.state.decide(self.sampler.plan.threads()) {
                Decision::Take(blocks) => self.take(blocks)?,
                Decision::Stop(reason) => return Ok(reason),
            }
        }
    }

    fn take(&mut self, blocks: usize) -> Result<()> {
        let whole = self.pending.chunk_by(|a, b| a.block() == b.block()).take(blocks);
        let (batch, rest) = self.pending.split_at(whole.map(<[_]>::len).sum());
        self.pending = rest;
        self.sampler.take(batch)?.iter().for_each(|sample| self.tracker.add(sample));
        self.state.advance(batch.len(), self.started.elapsed(), self.tracker.precision());
        let recorder = &mut self.sampler.recorder;
        recorder.progress.revise(&self.state);
        (recorder.notify)(recorder.progress.event());
        Ok(())
    }
}

/// Does `work`, and sets `stop` if that takes longer than `limit`.
pub(super) fn stopping_after<T>(
    limit: Option<Duration>,
    stop: &Stop,
    work: impl FnOnce() -> T,
) -> T {
    let (done, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watch = move || {
            if limit.is_some_and(|it| waiting.recv_timeout(it) == Err(RecvTimeoutError::Timeout)) {
                stop.set();
            }
        };
        // Without this thread the budget still holds between blocks.
        let _ = thread::Builder::new().spawn_scoped(scope, watch);
        let result = work();
        drop(done);
        result
    })
}
