//! The rules, checked by example and against a slow, obvious implementation.

mod editions;
mod fuzz;
mod games;
mod obvious;
mod properties;
mod text;

use leiserchess_board::{Edition, Game};

fn game(fen: &str, moves: &str) -> Game {
    game_in(Edition::Y2013, fen, moves)
}

fn game_in(edition: Edition, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(edition.into(), fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

const START: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";
const KINGS: &str = "ss7/8/8/8/8/8/8/7NN W";
