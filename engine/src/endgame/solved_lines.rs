//! Completing a search's lines, which stop at the first position that a table holds.

use std::collections::HashMap;

use leiserchess_board::{Game, Move, Position};

use super::table::Table;
use crate::engine::Line;

/// Completes the lines of one search.
pub(crate) struct SolvedLines {
    table: Option<Table>,
    root: Position,
    /// The rest of each line so far. Most depths repeat the last one's, and the clock is running.
    endings: HashMap<Vec<Move>, Vec<Move>>,
}

impl SolvedLines {
    pub(crate) fn new(table: Option<Table>, root: Position) -> Self {
        Self { table, root, endings: HashMap::new() }
    }

    /// Continues each forced win or loss that ends in the table, up to the King's zap.
    pub(crate) fn complete(&mut self, lines: &mut [Line]) {
        let Some(table) = &self.table else { return };
        for line in lines {
            let Some(plies) = line.score.plies_to_zap() else { continue };
            let ending = (self.endings.entry(line.moves.clone()))
                .or_insert_with(|| ending(table, self.root, &line.moves).unwrap_or_default());
            // Any other length is not the line that the score stands for.
            if line.moves.len() + ending.len() == plies as usize {
                line.moves.extend_from_slice(ending);
            }
        }
    }
}

fn ending(table: &Table, root: Position, moves: &[Move]) -> Option<Vec<Move>> {
    let mut game = Game::from(root);
    moves.iter().try_for_each(|&mv| game.play(mv).map(drop)).ok()?;
    table.best_line(game.position()?)
}
