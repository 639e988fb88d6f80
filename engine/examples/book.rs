//! Prints an edition's opening book.
//!
//! `cargo run --release --example book -- 2013 > 2013.book`

use std::collections::HashSet;
use std::error::Error;

use leiserchess_engine::board::Game;
use leiserchess_engine::{Engine, Limits, Line, Options, Profile};

/// The search of each position.
const NODES: u64 = 1_000_000;
/// For each ply, the most moves to choose from, and how far below the best one they may score.
const CHOICES: [(usize, i32); 6] = [(4, 50), (2, 15), (2, 15), (2, 15), (1, 0), (1, 0)];

fn main() -> Result<(), Box<dyn Error>> {
    let edition = std::env::args().nth(1).ok_or("name an edition, such as 2013")?;
    let mut options = Options::default();
    options.profile = Profile::Strong;
    options.set("rules", &edition)?;
    let start = Game::new(options.rules);
    let mut writer = Writer { engine: Engine::new(options)?, seen: HashSet::new() };

    println!("# A score, then moves of which the last is the book's. Made by examples/book.rs.");
    writer.extend(&start, CHOICES.len())?;
    // People open with anything, so every first move gets a reply.
    for first in start.start().legal_moves() {
        let mut game = start.clone();
        game.play(first)?;
        writer.extend(&game, 2)?;
    }
    Ok(())
}

struct Writer {
    engine: Engine,
    seen: HashSet<u64>,
}

impl Writer {
    /// Prints the book's lines from `game` on, until they are `plies` long.
    fn extend(&mut self, game: &Game, plies: usize) -> Result<(), Box<dyn Error>> {
        let Some(position) = game.position() else { return Ok(()) };
        if game.moves().len() >= plies || !self.seen.insert(position.key()) {
            return Ok(());
        }
        for choice in self.choices(game)? {
            let mut next = game.clone();
            next.play(choice.moves[0])?;
            let moves: Vec<_> = next.moves().iter().map(ToString::to_string).collect();
            println!("{} {}", choice.score, moves.join(" "));
            self.extend(&next, plies)?;
        }
        Ok(())
    }

    fn choices(&mut self, game: &Game) -> Result<Vec<Line>, Box<dyn Error>> {
        let mut options = self.engine.options().clone();
        let (most, tolerance) = CHOICES[game.moves().len()];
        options.multipv = most;
        self.engine.configure(options)?;
        self.engine.clear();
        let report = self.engine.search(game, &Limits::nodes(NODES))?;
        let least = report.score.centipawns() - tolerance;
        Ok(report.lines.into_iter().filter(|line| line.score.centipawns() >= least).collect())
    }
}
