//! Line mode: a move or a command on each line, and sentences in reply.

use std::io::{self, IsTerminal, Read};
use std::time::Instant;

use leiserchess_engine::board::Move;

use super::opponent::{News, Thought};
use super::session::{Session, ending};
use super::thinker::Job;
use crate::commands::show::{legal_moves, overview};
use crate::diagram::ply::Ply;
use crate::diagram::{SIDES, words};
use crate::failure::Failure;
use crate::output::exit_when_output_closes;

const HELP: &str = "\
Type a move, such as d3d4 or d3R, or one of these:
board: a diagram with both beams
pieces: the same in words
moves: the legal moves
try MOVE: what a move would zap, without playing it
hint, undo, resign, new, rules, help, quit";

/// The part of a line that is looked at.
const LONGEST_LINE: usize = 4096;

pub(super) fn run(session: &mut Session) -> Result<(), Failure> {
    exit_when_output_closes();
    let edition = session.game().start().rules().edition;
    let [white, black] = SIDES.map(|side| session.player(side));
    say!("Leiserchess {edition}. White: {white}. Black: {black}.")?;
    if session.resigner().is_some() {
        say!("Type a move such as d3d4 or d3R, or board, rules or help.")?;
    }
    session.plies().last().map_or(Ok(()), |ply| say!("{ply}"))?;
    let mut dialogue = Dialogue { session, doubtful: None };
    while dialogue.next_turn()? {}
    Ok(())
}

struct Dialogue<'a> {
    session: &'a mut Session,
    /// The move that would zap the mover's own King, while the answer is awaited.
    doubtful: Option<Move>,
}

impl Dialogue<'_> {
    /// Returns whether to go on.
    fn next_turn(&mut self) -> Result<bool, Failure> {
        self.session.run_clock(Instant::now());
        if let Some(ending) = ending(self.session.record()) {
            say!("{ending}")?;
            if !io::stdin().is_terminal() || self.session.humans == super::Humans::None {
                return Ok(false);
            }
            say!("Type new, undo or quit.")?;
        } else if !self.session.awaits_human() {
            let (made, thought) = wait_for(&self.session.ask_engine(Instant::now())?)?;
            self.play(made)?;
            thought.map_or(Ok(()), |thought| say!("Engine: {thought}."))?;
            return Ok(true);
        } else if self.doubtful.is_none() {
            self.prompt()?;
        }
        match read_request()?.as_deref() {
            None | Some("quit" | "exit" | "q") => Ok(false),
            Some(request) => self.answer(request).map(|()| true),
        }
    }

    fn prompt(&self) -> Result<(), Failure> {
        let (session, mover) = (&*self.session, self.session.mover());
        session.danger().map_or(Ok(()), |danger| say!("{danger}"))?;
        match session.clocks.control {
            Some(_) => {
                say!("{mover} to move, {} left.", session.clocks.face(mover, Instant::now()))
            }
            None => say!("{mover} to move."),
        }
    }

    fn answer(&mut self, request: &str) -> Result<(), Failure> {
        let (session, doubtful) = (&mut *self.session, self.doubtful.take());
        match (request, doubtful) {
            ("y" | "yes", Some(made)) => return self.play(made),
            ("n" | "no", Some(_)) => {}
            ("help" | "?", _) => say!("{HELP}")?,
            ("rules", _) => say!("{}", words::rules(session.game().start().rules()).join("\n"))?,
            ("board", _) => say!("{}", overview(session.game()))?,
            ("pieces", _) => say!("{}", words::pieces(&session.game().board()))?,
            ("undo", _) => say!("{}", session.undo(Instant::now()))?,
            ("new", _) => {
                session.restart();
                say!("A new game begins.")?;
            }
            _ if session.is_over() => {}
            ("moves", _) => say!("{}", legal_moves(session.game()).join(" "))?,
            ("resign", _) => session.resign(Instant::now()),
            ("hint", _) => say!("Hint: {}.", wait_for(&session.opponent.hint(session.game()))?.0)?,
            _ => return self.consider(request, doubtful),
        }
        self.warn_if_unsaved();
        Ok(())
    }

    fn consider(&mut self, request: &str, doubtful: Option<Move>) -> Result<(), Failure> {
        let (is_trial, text) = request.strip_prefix("try").map_or((false, request), |m| (true, m));
        match super::read_move(self.session.game(), text) {
            Err(reason) => say!("{reason}"),
            Ok(ply) if is_trial => say!("{}", super::forecast(self.session.game(), &ply)),
            Ok(ply) if ply.zaps_own_king() && doubtful != Some(ply.made) => {
                self.doubtful = Some(ply.made);
                say!(
                    "{} zaps your own King, and loses. Type yes to play it, or another move.",
                    ply.made
                )
            }
            Ok(Ply { made, .. }) => self.play(made),
        }
    }

    fn play(&mut self, made: Move) -> Result<(), Failure> {
        let now = Instant::now();
        self.session.run_clock(now);
        if self.session.is_over() {
            return Ok(());
        }
        self.session.play(made, now).map_err(Failure::bad_input)?;
        self.warn_if_unsaved();
        self.session.plies().last().map_or(Ok(()), |ply| say!("{ply}"))
    }

    fn warn_if_unsaved(&self) {
        self.session.save_error.iter().for_each(|error| note!("warning: {error}"));
    }
}

fn wait_for(job: &Job<News>) -> Result<(Move, Option<Thought>), Failure> {
    let mut latest = None;
    loop {
        match job.wait()? {
            News::Progress(thought) => latest = Some(thought),
            News::Chosen(made) => return Ok((made, latest)),
        }
    }
}

/// The next line that says anything, tidied; `None` at the end of the input.
fn read_request() -> Result<Option<String>, Failure> {
    let failed = |cause| Failure::Other(format!("could not read standard input: {cause}"));
    let request =
        |line: &[u8]| Some(tidy(&String::from_utf8_lossy(line))).filter(|text| !text.is_empty());
    let mut line = Vec::new();
    for byte in io::stdin().lock().bytes() {
        match byte.map_err(failed)? {
            b'\n' | b'\r' if request(&line).is_some() => break,
            b'\n' | b'\r' => line.clear(),
            byte if line.len() < LONGEST_LINE => line.push(byte),
            _ => {}
        }
    }
    Ok(request(&line))
}

/// In lower case, without any comment, move number or stray mark around it.
fn tidy(line: &str) -> String {
    let is_stray = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | ',');
    let text = line.split('#').next().unwrap_or_default().trim_matches(is_stray);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.starts_with(['.', '…']);
    let text = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { text };
    text.trim().to_lowercase()
}
