//! The search that `go` starts, and its `bestmove` line.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

use leiserchess_engine::board::Game;
use leiserchess_engine::{Bound, Control, Engine, Limits};

use super::go::{Go, Plan};
use super::info::Info;
use super::running::{Event, RunningCommand};
use crate::failure::Failure;

/// Starts the search on a thread of its own, which holds the engine's lock until it ends.
pub(super) fn start(
    engine: Arc<Mutex<Engine>>,
    game: Game,
    go: &Go,
    info: Info,
    events: Sender<Event>,
) -> Result<RunningCommand, Failure> {
    let plan = go.plan(&game);
    plan.notes.iter().try_for_each(|note| say!("info string warning: {note}"))?;
    // A finished game has nothing to search, so only the word `infinite` holds its answer back.
    let has_limit =
        !plan.infinite && (plan.limits != Limits::default() || game.position().is_none());
    let mut running =
        RunningCommand::spawn(go.control.clone().verbose(), events, move |control| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            search(&mut engine, &game, &plan, info, control)
        })?;
    running.has_limit = has_limit;
    Ok(running)
}

/// Prints the `info` lines, and returns the `bestmove` line. A failed search returns one too.
fn search(
    engine: &mut Engine,
    game: &Game,
    plan: &Plan,
    mut info: Info,
    control: &Control,
) -> String {
    // A failed write stops the search. The dispatcher meets the same error when it prints the answer.
    let stop_on_error = |printed: Result<(), Failure>| printed.unwrap_or_else(|_| control.stop());
    if let Some(cores) = engine.options().simulate {
        let machine = engine.options().machine.name();
        stop_on_error(say!(
            "info string times and rates are simulated, on {cores} cores of {machine}"
        ));
    }
    let result = engine.search_among(game, &plan.moves, &plan.limits, control, |iteration| {
        stop_on_error(info.print(iteration));
        let best = iteration.lines.first().filter(|_| iteration.bound == Bound::Exact);
        // Stopping would release the answer of a search that must wait for its caller.
        if best.is_some_and(|best| plan.is_mate(best.score))
            && !plan.infinite
            && !control.is_pondering()
        {
            control.stop();
        }
    });
    stop_on_error(result.as_ref().map_or(Ok(()), |report| info.finish(report)));
    let mut line = info.last_line().map_or_else(Vec::new, |best| best.moves.clone());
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
