//! The merged history. Each worker writes only to its own copy, and now and then exchanges what it has
//! learned with a pool. That gives most of a shared table's smaller tree, with little of its traffic.

use std::ops::Range;

use leiserchess_tables::Merging;

use super::history::History;
use crate::machine::host::{Effort, Host, Memory, Touch};

/// A worker merges after so many nodes. Merging four times as often made the tree no smaller.
const NODES_BETWEEN_MERGES: u64 = 2048;
/// The cells that one merge covers, for nodes of weight 1. That is all of a small table, and takes
/// about a hundredth of the time. A larger table is merged a part at a time.
const CELLS_PER_MERGE: usize = 1024;

/// When a worker merges, and which cells.
#[derive(Default)]
pub(super) struct Merges {
    /// The worker's node count at the last one.
    last_at: u64,
    next_cell: usize,
}

impl Merges {
    /// The cells to merge, if it is time, for a worker that has searched so many `nodes` of this `weight`.
    pub(super) fn due<H: History>(&mut self, nodes: u64, weight: u64) -> Option<Range<usize>> {
        (nodes - self.last_at >= NODES_BETWEEN_MERGES).then(|| {
            let cells =
                self.next_cell..H::CELLS.min(self.next_cell + CELLS_PER_MERGE * weight as usize);
            (self.last_at, self.next_cell) = (nodes, cells.end % H::CELLS);
            cells
        })
    }
}

/// A cell that the worker has changed meets the pool's halfway, and any other takes the pool's score.
/// Racing merges may lose an update, which costs as little as it does in a shared table.
pub(super) fn merge<H: History>(copies: Merging<H>, cells: Range<usize>, host: &dyn Host) {
    host.spend(Effort::CommitCells(cells.len()));
    let is_watched = host.has_coherence();
    let [mut read, mut written] = [const { Vec::new() }; 2];
    for cell in cells.map(H::cell_at) {
        let is_written = merge_cell(&copies, cell);
        if let Some(line) = H::line_of(cell).filter(|_| is_watched) {
            if is_written { &mut written } else { &mut read }.push(line);
        }
    }
    for (touch, lines) in [(Touch::Update, &mut written), (Touch::Load, &mut read)] {
        lines.dedup();
        host.touch_table(Memory::History(copies.pool_index), touch, lines);
    }
}

/// Returns whether the pool has changed.
#[inline(always)]
fn merge_cell<H: History>(copies: &Merging<H>, cell: H::Cell) -> bool {
    let (own, pooled) = (copies.own.read(cell), copies.pool.read(cell));
    let merged = if own == copies.as_merged.read(cell) { pooled } else { own.midpoint(pooled) };
    copies.own.set(cell, merged);
    copies.as_merged.set(cell, merged);
    if merged != pooled {
        copies.pool.set(cell, merged);
    }
    merged != pooled
}

#[cfg(test)]
mod tests {
    use leiserchess_tables::{ContinuationTable, Copies, HistoryTable, Locality};

    use super::*;

    #[test]
    fn a_worker_learns_what_another_has_merged_and_passes_nothing_back() {
        let copies = Copies::<HistoryTable>::new(Locality::Merged, 2, 2);
        let [first, second] = [0, 1].map(|worker| copies.merging(worker).unwrap());
        first.own.set(7, 1000);
        assert!(!merge_cell(&second, 7) && merge_cell(&first, 7));
        assert_eq!([first.own.read(7), second.own.read(7)], [500, 0]);
        assert!(!merge_cell(&second, 7) && !merge_cell(&first, 7));
        assert_eq!([first.own.read(7), second.own.read(7)], [500, 500]);
    }

    #[test]
    fn a_large_table_is_merged_in_parts_that_cover_it() {
        let mut merges = Merges::default();
        let mut due = |nodes| merges.due::<ContinuationTable<1000, 3>>(nodes, 2);
        assert_eq!(
            [2047, 2048, 4000, 4096, 9000].map(&mut due),
            [None, Some(0..2048), None, Some(2048..3000), Some(0..2048)]
        );
    }
}
