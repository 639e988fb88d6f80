//! The protocol's `perft`.

use std::sync::mpsc::Sender;

use leiserchess_engine::Control;
use leiserchess_engine::board::Game;

use super::Event;
use super::thinking::Thinking;
use crate::commands::perft;
use crate::failure::Failure;

/// A count to this depth takes a second or so. It is made in one piece, so that a script can wait
/// for it with `isready`.
const QUICK_DEPTH: u32 = 5;

/// Prints the quick counts. Deeper ones go on as a search does, and `stop` ends them.
pub(super) fn start(
    game: Game,
    last_depth: u32,
    threads: usize,
    control: Control,
    events: Sender<Event>,
) -> Result<Option<Thinking>, Failure> {
    let pool = perft::thread_pool(threads).map_err(Failure::BadInput)?;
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
    (last_depth > QUICK_DEPTH).then(|| Thinking::spawn(control, events, go_deeper)).transpose()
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
