//! Telling workers that their subtree is no longer wanted.
//!
//! A subtree is aborted when a split point above it is cut off, or the whole search is stopped.
//! Walking up the split points at every node would be slow, so each such event also rings the
//! [`Alarm`], and a worker walks only when the count of rings has changed.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::SplitPoint;
use super::sync::{AtomicBool, AtomicUsize};

/// In place of a score: the subtree was abandoned, so there is nothing to store or compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aborted;

/// Shared by all workers of a search.
#[derive(Default)]
pub(crate) struct Alarm {
    rings: AtomicUsize,
    stopped: AtomicBool,
}

impl Alarm {
    /// Aborts everything.
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.ring();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Whoever sees this ring also sees the flag that was set before it.
    pub(super) fn ring(&self) {
        self.rings.fetch_add(1, Release);
    }
}

/// A worker's place in the tree of split points.
pub(crate) struct Scope<J> {
    /// The innermost split point whose task it is running.
    point: Option<Arc<SplitPoint<J>>>,
    /// Whether that task holds its siblings back.
    holds: bool,
}

impl<J> Scope<J> {
    pub(crate) fn of(point: &Arc<SplitPoint<J>>) -> Self {
        Self { point: Some(Arc::clone(point)), holds: false }
    }
}

/// One worker's scope, and its means to notice that the scope is aborted.
pub(crate) struct Watch<'a, J> {
    alarm: &'a Alarm,
    /// The count of rings at which `scope` was last found to be wanted.
    cleared_at: usize,
    scope: Scope<J>,
}

/// No count of rings, so that the next poll walks.
const UNCHECKED: usize = usize::MAX;

impl<'a, J> Watch<'a, J> {
    pub(crate) fn new(alarm: &'a Alarm) -> Self {
        Self { alarm, cleared_at: UNCHECKED, scope: Scope { point: None, holds: false } }
    }

    pub(crate) fn alarm(&self) -> &'a Alarm {
        self.alarm
    }

    /// The innermost split point whose task the worker is running.
    pub(crate) fn point(&self) -> Option<&Arc<SplitPoint<J>>> {
        self.scope.point.as_ref()
    }

    /// Moves the worker to another scope, and returns the one that it was in.
    pub(crate) fn enter(&mut self, scope: Scope<J>) -> Scope<J> {
        self.cleared_at = UNCHECKED;
        std::mem::replace(&mut self.scope, scope)
    }

    /// Keeps the later siblings of the current task back until it ends, as its result will probably
    /// change what they have to do. Their workers come to help with it instead.
    pub(crate) fn hold_siblings(&mut self) {
        if let Scope { point: Some(point), holds: holds @ false } = &mut self.scope {
            *holds = true;
            point.holds.fetch_add(1, Relaxed);
        }
    }

    /// Returns whether there was a hold to end.
    pub(super) fn end_hold(&mut self) -> bool {
        let held = std::mem::take(&mut self.scope.holds);
        if let Some(point) = self.point().filter(|_| held) {
            point.holds.fetch_sub(1, Relaxed);
        }
        held
    }

    /// One load, unless the alarm has rung. After it fails once it fails until `enter`.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<(), Aborted> {
        if self.alarm.rings.load(Relaxed) == self.cleared_at { Ok(()) } else { self.walk() }
    }

    #[cold]
    fn walk(&mut self) -> Result<(), Aborted> {
        let rings = self.alarm.rings.load(Acquire);
        let is_cut = |point: &Arc<SplitPoint<J>>| point.lineage().any(SplitPoint::is_cut);
        if self.alarm.is_stopped() || self.point().is_some_and(is_cut) {
            return Err(Aborted);
        }
        self.cleared_at = rings;
        Ok(())
    }
}
