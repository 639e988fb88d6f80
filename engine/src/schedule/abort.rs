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

/// One worker's place in the tree of split points, and its means to notice an abort.
pub(crate) struct Watch<'a, J> {
    alarm: &'a Alarm,
    /// The count of rings at which `scope` was last found to be wanted.
    cleared_at: usize,
    /// The innermost split point whose move the worker is searching.
    scope: Option<Arc<SplitPoint<J>>>,
}

/// No count of rings, so that the next poll walks.
const UNCHECKED: usize = usize::MAX;

impl<'a, J> Watch<'a, J> {
    pub(crate) fn new(alarm: &'a Alarm) -> Self {
        Self { alarm, cleared_at: UNCHECKED, scope: None }
    }

    pub(crate) fn alarm(&self) -> &'a Alarm {
        self.alarm
    }

    pub(crate) fn scope(&self) -> Option<&Arc<SplitPoint<J>>> {
        self.scope.as_ref()
    }

    /// Moves the worker to another split point, and returns the one that it was under.
    pub(crate) fn enter(
        &mut self,
        scope: Option<Arc<SplitPoint<J>>>,
    ) -> Option<Arc<SplitPoint<J>>> {
        self.cleared_at = UNCHECKED;
        std::mem::replace(&mut self.scope, scope)
    }

    /// One load, unless the alarm has rung. After it fails once it fails until `enter`.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<(), Aborted> {
        if self.alarm.rings.load(Relaxed) == self.cleared_at { Ok(()) } else { self.walk() }
    }

    #[cold]
    fn walk(&mut self) -> Result<(), Aborted> {
        let rings = self.alarm.rings.load(Acquire);
        let is_cut = |scope: &Arc<SplitPoint<J>>| scope.lineage().any(SplitPoint::is_cut);
        if self.alarm.is_stopped() || self.scope.as_ref().is_some_and(is_cut) {
            return Err(Aborted);
        }
        self.cleared_at = rings;
        Ok(())
    }
}
