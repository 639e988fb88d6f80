//! The engine through its public interface.

mod auto_tables;
mod claims;
mod course;
mod deterministic;
mod extra_tables;
mod levels;
mod limits;
mod machines;
mod options;
mod proofs;
mod results;
mod simulation;
mod strong;
mod tuning;

use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{Engine, Limits, Options, Report};

/// `settings` is like `"threads=2 tables=GK/GB"`.
fn options(settings: &str) -> Options {
    let mut options = Options::default();
    for setting in settings.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap();
        options.set(name, value).unwrap();
    }
    options
}

fn engine(settings: &str) -> Engine {
    Engine::new(options(settings)).unwrap()
}

fn start() -> Game {
    Game::new(Rules::default())
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(Rules::default(), fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

fn search_start(settings: &str, depth: u32) -> Report {
    engine(settings).search(&start(), &Limits::depth(depth)).unwrap()
}

/// What must be the same when a search is repeated.
fn essence(report: Report) -> Report {
    let mut report = report;
    report.elapsed = Default::default();
    report
}

fn assert_lines_are_legal(game: &Game, report: &Report) {
    assert_eq!(report.best_move, Some(report.lines[0].moves[0]));
    for line in &report.lines {
        let mut played = game.clone();
        line.moves.iter().for_each(|&mv| drop(played.play(mv).unwrap()));
    }
}

const SCHEDULERS: [&str; 4] =
    ["scheduler=steal", "scheduler=rayon", "scheduler=lazy-smp", "scheduler=deterministic"];
