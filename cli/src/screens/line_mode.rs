//! Line mode: a move or a command on each line, and sentences in reply.

use std::io::{self, IsTerminal, Read};
use std::time::Instant;

use leiserchess_engine::board::Move;

use crate::diagram::text::overview;
use crate::failure::Failure;
use crate::game::describe;
use crate::game::opponent::{MoveSearch, SearchEvent, SearchInfo};
use crate::game::ply::Ply;
use crate::game::position::{SIDES, legal_moves};
use crate::game::session::{GameSession, Humans, ending};
use crate::output::exit_when_output_closes;

const HELP: &str = "\
Type a move, such as d3d4 or d3R, or one of these:
board: a diagram with both beams
pieces: the same in words
moves: the legal moves
try MOVE: what a move would zap, without playing it
hint, undo, resign, new, rules, help, quit";

/// The bytes of a line beyond this many are ignored.
const MAX_LINE_BYTES: usize = 4096;

pub(crate) fn run(session: &mut GameSession) -> Result<(), Failure> {
    exit_when_output_closes();
    let edition = session.game().start().rules().edition;
    let [white, black] = SIDES.map(|side| session.player(side));
    say!("Leiserchess {edition}. White: {white}. Black: {black}.")?;
    if session.resigner().is_some() {
        say!("Type a move such as d3d4 or d3R, or board, rules or help.")?;
    }
    session.plies().last().map_or(Ok(()), |ply| say!("{ply}"))?;
    let mut mode = LineMode { session, unconfirmed: None, has_warned: false };
    while mode.next_turn()? {}
    Ok(())
}

struct LineMode<'a> {
    session: &'a mut GameSession,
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
            say!("Type new, undo or quit.")?;
        } else if !self.session.awaits_human() {
            let (mv, info) = wait_for(&self.session.ask_engine(Instant::now())?)?;
            self.play(mv)?;
            info.map_or(Ok(()), |info| say!("Engine: {info}."))?;
            return Ok(true);
        } else if self.unconfirmed.is_none() {
            self.prompt()?;
        }
        match read_request()?.as_deref() {
            None | Some("quit" | "exit" | "q") => Ok(false),
            Some(request) => self.answer(request).map(|()| true),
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
        match (request, unconfirmed) {
            ("y" | "yes", Some(mv)) => return self.play(mv),
            ("n" | "no", Some(_)) => {}
            ("help" | "?", _) => say!("{HELP}")?,
            ("rules", _) => say!("{}", describe::rules(session.game().start().rules()).join("\n"))?,
            ("board", _) => say!("{}", overview(session.game()))?,
            ("pieces", _) => say!("{}", describe::pieces(&session.game().board()))?,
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

/// The next line that is not blank, normalised; `None` at the end of the input.
fn read_request() -> Result<Option<String>, Failure> {
    let failed = |cause| Failure::Other(format!("could not read standard input: {cause}"));
    let request = |line: &[u8]| {
        Some(normalise(&String::from_utf8_lossy(line))).filter(|text| !text.is_empty())
    };
    let mut line = Vec::new();
    for byte in io::stdin().lock().bytes() {
        match byte.map_err(failed)? {
            b'\n' | b'\r' if request(&line).is_some() => break,
            b'\n' | b'\r' => line.clear(),
            byte if line.len() < MAX_LINE_BYTES => line.push(byte),
            _ => {}
        }
    }
    Ok(request(&line))
}

/// Lower-cases a line, and strips any comment, move number and stray characters around it.
fn normalise(line: &str) -> String {
    let is_stray = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | ',');
    let text = line.split('#').next().unwrap_or_default().trim_matches(is_stray);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.starts_with(['.', '…']);
    let text = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { text };
    text.trim().to_lowercase()
}
