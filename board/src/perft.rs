//! Counting move sequences, to check and to time the rules.

use rayon::prelude::*;

use crate::kernel::{Played, Ruleset, State};
use crate::{Move, Position};

/// Smaller subtrees take less time than handing them to another thread.
const PARALLEL_FROM_DEPTH: u32 = 4;

/// The number of legal sequences of exactly `depth` moves, counted on rayon's current pool.
///
/// A move that ends the game counts only as the last of a sequence. Draws are ignored.
pub fn perft(position: &Position, depth: u32) -> u64 {
    with_edition!(position.edition, R => count::<R>(&position.state, depth))
}

/// [`perft`] for each legal first move. It is empty at depth 0.
pub fn perft_divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let Some(below) = depth.checked_sub(1) else { return Vec::new() };
    let count_one = |first| with_edition!(position.edition, R => count_after::<R>(&position.state, first, below));
    position.legal_moves().into_par_iter().map(|first| (first, count_one(first))).collect()
}

fn count<R: Ruleset>(state: &State, depth: u32) -> u64 {
    let mut total = 0;
    match depth {
        0 => total = 1,
        1 => R::legal_moves(state, |_, _| total += 1),
        2..PARALLEL_FROM_DEPTH => {
            R::legal_moves(state, |legal, _| total += count_after::<R>(state, legal, depth - 1));
        }
        _ => {
            let mut moves = Vec::new();
            R::legal_moves(state, |legal, _| moves.push(legal));
            total = moves.par_iter().map(|&legal| count_after::<R>(state, legal, depth - 1)).sum();
        }
    }
    total
}

fn count_after<R: Ruleset>(state: &State, legal: Move, depth: u32) -> u64 {
    match R::play(state, legal) {
        Played::GoesOn { next, .. } => count::<R>(&next, depth),
        Played::KingZapped { .. } => u64::from(depth == 0),
    }
}
