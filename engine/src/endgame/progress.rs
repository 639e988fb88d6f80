//! Sharing out the work, and telling the caller how it goes.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// News from [`Table::load_or_build`](super::Table::load_or_build).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// About this share of a build is done. It rises from 0 to 1. Loading reports none.
    Progress(f64),
    /// The cache has failed in the way described. The table is sound all the same.
    Warning(String),
}

/// Takes the share of the work that is done.
pub(super) type Progress<'a> = &'a mut (dyn FnMut(f64) + Send);

/// Does `work` on each item in parallel, while the progress runs through `span`.
///
/// A lone item is done on the spot, so that the two-King table starts no threads.
pub(super) fn map_in_parallel<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    span: Range<f64>,
    progress: Progress,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let items: Vec<I> = items.into_iter().collect();
    let (count, meter) = (items.len(), Mutex::new((0, progress)));
    let step = |item| {
        let result = work(item);
        let (done, progress) = &mut *meter.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        let share = f64::from(*done) / count as f64;
        progress((span.start + (span.end - span.start) * share).min(span.end));
        result
    };
    match count {
        1 => items.into_iter().map(step).collect(),
        _ => items.into_par_iter().map(step).collect(),
    }
}
