//! The search that `go` starts, and its `info` and `bestmove` lines.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

use leiserchess_engine::board::{Game, Move};
use leiserchess_engine::{Control, Engine, Iteration, Limits};

use super::go::{Go, Plan};
use super::running::{Event, RunningCommand};
use crate::failure::Failure;
use crate::format::{per_second, spaced};

/// Starts the search on a thread of its own, which holds the engine's lock until it ends.
pub(super) fn start(
    engine: Arc<Mutex<Engine>>,
    game: Game,
    go: &Go,
    events: Sender<Event>,
) -> Result<RunningCommand, Failure> {
    let plan = go.plan(&game);
    plan.notes.iter().try_for_each(|note| say!("info string warning: {note}"))?;
    // A finished game has nothing to search, so only the word `infinite` holds its answer back.
    let has_limit =
        !plan.infinite && (plan.limits != Limits::default() || game.position().is_none());
    let mut running = RunningCommand::spawn(go.control.clone(), events, move |control| {
        let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
        search(&mut engine, &game, &plan, control)
    })?;
    running.has_limit = has_limit;
    Ok(running)
}

/// Prints the `info` lines, and returns the `bestmove` line. A failed search returns one too.
fn search(engine: &mut Engine, game: &Game, plan: &Plan, control: &Control) -> String {
    // A failed write stops the search. The dispatcher meets the same error when it prints the answer.
    let stop_on_error = |printed: Result<(), Failure>| printed.unwrap_or_else(|_| control.stop());
    if let Some(cores) = engine.options().simulate {
        let machine = engine.options().machine.name();
        stop_on_error(say!(
            "info string times and rates are simulated, on {cores} cores of {machine}"
        ));
    }
    let mut line: Vec<Move> = Vec::new();
    let result = engine.search_among(game, &plan.moves, &plan.limits, control, |iteration| {
        line.clone_from(&iteration.lines[0].moves);
        stop_on_error(print_info(iteration));
        // Stopping would release the answer of a search that must wait for its caller.
        if plan.is_mate(iteration.lines[0].score) && !plan.infinite && !control.is_pondering() {
            control.stop();
        }
    });
    if engine.options().simulate.is_some() {
        // A referee charges this to a virtual clock. A move from the book takes none.
        let ticks = result.as_ref().ok().and_then(|report| report.ticks).unwrap_or(0);
        stop_on_error(say!("info string ticks {ticks}"));
    }
    match result {
        Ok(report) => {
            if let Some(moves) = plan.mate.filter(|_| !plan.is_mate(report.score)) {
                stop_on_error(say!("info string found no mate in {moves}"));
            }
            line = report.lines.into_iter().next().map_or(line, |best| best.moves);
        }
        Err(error) => {
            stop_on_error(say!("info string error: {}", error.to_string().escape_debug()))
        }
    }
    let any_legal_move = || game.position().map(|position| position.legal_moves()[0]);
    match (line.first().or(plan.moves.first()).copied().or_else(any_legal_move), line.get(1)) {
        (Some(best), Some(reply)) if engine.options().ponder => {
            format!("bestmove {best} ponder {reply}")
        }
        (Some(best), _) => format!("bestmove {best}"),
        (None, _) => "bestmove none".to_owned(),
    }
}

fn print_info(iteration: &Iteration) -> Result<(), Failure> {
    let Iteration { depth, nodes, elapsed, lines, .. } = iteration;
    let (nps, time) = (per_second(*nodes, *elapsed), elapsed.as_millis());
    lines.iter().zip(1..).try_for_each(|(line, rank)| {
        let multipv = if lines.len() > 1 { format!(" multipv {rank}") } else { String::new() };
        let (score, pv) = (line.score, spaced(&line.moves));
        say!("info depth {depth}{multipv} score cp {score} nodes {nodes} nps {nps} time {time} pv {pv}")
    })
}
