//! The interface to a history table, and its implementations for the two kinds in the crate
//! `tables`.

use leiserchess_tables::{BestMoveHistory, ContinuationTable, MAX_RATING};

use super::node::MoveResults;
use super::ordering::HISTORY_BITS;
use crate::game::{Candidate, Move};

/// A profile's history table. The search makes as many copies of it as the history's locality
/// needs.
pub trait History: Default + Send + Sync + 'static {
    /// The memory that it takes, which sets the simulated cost of a copy.
    const BYTES: usize = size_of::<Self>();

    /// How many cells with a score it has.
    const CELLS: usize;

    /// The lowest score that a cell can hold.
    const MIN_SCORE: i32;

    /// The name of one cell. Profiles say which cells they mean, and the search does the reading.
    type Cell: Copy;

    /// A change to one cell. It is a value, and not a method call, so that a scheduler can buffer
    /// it.
    type Write: Copy + Send;

    /// The score in a cell.
    fn read(&self, cell: Self::Cell) -> i32;

    /// Gives a cell a score that some copy of the table could hold.
    fn set(&self, cell: Self::Cell, score: i32);

    /// The cell with this number, which is below [`Self::CELLS`]. Neighbours share a cache line.
    fn cell_at(index: usize) -> Self::Cell;

    /// Makes the change.
    fn write(&self, write: Self::Write);

    /// The cell that a write changes.
    fn cell_of(write: Self::Write) -> Self::Cell;

    /// Which of the table's cache lines holds a cell, or `None` if that cell is never written.
    fn line_of(cell: Self::Cell) -> Option<usize>;

    /// Makes this table a copy of `other`.
    fn copy_from(&self, other: &Self);
}

/// A write to a best-move history, which records that a node tried a kind of move.
#[derive(Clone, Copy, Debug)]
pub struct Tried {
    pub(super) kind: u16,
    pub(super) is_best: bool,
}

impl Tried {
    /// The writes for a finished node. The best move comes first and is rewarded, and the scores of
    /// the others decay.
    #[inline(always)]
    pub fn all(results: &MoveResults) -> impl Iterator<Item = Self> {
        let (before, from_best) = results.tried.split_at(results.best_index);
        let other = |other: &Candidate| Self { kind: other.history_index, is_best: false };
        let best = Self { kind: from_best[0].history_index, is_best: true };
        std::iter::once(best)
            .chain(before.iter().map(other))
            .chain(from_best[1..].iter().map(other))
    }
}

impl<const CELLS: usize> History for BestMoveHistory<CELLS> {
    const CELLS: usize = CELLS;
    const MIN_SCORE: i32 = 0;

    /// A move's `history_index`.
    type Cell = u16;
    type Write = Tried;

    #[inline(always)]
    fn read(&self, kind: u16) -> i32 {
        const { assert!(Self::MAX_SCORE >> HISTORY_BITS == 0) };
        self.score(kind.into()) as i32
    }

    fn set(&self, kind: u16, score: i32) {
        self.set_score(kind.into(), score as u32);
    }

    fn cell_at(index: usize) -> u16 {
        index as u16
    }

    #[inline(always)]
    fn write(&self, Tried { kind, is_best }: Tried) {
        if is_best { self.record_best(kind.into()) } else { self.record_tried(kind.into()) }
    }

    fn cell_of(write: Tried) -> u16 {
        write.kind
    }

    fn line_of(kind: u16) -> Option<usize> {
        Some(Self::line_of(kind.into()))
    }

    fn copy_from(&self, other: &Self) {
        self.copy_from(other);
    }
}

/// A write to a continuation history.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the fields are the arguments of the table's methods")]
pub enum ContinuationWrite {
    /// Adjusts the rating of a kind of move in a context.
    Rating { context: u16, kind: u16, bonus: i16 },
    /// Records the reply that refuted a kind of move.
    CounterMove { kind: u16, reply: Move },
}

impl<const CELLS: usize, const CONTEXTS: usize> History for ContinuationTable<CELLS, CONTEXTS> {
    const BYTES: usize = Self::BYTES;
    const CELLS: usize = CELLS * CONTEXTS;
    const MIN_SCORE: i32 = -MAX_RATING;

    /// A context, and a move's `history_index`.
    type Cell = (usize, u16);
    type Write = ContinuationWrite;

    #[inline(always)]
    fn read(&self, (context, kind): Self::Cell) -> i32 {
        self.rating(context, kind.into())
    }

    fn set(&self, (context, kind): Self::Cell, score: i32) {
        self.set_rating(context, kind.into(), score);
    }

    fn cell_at(index: usize) -> Self::Cell {
        (index / CELLS, (index % CELLS) as u16)
    }

    #[inline(always)]
    fn write(&self, write: ContinuationWrite) {
        match write {
            ContinuationWrite::Rating { context, kind, bonus } => {
                self.adjust(context.into(), kind.into(), bonus.into());
            }
            ContinuationWrite::CounterMove { kind, reply } => {
                self.record_counter_move(kind.into(), reply);
            }
        }
    }

    fn cell_of(write: ContinuationWrite) -> Self::Cell {
        match write {
            ContinuationWrite::Rating { context, kind, .. } => (context.into(), kind),
            ContinuationWrite::CounterMove { kind, .. } => (Self::COUNTER_MOVES, kind),
        }
    }

    fn line_of((context, kind): Self::Cell) -> Option<usize> {
        (context != Self::BLANK).then(|| Self::line_of(context, kind.into()))
    }

    fn copy_from(&self, other: &Self) {
        self.copy_from(other);
    }
}
