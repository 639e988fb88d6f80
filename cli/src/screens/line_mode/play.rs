//! A game in line mode.

use std::io::{self, IsTerminal};
use std::time::Instant;

use leiserchess_engine::board::Move;

use super::{Request, analysis, description};
use crate::analysis::board::AnalysisBoard;
use crate::failure::Failure;
use crate::game::describe;
use crate::game::opponent::{MoveSearch, SearchEvent, SearchInfo};
use crate::game::ply::Ply;
use crate::game::position::{SIDES, legal_moves};
use crate::game::session::{GameSession, Humans, ending};

const HELP: &str = "\
Type a move, such as d3d4 or d3R, or one of these:
board: a diagram with both beams
pieces: the same in words
moves: the legal moves
try MOVE: what a move would zap, without playing it
back, next, start, end: look through the game, without changing it
fen: the position's FEN
eval: show the engine's score and line with its moves, or hide them again
analyse: the analysis board, until you quit that
hint, undo, redo, resign, new, rules, help, quit";

/// Without a `board` to lead to, the game came from one, and `analyse` goes back there.
pub(crate) fn run(
    session: &mut GameSession,
    board: Option<&mut AnalysisBoard>,
) -> Result<(), Failure> {
    let edition = session.game().start().rules().edition;
    let [white, black] = SIDES.map(|side| session.player(side));
    say!("Leiserchess {edition}. White: {white}. Black: {black}.")?;
    if session.resigner().is_some() {
        say!("Type a move such as d3d4 or d3R, or board, rules or help.")?;
    }
    session.plies().last().map_or(Ok(()), |ply| say!("{ply}"))?;
    let mut mode = LineMode { session, board, opinion: None, unconfirmed: None, has_warned: false };
    while mode.next_turn()? {}
    Ok(())
}

struct LineMode<'a> {
    session: &'a mut GameSession,
    board: Option<&'a mut AnalysisBoard>,
    /// What the engine thought when it last moved.
    opinion: Option<String>,
    /// A move that would zap the mover's own King, and awaits a `yes`.
    unconfirmed: Option<Move>,
    /// Whether the player has been told that saves are failing.
    has_warned: bool,
}

impl LineMode<'_> {
    /// Plays the engine's move, or answers one line of input. Returns whether to go on.
    fn next_turn(&mut self) -> Result<bool, Failure> {
        self.session.run_clock(Instant::now());
        if let Some(ending) = ending(self.session.record()) {
            say!("{ending}")?;
            if !io::stdin().is_terminal() || self.session.humans == Humans::None {
                return Ok(false);
            }
            say!("Type new, undo, analyse or quit.")?;
        } else if !self.session.awaits_human() {
            let (mv, info) = wait_for(&self.session.ask_engine(Instant::now())?)?;
            self.play(mv)?;
            self.opinion = info.map(|info| format!("Engine: {info}."));
            self.print_opinion()?;
            return Ok(true);
        } else if self.unconfirmed.is_none() {
            self.prompt()?;
        }
        match Request::read()?.filter(|request| !request.is_quit()) {
            None => Ok(false),
            Some(request) if matches!(request.word(), "analyse" | "analyze") => self.analyse(),
            Some(request) => self.answer(&request.text).map(|()| true),
        }
    }

    fn print_opinion(&self) -> Result<(), Failure> {
        let shown = self.opinion.as_ref().filter(|_| self.session.shows_opinion);
        shown.map_or(Ok(()), |opinion| say!("{opinion}"))
    }

    /// Visits the analysis board, with the clocks stopped. Returns whether the game goes on.
    fn analyse(&mut self) -> Result<bool, Failure> {
        let Some(board) = &mut self.board else { return Ok(false) };
        self.unconfirmed = None;
        self.session.clocks.stop(Instant::now());
        board.show_game_in_play(self.session.record(), self.session.plies_in_view().len());
        analysis::run(board)?;
        say!("Back in the game.").map(|()| true)
    }

    fn look(&mut self, by: isize) -> Result<(), Failure> {
        self.session.look(by);
        let plies = self.session.plies_in_view();
        let when =
            if self.session.is_looking_back() { "Looking back" } else { "The present position" };
        match plies.last() {
            Some(ply) => {
                say!("{when}: {}. {ply}", self.session.record().move_number(plies.len() - 1).0)
            }
            None => say!("{when}: the start."),
        }
    }

    fn prompt(&self) -> Result<(), Failure> {
        let (session, mover) = (&*self.session, self.session.mover());
        session.king_warning().map_or(Ok(()), |warning| say!("{warning}"))?;
        match session.clocks.control {
            Some(_) => {
                say!("{mover} to move, {} left.", session.clocks.text(mover, Instant::now()))
            }
            None => say!("{mover} to move."),
        }
    }

    fn answer(&mut self, request: &str) -> Result<(), Failure> {
        let (session, unconfirmed) = (&mut *self.session, self.unconfirmed.take());
        if let Some(description) = description(request, &session.game_in_view()) {
            return say!("{description}");
        }
        match (request, unconfirmed) {
            ("y" | "yes", Some(mv)) => return self.play(mv),
            ("n" | "no", Some(_)) => {}
            ("help" | "?", _) => say!("{HELP}")?,
            ("back", _) => self.look(-1)?,
            ("next", _) => self.look(1)?,
            ("start", _) => self.look(isize::MIN)?,
            ("end", _) => self.look(isize::MAX)?,
            ("eval", _) => {
                say!("{}", session.toggle_opinion())?;
                self.print_opinion()?;
            }
            ("redo", _) => say!("{}", session.redo(Instant::now()))?,
            ("undo", _) => say!("{}", session.undo(Instant::now()))?,
            ("new", _) => {
                session.restart();
                say!("A new game begins.")?;
            }
            _ if session.is_over() => {}
            ("moves", _) => say!("{}", legal_moves(session.game()).join(" "))?,
            ("resign", _) => session.resign(Instant::now()),
            ("hint", _) => say!("Hint: {}.", wait_for(&session.opponent.hint(session.game()))?.0)?,
            _ => return self.enter_move(request, unconfirmed),
        }
        self.warn_if_unsaved();
        Ok(())
    }

    fn enter_move(&mut self, request: &str, unconfirmed: Option<Move>) -> Result<(), Failure> {
        let (is_trial, text) = request.strip_prefix("try").map_or((false, request), |m| (true, m));
        match Ply::parse(self.session.game(), text) {
            Err(reason) => say!("{reason}"),
            Ok(ply) if is_trial => say!("{}", describe::preview(self.session.game(), &ply)),
            Ok(ply) if ply.zaps_own_king() && unconfirmed != Some(ply.mv) => {
                let mv = self.unconfirmed.insert(ply.mv);
                say!("{mv} zaps your own King, and loses. Type yes to play it, or another move.")
            }
            Ok(Ply { mv, .. }) => self.play(mv),
        }
    }

    fn play(&mut self, mv: Move) -> Result<(), Failure> {
        let now = Instant::now();
        self.session.run_clock(now);
        if self.session.is_over() {
            return Ok(());
        }
        self.session.play(mv, now).map_err(Failure::bad_input)?;
        self.warn_if_unsaved();
        self.session.plies().last().map_or(Ok(()), |ply| say!("{ply}"))
    }

    /// Warns once, until a save succeeds again.
    fn warn_if_unsaved(&mut self) {
        if let Some(error) = self.session.save_error.as_ref().filter(|_| !self.has_warned) {
            note!("warning: {error}");
        }
        self.has_warned = self.session.save_error.is_some();
    }
}

fn wait_for(search: &MoveSearch) -> Result<(Move, Option<SearchInfo>), Failure> {
    let mut latest = None;
    loop {
        match search.wait()? {
            SearchEvent::Info(info) => latest = Some(info),
            SearchEvent::BestMove(mv) => return Ok((mv, latest)),
        }
    }
}
