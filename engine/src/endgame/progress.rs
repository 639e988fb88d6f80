//! Parallel loops that report their progress.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// What [`Table::load_or_build`](crate::endgame::Table::load_or_build) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// About this share of a build is done. It rises from 0 to 1. Loading reports none.
    Progress(f64),
    /// The cache has failed in the way described. The table is still correct.
    Warning(String),
}

/// A callback for the share of the work that is done.
pub(super) type OnProgress<'a> = &'a mut (dyn FnMut(f64) + Send);

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Maps `work` over the items in parallel, and reports progress from the start to the end of `span`.
pub(super) fn map_in_parallel<I: Send, T: Send>(
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator>,
    span: Range<f64>,
    progress: OnProgress,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let (items, work) = (items.into_iter(), &work);
    let mut results: Vec<Option<T>> = (0..items.len()).map(|_| None).collect();
    let tasks = (items.zip(&mut results))
        .map(|(item, result)| Box::new(move || *result = Some(work(item))) as Task);
    run_in_parallel(tasks.collect(), span, progress);
    results.into_iter().flatten().collect()
}

/// The tasks are boxed so that rayon's code is compiled once, and not for each kind of work.
fn run_in_parallel(tasks: Vec<Task>, span: Range<f64>, progress: OnProgress) {
    let (count, meter) = (tasks.len(), Mutex::new((0, progress)));
    let run = |task: Task| {
        task();
        let (done, progress) = &mut *meter.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        let share = f64::from(*done) / count as f64;
        progress((span.start + (span.end - span.start) * share).min(span.end));
    };
    match count {
        // The two-King table has one block, and must start no threads.
        1 => tasks.into_iter().for_each(run),
        _ => tasks.into_par_iter().for_each(run),
    }
}
