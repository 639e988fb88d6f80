//! The protocol's `perft`.

use std::sync::mpsc::Sender;

use leiserchess_engine::Control;
use leiserchess_engine::board::Game;

use super::running::{Event, RunningCommand};
use crate::failure::Failure;
use crate::game::perft;
use crate::threads;

/// Counts up to this depth, which take a second or so, finish before the next command is handled.
/// A script can therefore wait for them with `isready`.
const QUICK_DEPTH: u32 = 5;

/// Prints the quick counts. Deeper ones run in the background, and `stop` ends them.
pub(super) fn start(
    game: Game,
    last_depth: u32,
    workers: usize,
    control: Control,
    events: Sender<Event>,
) -> Result<Option<RunningCommand>, Failure> {
    let pool = threads::pool(workers).map_err(Failure::BadInput)?;
    for depth in 1..=last_depth.min(QUICK_DEPTH) {
        say!("perft {depth} {}", pool.install(|| perft::count(&game, depth)))?;
    }
    let go_deeper = move |control: &Control| {
        for depth in QUICK_DEPTH + 1..=last_depth {
            let Some(count) = pool.install(|| count_until_stopped(&game, depth, control)) else {
                break;
            };
            let line = format!("perft {depth} {count}");
            if depth == last_depth || say!("{line}").is_err() {
                return line;
            }
        }
        "info string perft was stopped".to_owned()
    };
    (last_depth > QUICK_DEPTH)
        .then(|| RunningCommand::spawn(control, events, go_deeper))
        .transpose()
}

fn count_until_stopped(game: &Game, depth: u32, control: &Control) -> Option<u64> {
    let Some(position) = game.position().filter(|_| depth >= QUICK_DEPTH) else {
        return (!control.is_stopped()).then(|| perft::count(game, depth));
    };
    let after = |legal| {
        let mut next = Game::from(*position);
        next.play(legal).expect("a new game has room for a legal move");
        count_until_stopped(&next, depth - 1, control)
    };
    position.legal_moves().into_iter().map(after).sum()
}
