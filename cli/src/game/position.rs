//! Setting up the position that the arguments describe.

use leiserchess_engine::board::{Game, Rules};

use crate::failure::Failure;

/// The game that starts from `fen` and goes on with `moves`.
pub(crate) fn replay(rules: Rules, fen: &str, moves: &str) -> Result<Game, Failure> {
    let mut game = Game::from_fen(rules, fen).map_err(Failure::bad_input)?;
    game.play_text(moves).map_err(Failure::bad_input)?;
    Ok(game)
}
