//! Perft: counting the legal move sequences of a given length.

use leiserchess_engine::MAX_DEPTH;
use leiserchess_engine::board::{Game, perft, perft_divide};

pub(crate) fn check_depth(depth: u32) -> Result<(), String> {
    match depth {
        0..=MAX_DEPTH => Ok(()),
        _ => Err(format!("depth must be at most {MAX_DEPTH}, not {depth}")),
    }
}

/// Counts on the current thread pool. A finished game has one sequence, of length 0.
pub(crate) fn count(game: &Game, depth: u32) -> u64 {
    game.position().map_or(u64::from(depth == 0), |position| perft(position, depth))
}

/// The count for each first move, in ASCII order, and the total.
pub(crate) fn divide(game: &Game, depth: u32) -> (Vec<(String, u64)>, u64) {
    let counts = game.position().map_or_else(Vec::new, |start| perft_divide(start, depth));
    let mut by_move = Vec::from_iter(counts.iter().map(|&(mv, count)| (mv.to_string(), count)));
    by_move.sort_unstable();
    (by_move, counts.iter().map(|(_, count)| count).sum())
}
