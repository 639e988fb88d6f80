//! The engine and the current game, and what each command does to them.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{Engine, Evaluation, OptionKind, OptionSpec, Options};

use super::command::{Command, HELP, Start};
use super::running::{Event, RunningCommand};
use super::{perft, search};
use crate::diagram::text;
use crate::engine::playing_options;
use crate::failure::Failure;
use crate::format::spaced;
use crate::game::position::{legal_moves, replay};

pub(super) struct ProtocolSession {
    /// Locked by a search for as long as it runs, and no command is executed meanwhile.
    engine: Arc<Mutex<Engine>>,
    game: Game,
    /// Where a running command sends its answer.
    events: Sender<Event>,
}

impl ProtocolSession {
    pub(super) fn new(events: Sender<Event>) -> Result<Self, Failure> {
        let options = playing_options();
        let game = Game::new(options.rules);
        Ok(Self { engine: Arc::new(Mutex::new(Engine::new(options)?)), game, events })
    }

    /// Returns the search that the command started, if any. A command that is refused changes
    /// nothing, and the reason goes to standard output, as the course's referee never reads errors.
    pub(super) fn execute(&mut self, command: Command) -> Result<Option<RunningCommand>, Failure> {
        match self.try_execute(command) {
            Err(Failure::BadInput(cause)) => say!("info string error: {cause}").map(|()| None),
            other => other,
        }
    }

    fn try_execute(&mut self, command: Command) -> Result<Option<RunningCommand>, Failure> {
        match command {
            Command::Go(go) => {
                let engine = Arc::clone(&self.engine);
                return search::start(engine, self.game.clone(), &go, self.events.clone())
                    .map(Some);
            }
            Command::Uci => identify()?,
            Command::NewGame => self.engine().clear(),
            Command::SetOption(name, value) => self.set_option(&name, &value)?,
            Command::Position(start, moves) => self.game = self.set_up(&start, &moves)?,
            Command::Move(moves) => self.game.play_text(&moves).map_err(Failure::bad_input)?,
            Command::Display => say!("{}", text::overview(&self.game))?,
            Command::Generate => say!("info {}", legal_moves(&self.game).join(" "))?,
            Command::Eval(moves) => self.evaluate(&moves)?,
            Command::Perft(depth, control) => {
                let threads = self.engine().options().workers;
                return perft::start(
                    self.game.clone(),
                    depth,
                    threads,
                    control,
                    self.events.clone(),
                );
            }
            Command::Help => {
                HELP.iter().try_for_each(|(usage, meaning)| say!("{usage:<46}{meaning}"))?
            }
            Command::Invalid(cause) => return Err(Failure::BadInput(cause)),
            // The dispatcher acts on these itself.
            Command::IsReady | Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(None)
    }

    fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let mut options = self.engine().options().clone();
        options.set(name, value).map_err(Failure::bad_input)?;
        let game = self.game_under(options.rules);
        self.engine().configure(options).map_err(Failure::bad_input)?;
        self.game = game;
        let engine = self.engine();
        engine.warnings().iter().try_for_each(|warning| say!("info string warning: {warning}"))
    }

    /// The game to go on with under `rules`. If only Ko changes and the moves are still legal, that
    /// is the current game. Otherwise it is a new one.
    fn game_under(&self, rules: Rules) -> Game {
        let start = self.game.start();
        if rules == start.rules() {
            return self.game.clone();
        }
        let replayed = replay(rules, &start.board().to_string(), &spaced(self.game.moves())).ok();
        replayed
            .filter(|_| rules.edition == start.rules().edition)
            .unwrap_or_else(|| Game::new(rules))
    }

    fn set_up(&self, start: &Start, moves: &str) -> Result<Game, Failure> {
        let rules = self.engine().options().rules;
        let fen = match start {
            Start::Initial => rules.edition.start_fen(),
            Start::Endgame => rules.edition.endgame_fen(),
            Start::Fen(fen) => fen,
        };
        replay(rules, fen, moves)
    }

    /// Prints the evaluation after `moves`, for the side that is to move before them.
    fn evaluate(&self, moves: &str) -> Result<(), Failure> {
        let mut game = self.game.clone();
        game.play_text(moves).map_err(Failure::bad_input)?;
        let score = match game.position() {
            Some(position) => {
                let evaluation = Evaluation::classic(position, self.engine().options());
                text::terms(&evaluation).lines().try_for_each(|line| say!("info string {line}"))?;
                evaluation.score
            }
            // With a King gone there is no evaluation, but a search returns the final score at once.
            None => self.engine().search(&game, &Default::default())?.score,
        };
        let is_same_side = game.board().mover() == self.game.board().mover();
        say!("info score cp {}", if is_same_side { score } else { -score })
    }
}

fn identify() -> Result<(), Failure> {
    say!("id name leiserchess {}", env!("CARGO_PKG_VERSION"))?;
    say!("id author the leiserchess authors")?;
    Options::specs().iter().try_for_each(|spec| say!("{}", advertise(spec)))?;
    say!("uciok")
}

fn advertise(spec: &OptionSpec) -> String {
    let (kind, values) = match spec.kind() {
        OptionKind::Integer(range) => {
            ("spin", format!(" min {} max {}", range.start(), range.end()))
        }
        OptionKind::Choice(words) => {
            ("combo", words.iter().map(|word| format!(" var {word}")).collect())
        }
        OptionKind::Flag => ("check", String::new()),
        _ => ("string", String::new()),
    };
    let default = playing_options().get(spec.name()).unwrap_or_default();
    format!("option name {} type {kind} default {default}{values}", spec.name())
}
