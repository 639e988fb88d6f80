//! What a running sweep tells its caller.

use std::time::{Duration, Instant};

use super::order::PlannedSample;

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
        /// The samples that it will hold in the end.
        total: usize,
        /// An estimate, once this run has taken a sample.
        time_left: Option<Duration>,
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
}

impl Progress {
    pub(super) fn start(total: usize, pending: &[PlannedSample]) -> Self {
        let (done, work_left) = (total - pending.len(), pending.iter().map(work).sum());
        Self { done, total, started: Instant::now(), work_done: 0.0, work_left }
    }

    pub(super) fn advance(&mut self, planned: &PlannedSample) {
        self.done += 1;
        self.work_done += work(planned);
        self.work_left = (self.work_left - work(planned)).max(0.0);
    }

    pub(super) fn event(&self) -> Event {
        let seconds = self.started.elapsed().as_secs_f64() * self.work_left / self.work_done;
        let time_left = Duration::try_from_secs_f64(seconds).ok();
        Event::Progress { done: self.done, total: self.total, time_left }
    }
}

fn work(planned: &PlannedSample) -> f64 {
    GROWTH_PER_PLY.powf(f64::from(planned.depth))
}
