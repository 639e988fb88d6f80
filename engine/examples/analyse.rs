//! Searches a position on two workers, and prints each depth as it ends.
//!
//! `cargo run --release --example analyse -- "ss7/8/1ne6/6SW1/8/2ne5/5NW2/7NN B"`

use std::error::Error;

use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{Control, Engine, Iteration, Limits, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let game = match std::env::args().nth(1) {
        Some(fen) => Game::from_fen(Rules::default(), &fen)?,
        None => Game::new(Rules::default()),
    };

    let mut options = Options::default();
    options.workers = 2;
    options.tables = "WK/PB".parse()?;
    options.set("hash", "64")?;
    let mut engine = Engine::new(options)?;

    let print = |iteration: &Iteration| {
        let best = &iteration.lines[0];
        println!("depth {}: {} after {:?}", iteration.depth, best.score, best.moves);
    };
    let report = engine.search_with(&game, &Limits::depth(7), &Control::default(), print)?;

    if let Some(best_move) = report.best_move {
        println!("best move {best_move}: {} nodes in {:.2?}", report.nodes, report.elapsed);
    }
    Ok(())
}
