//! The positions that led to a node, for detecting repetitions.

use crate::bounds::MAX_PLY;

const FILTER_SIZE: usize = 2048;

/// The keys of the positions from the game's last irreversible move to the current node.
///
/// A node overwrites the key for its ply, and nothing is ever popped. Old keys from deeper plies
/// can give a false match in the filter, but the scan that confirms a match stops before it reaches
/// them.
pub(super) struct Path {
    keys: Vec<u64>,
    /// The index of the root's key.
    root: usize,
    /// How many of `keys` fall in each bucket.
    filter: Box<[u16; FILTER_SIZE]>,
}

impl Path {
    /// `earlier` holds the game's keys before the root.
    pub(super) fn new(earlier: &[u64]) -> Self {
        let keys = [earlier, &[0; MAX_PLY]].concat();
        let mut filter = Box::new([0; FILTER_SIZE]);
        keys.iter().for_each(|&key| filter[bucket(key)] += 1);
        Self { keys, root: earlier.len(), filter }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, ply: u8, key: u64) {
        let replaced = std::mem::replace(&mut self.keys[self.root + usize::from(ply)], key);
        self.filter[bucket(replaced)] -= 1;
        self.filter[bucket(key)] += 1;
    }

    /// Whether `key` occurred at or before `ply`.
    #[inline(always)]
    pub(super) fn has(&self, key: u64, ply: u8) -> bool {
        self.filter[bucket(key)] != 0 && self.keys[..=self.root + usize::from(ply)].contains(&key)
    }

    /// The keys from the root to `ply`.
    pub(super) fn up_to(&self, ply: u8) -> &[u64] {
        &self.keys[self.root..=self.root + usize::from(ply)]
    }

    /// Copies the path of another worker, as [`Self::up_to`] returned it.
    pub(super) fn follow(&mut self, keys: &[u64]) {
        keys.iter().zip(0..).for_each(|(&key, ply)| self.enter(ply, key));
    }
}

#[inline(always)]
fn bucket(key: u64) -> usize {
    key as usize % FILTER_SIZE
}
