//! Counting move sequences, to check and to time the rules.

use rayon::prelude::*;

use crate::mechanics::{Played, Ruleset, State};
use crate::{Move, Position};

/// The least depth that is split among threads. A smaller subtree takes less time than the
/// handover.
const PARALLEL_FROM_DEPTH: u32 = 4;

/// The number of legal sequences of exactly `depth` moves, counted on rayon's current pool.
///
/// A move that ends the game counts only as the last of a sequence. Draws are ignored.
pub fn perft(position: &Position, depth: u32) -> u64 {
    if depth >= PARALLEL_FROM_DEPTH {
        return perft_divide(position, depth).iter().map(|&(_, count)| count).sum();
    }
    with_edition!(position.edition, R => count::<R>(&position.state, depth))
}

/// [`perft`] for each legal first move. It is empty at depth 0.
pub fn perft_divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let Some(below) = depth.checked_sub(1) else { return Vec::new() };
    let count_one = |first| match position.play(first).0 {
        Played::GoesOn { next, .. } => perft(&Position { state: next, ..*position }, below),
        Played::KingZapped { .. } => u64::from(below == 0),
    };
    position.legal_moves().into_par_iter().map(|first| (first, count_one(first))).collect()
}

/// [`perft`] on this thread. It is compiled for each edition, so rayon's code stays out of it.
fn count<R: Ruleset>(state: &State, depth: u32) -> u64 {
    let mut total = 0;
    match depth {
        0 => total = 1,
        1 => R::legal_moves(state, |_, _| total += 1),
        _ => R::legal_moves(state, |legal, _| total += count_after::<R>(state, legal, depth - 1)),
    }
    total
}

/// A move that ends the game adds nothing, as `depth` is above 0.
fn count_after<R: Ruleset>(state: &State, legal: Move, depth: u32) -> u64 {
    match R::play(state, legal) {
        Played::GoesOn { next, .. } => count::<R>(&next, depth),
        Played::KingZapped { .. } => 0,
    }
}
