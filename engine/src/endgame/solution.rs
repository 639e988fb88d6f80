//! The exact result of a game that has reached a table, with its past taken into account.

use std::cmp::Reverse;

use leiserchess_board::{Game, Move};
use leiserchess_search::Control;

use super::proof::Prover;
use super::table::Table;
use super::verdict::Verdict;

/// Perfect play from a game's current position, under the full rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The verdict for the side to move.
    pub verdict: Verdict,
    /// Best play by both sides up to the King's zap; in a draw, just a move that holds it.
    pub line: Vec<Move>,
    /// Every legal move with the verdict for the side that makes it, best first.
    pub moves: Vec<(Move, Verdict)>,
}

impl Solution {
    /// Solves the game's current position. Unlike [`Table::probe`], it sees the draws by repetition
    /// and by move count. It is `None` if `table` doesn't hold the position, or a King is gone.
    pub fn of(game: &Game, table: &Table) -> Option<Self> {
        let (position, control) = (game.position()?, Control::default());
        let mut moves = table.moves(position)?;
        let mut prover = Prover::new(game.since_last_zap(), Some(table.clone()), u64::MAX, control);
        for (mv, verdict) in &mut moves {
            *verdict = prover.verdict_on(*mv, *verdict).ok()?;
        }
        moves.sort_by_key(|&(_, verdict)| Reverse(verdict));
        let (&(best, verdict), mover) = (moves.first()?, position.board().mover());
        let line = match verdict {
            Verdict::Win(plies) => prover.best_line(prover.root(), mover, plies).ok()??,
            Verdict::Loss(plies) => prover.best_line(prover.root(), !mover, plies).ok()??,
            Verdict::Draw => vec![best],
        };
        Some(Self { verdict, line, moves })
    }
}
