//! A search, or a long count, that runs while commands are still read.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use leiserchess_engine::board::{Game, Move};
use leiserchess_engine::{Control, Engine, Iteration, Limits};

use super::go::Go;
use super::{Event, no_thread};
use crate::failure::Failure;
use crate::output::{per_second, spaced};

/// A command whose last line has not been printed yet.
pub(super) struct Thinking {
    control: Control,
    has_limit: bool,
    game_is_over: bool,
    answer: Option<String>,
}

impl Thinking {
    pub(super) fn start(
        engine: Arc<Mutex<Engine>>,
        game: Game,
        go: &Go,
        events: Sender<Event>,
    ) -> Result<Self, Failure> {
        let limits = go.limits(game.board().mover()).map_err(Failure::BadInput)?;
        let (has_limit, game_is_over) =
            (!go.infinite && limits != Limits::default(), game.position().is_none());
        let thinking = Self::spawn(go.control.clone(), events, move |control| {
            search(
                &mut engine.lock().unwrap_or_else(PoisonError::into_inner),
                &game,
                &limits,
                control,
            )
        })?;
        Ok(Self { has_limit, game_is_over, ..thinking })
    }

    /// Runs a `job` that ends by itself, or earlier on `stop`, and returns its last line.
    pub(super) fn spawn(
        control: Control,
        events: Sender<Event>,
        job: impl FnOnce(&Control) -> String + Send + 'static,
    ) -> Result<Self, Failure> {
        let handle = control.clone();
        let think = move || drop(events.send(Event::Answer(job(&handle))));
        thread::Builder::new().spawn(think).map_err(no_thread)?;
        Ok(Self { control, has_limit: true, game_is_over: false, answer: None })
    }

    pub(super) fn control(&self) -> &Control {
        &self.control
    }

    /// Whether only a command can end this search.
    pub(super) fn awaits_stop(&self) -> bool {
        (!self.has_limit || self.control.is_pondering()) && !self.control.is_stopped()
    }

    pub(super) fn finish(&mut self, answer: &str) {
        self.answer = Some(answer.to_owned());
    }

    /// The `bestmove` line, once it is due. UCI holds it back while a search awaits `stop`.
    pub(super) fn answer(&self) -> Option<&str> {
        self.answer.as_deref().filter(|_| self.game_is_over || !self.awaits_stop())
    }
}

/// Prints the `info` lines, and returns the `bestmove` line, which even a failed search owes.
fn search(engine: &mut Engine, game: &Game, limits: &Limits, control: &Control) -> String {
    // If the output has failed, the dispatcher finds that out when it prints the answer.
    let tell = |printed: Result<(), Failure>| printed.unwrap_or_else(|_| control.stop());
    if let Some(cores) = engine.options().simulate {
        tell(say!("info string times and rates are simulated, on {cores} cores"));
    }
    let mut line: Vec<Move> = Vec::new();
    let result = engine.search_with(game, limits, control, |iteration| {
        line.clone_from(&iteration.lines[0].moves);
        tell(print_info(iteration));
    });
    match result {
        Ok(report) => line = report.lines.into_iter().next().map_or(line, |best| best.moves),
        Err(error) => tell(say!("info string error: {}", error.to_string().escape_debug())),
    }
    let any_legal_move = || game.position().map(|position| position.legal_moves()[0]);
    match (line.first().copied().or_else(any_legal_move), line.get(1)) {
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
