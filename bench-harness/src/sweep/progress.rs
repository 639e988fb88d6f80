//! What a running sweep tells its caller.

use std::time::{Duration, Instant};

use super::order::PlannedSample;
use super::stopping::State;

pub(super) type Notify<'a> = &'a mut (dyn FnMut(Event) + Send);

/// About how much longer a search takes for one more ply.
const GROWTH_PER_PLY: f64 = 4.0;

/// What [`Sweep::run`](crate::Sweep::run) tells its caller.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Sent once before the first sample, and again whenever one is on disk.
    #[non_exhaustive]
    Progress {
        /// The samples in the folder, those of earlier runs included.
        done: usize,
        /// The samples that it will hold in the end; with a precision or a budget, an estimate.
        total: usize,
        /// An estimate, once this run has taken a sample.
        time_left: Option<Duration>,
        /// With a precision or a budget, the widest half-width of a compared time, such as 0.03.
        precision: Option<f64>,
    },
    /// Something that affects the samples without stopping the sweep. Each is sent once.
    Warning(String),
}

/// Counts samples, and estimates the time left from the depths still to search.
pub(super) struct Progress {
    done: usize,
    total: usize,
    started: Instant,
    work_done: f64,
    work_left: f64,
    /// For a sweep that stops by itself, the precision and the end that the last look foresaw.
    outlook: Option<(Option<f64>, Option<Instant>)>,
}

impl Progress {
    pub(super) fn start(done: usize, pending: &[PlannedSample]) -> Self {
        let (total, work_left) = (done + pending.len(), pending.iter().map(work).sum());
        Self { done, total, started: Instant::now(), work_done: 0.0, work_left, outlook: None }
    }

    pub(super) fn restart_clock(&mut self) {
        self.started = Instant::now();
    }

    pub(super) fn advance(&mut self, planned: &PlannedSample) {
        self.done += 1;
        self.work_done += work(planned);
        self.work_left = (self.work_left - work(planned)).max(0.0);
    }

    pub(super) fn revise(&mut self, state: &State) {
        let (samples, time) = state.outlook();
        self.total = self.done + samples;
        self.outlook =
            Some((state.reached, time.and_then(|time| Instant::now().checked_add(time))));
    }

    pub(super) fn event(&self) -> Event {
        let seconds = self.started.elapsed().as_secs_f64() * self.work_left / self.work_done;
        let (precision, time_left) = match self.outlook {
            Some((precision, end)) => (precision, end.map(|end| end - Instant::now())),
            None => (None, Duration::try_from_secs_f64(seconds).ok()),
        };
        Event::Progress { done: self.done, total: self.total.max(self.done), time_left, precision }
    }
}

fn work(planned: &PlannedSample) -> f64 {
    GROWTH_PER_PLY.powf(f64::from(planned.depth.unwrap_or(0)))
}
