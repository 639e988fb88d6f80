//! The depth of each position, in a sweep that is given a size in place of depths.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;

/// A position's depth is found when its first sample is taken, as a sweep may stop long before its
/// last position. The samples record it, so a resumed sweep doesn't look for it again.
pub(super) struct Depths(Vec<Mutex<Option<u32>>>);

impl Depths {
    pub(super) fn unknown(positions: usize) -> Self {
        Self((0..positions).map(|_| Mutex::default()).collect())
    }

    pub(super) fn get(&self, position: usize) -> Option<u32> {
        *self.of(position)
    }

    /// Calls `find` unless the depth is known. Other threads that want it wait meanwhile.
    pub(super) fn settle(
        &self,
        position: usize,
        find: impl FnOnce() -> Result<Option<u32>>,
    ) -> Result<()> {
        let mut depth = self.of(position);
        if depth.is_none() {
            *depth = find()?;
        }
        Ok(())
    }

    fn of(&self, position: usize) -> MutexGuard<'_, Option<u32>> {
        self.0[position].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
