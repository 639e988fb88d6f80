//! The protocol's `perft` and `go perft`.

use std::sync::mpsc::Sender;

use leiserchess_engine::Control;
use leiserchess_engine::board::{Game, Move, perft_divide};

use super::command::Perft;
use super::running::{Event, RunningCommand};
use crate::failure::Failure;
use crate::threads;

/// Counts up to this depth, which take a second or so, finish before the next command is handled.
/// A script can therefore wait for them with `isready`.
const QUICK_DEPTH: u32 = 5;
/// The words that scripts for chess engines wait for.
const TOTAL: &str = "Nodes searched:";

/// Prints the quick counts. Deeper ones run in the background, and `stop` ends them.
pub(super) fn start(
    game: Game,
    Perft { depth: last_depth, divides, control }: Perft,
    workers: usize,
    events: Sender<Event>,
) -> Result<Option<RunningCommand>, Failure> {
    let pool = threads::pool(workers).map_err(Failure::BadInput)?;
    if divides && last_depth == 0 {
        say!("{TOTAL} 1")?;
    }
    let reply = move |depth, control: &Control| {
        pool.install(|| reply(&game, depth, divides && depth == last_depth, control))
    };
    let quick = (1..=last_depth.min(QUICK_DEPTH)).map(|depth| reply(depth, &Control::default()));
    quick.flatten().try_for_each(|lines| say!("{lines}"))?;
    let go_deeper = move |control: &Control| {
        for depth in QUICK_DEPTH + 1..=last_depth {
            let Some(lines) = reply(depth, control) else { break };
            if depth == last_depth || say!("{lines}").is_err() {
                return lines;
            }
        }
        "info string perft was stopped".to_owned()
    };
    (last_depth > QUICK_DEPTH)
        .then(|| RunningCommand::spawn(control, events, go_deeper))
        .transpose()
}

/// The lines for one depth, or `None` if the count was stopped.
fn reply(game: &Game, depth: u32, divides: bool, control: &Control) -> Option<String> {
    let counts = divide(game, depth, control)?;
    let total: u64 = counts.iter().map(|(_, count)| count).sum();
    if !divides {
        return Some(format!("perft {depth} {total}"));
    }
    let mut lines = Vec::from_iter(counts.iter().map(|(mv, count)| format!("{mv}: {count}\n")));
    lines.sort_unstable();
    Some(format!("perft {depth} {total}\n{}\n{TOTAL} {total}", lines.concat()))
}

/// The count for each first move, at a depth above 0. It looks for a `stop` between small subtrees.
fn divide(game: &Game, depth: u32, control: &Control) -> Option<Vec<(Move, u64)>> {
    let Some(position) = game.position() else { return Some(Vec::new()) };
    if depth < QUICK_DEPTH {
        return (!control.is_stopped()).then(|| perft_divide(position, depth));
    }
    let after = |legal| {
        let mut next = Game::from(*position);
        next.play(legal).expect("a new game has room for a legal move");
        Some((legal, divide(&next, depth - 1, control)?.iter().map(|(_, count)| count).sum()))
    };
    position.legal_moves().into_iter().map(after).collect()
}
