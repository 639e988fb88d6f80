//! Best-move history, which scores how often a kind of move has recently been the best at its node.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory::LINE_BYTES;

const REWARD: u32 = 11_200;

/// A [`BestMoveHistory`] of 1,024 cells.
pub type HistoryTable = BestMoveHistory<1024>;

/// A score for each of `CELLS` kinds of move, as the game numbers them. A larger number wraps
/// around.
///
/// An update is a load followed by a store, and not an atomic read-modify-write. Losing an update
/// in a race costs little, whereas a locked instruction would slow down the private copies too.
#[derive(Debug)]
pub struct BestMoveHistory<const CELLS: usize> {
    scores: [AtomicU32; CELLS],
}

impl<const CELLS: usize> Default for BestMoveHistory<CELLS> {
    fn default() -> Self {
        Self { scores: [const { AtomicU32::new(0) }; CELLS] }
    }
}

impl<const CELLS: usize> BestMoveHistory<CELLS> {
    /// The highest possible score. At this score, the reward and the decay cancel out.
    pub const MAX_SCORE: u32 = 9 * REWARD;

    /// The score of a kind of move.
    #[inline(always)]
    pub fn score(&self, kind: usize) -> u32 {
        self.scores[kind % CELLS].load(Relaxed)
    }

    /// Replaces the score of a kind of move, with one of at most [`Self::MAX_SCORE`].
    #[inline(always)]
    pub fn set_score(&self, kind: usize, score: u32) {
        self.scores[kind % CELLS].store(score, Relaxed);
    }

    /// Records a node's best move: its score gains 11,200 and is then multiplied by 0.9.
    #[inline(always)]
    pub fn record_best(&self, kind: usize) {
        self.decay(kind, REWARD);
    }

    /// Records any other move that the node tried: its score is multiplied by 0.9.
    #[inline(always)]
    pub fn record_tried(&self, kind: usize) {
        self.decay(kind, 0);
    }

    /// Makes this table a copy of `other`.
    pub fn copy_from(&self, other: &Self) {
        self.scores
            .iter()
            .zip(&other.scores)
            .for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
    }

    /// Which of the table's cache lines holds the score of a kind of move.
    pub fn line_of(kind: usize) -> usize {
        kind % CELLS * size_of::<AtomicU32>() / LINE_BYTES
    }

    /// Sets every score to zero.
    pub fn clear(&self) {
        self.scores.iter().for_each(|score| score.store(0, Relaxed));
    }

    #[inline(always)]
    fn decay(&self, kind: usize, gain: u32) {
        let cell = &self.scores[kind % CELLS];
        cell.store(nine_tenths(cell.load(Relaxed) + gain), Relaxed);
    }
}

/// `score × 9 ÷ 10` rounded down, with one multiplication.
#[inline(always)]
fn nine_tenths(score: u32) -> u32 {
    const NINE_TENTHS: u64 = (9_u64 << 32).div_ceil(10);
    ((u64::from(score) * NINE_TENTHS) >> 32) as u32
}

#[test]
fn the_multiplication_is_exact_for_every_score() {
    for score in 0..=HistoryTable::MAX_SCORE + REWARD {
        assert_eq!(nine_tenths(score), score * 9 / 10);
    }
}
