//! What the search needs of a history table, and the two kinds that `tables` has.

use leiserchess_tables::{BestMoveHistory, ContinuationTable};

use super::node::MoveResults;
use crate::game::{Candidate, Move};

/// A profile's history table, to which the history's locality applies.
pub trait History: Default + Send + Sync + 'static {
    /// The memory that it takes, which sets the simulated cost of a copy.
    const BYTES: usize = size_of::<Self>();

    /// A change to one cell. It is a value so that a scheduler can put it off.
    type Write: Copy + Send;

    /// Makes the change.
    fn write(&self, write: Self::Write);

    /// Which of the table's cache lines it changes.
    fn line_of(write: Self::Write) -> usize;

    /// Takes over all that `other` holds.
    fn copy_from(&self, other: &Self);
}

/// A write to a best-move history: a kind of move that a node tried.
#[derive(Clone, Copy, Debug)]
pub struct Tried {
    pub(super) kind: u16,
    pub(super) is_best: bool,
}

impl Tried {
    /// A node's best move, which is rewarded, and then its others, whose scores decay.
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
    type Write = Tried;

    #[inline(always)]
    fn write(&self, Tried { kind, is_best }: Tried) {
        if is_best { self.record_best(kind.into()) } else { self.record_tried(kind.into()) }
    }

    fn line_of(write: Tried) -> usize {
        Self::line_of(write.kind.into())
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

    type Write = ContinuationWrite;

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

    fn line_of(write: ContinuationWrite) -> usize {
        match write {
            ContinuationWrite::Rating { context, kind, .. } => {
                Self::line_of_rating(context.into(), kind.into())
            }
            ContinuationWrite::CounterMove { kind, .. } => Self::line_of_counter_move(kind.into()),
        }
    }

    fn copy_from(&self, other: &Self) {
        self.copy_from(other);
    }
}
