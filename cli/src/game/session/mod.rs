//! A game in progress: who plays, the clocks, and the saved record. The play screen and line mode
//! both drive it.

mod history;

use std::time::{Instant, SystemTime};

use leiserchess_engine::board::pgn::{GameResult, Note, Record};
use leiserchess_engine::board::{Color, Game, IllegalMove, Move};

use super::clocks::{Clocks, TimeControl};
use super::opponent::{MoveSearch, Opponent, TOP_LEVEL};
use super::ply::Ply;
use super::position::SIDES;
use super::save_file::SaveFile;
use crate::failure::Failure;
use crate::format::limits_in_words;

const RESIGNATION: &str = "resignation";
const TIME_FORFEIT: &str = "time forfeit";

pub(super) const LEVEL: &str = "Level";
pub(super) const LIMITS: &str = "Limits";
pub(crate) const TIME_CONTROL: &str = "TimeControl";
/// The start of the tag of an engine option, which its name follows.
pub(super) const OPTION: &str = "Option_";
/// The start of the engine's name as a player, which its strength follows.
pub(super) const ENGINE_NAME: &str = "leiserchess ";

/// The sides that people play.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Humans {
    White,
    Black,
    Both,
    None,
}

impl Humans {
    /// Reads the `WhiteType` and `BlackType` tags, which `play` writes.
    pub(crate) fn of(record: &Record) -> Option<Self> {
        let is_human =
            |name| record.tag(name).map(|kind| kind.trim().eq_ignore_ascii_case("human"));
        Some(match (is_human("WhiteType")?, is_human("BlackType")?) {
            (true, false) => Self::White,
            (false, true) => Self::Black,
            (true, true) => Self::Both,
            (false, false) => Self::None,
        })
    }

    pub(crate) fn only(side: Color) -> Self {
        if side == Color::White { Self::White } else { Self::Black }
    }

    pub(crate) fn play(self, side: Color) -> bool {
        self == Self::Both || self == Self::only(side)
    }
}

pub(crate) struct GameSession {
    record: Record,
    /// One for each move.
    plies: Vec<Ply>,
    /// The record before each `undo`, until the game takes another course.
    undone: Vec<Record>,
    /// While a person looks back, the number of plies before the position in view.
    looking_at: Option<usize>,
    pub(crate) humans: Humans,
    /// Whether the engine's score and planned line are shown. They would spoil a person's game.
    pub(crate) shows_opinion: bool,
    pub(crate) opponent: Opponent,
    pub(crate) clocks: Clocks,
    pub(crate) file: Option<SaveFile>,
    /// The error of the last save, if it failed.
    pub(crate) save_error: Option<String>,
}

/// A record of `game`, with today's date.
pub(crate) fn new_record(game: Game) -> Record {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut record = Record::from(game);
    record.set_tag("Event", "Casual game");
    record.set_tag("Date", &now[..10].replace('-', "."));
    record
}

impl GameSession {
    pub(crate) fn new(
        record: Record,
        humans: Humans,
        opponent: Opponent,
        clocks: Clocks,
        file: Option<SaveFile>,
    ) -> Self {
        let plies = Ply::all(record.game());
        let (undone, looking_at) = (Vec::new(), None);
        let mut session = Self {
            record,
            plies,
            undone,
            looking_at,
            humans,
            shows_opinion: humans == Humans::None,
            opponent,
            clocks,
            file,
            save_error: None,
        };
        session.write_tags();
        session
    }

    /// Writes the tags that `--resume` reads. A player's name that we didn't write is kept.
    fn write_tags(&mut self) {
        for side in SIDES {
            let (name, kind) = match self.humans.play(side) {
                true => ("Human".to_owned(), "human"),
                false => (format!("{ENGINE_NAME}{}", self.strength()), "program"),
            };
            let is_ours = |old: &str| matches!(old, "?" | "Human") || old.starts_with(ENGINE_NAME);
            if self.record.tag(&side.to_string()).is_none_or(is_ours) {
                self.record.set_tag(&side.to_string(), &name);
            }
            self.record.set_tag(&format!("{side}Type"), kind);
        }
        self.record.set_tag(LEVEL, &self.opponent.level.to_string());
        match &self.opponent.limits {
            Some(limits) => self.record.set_tag(LIMITS, &limits_in_words(limits)),
            None => self.record.remove_tag(LIMITS),
        }
        for (name, value) in self.opponent.chosen_options() {
            self.record.set_tag(&format!("{OPTION}{name}"), &value);
        }
        let stated = self.record.tag(TIME_CONTROL).and_then(TimeControl::from_tag);
        match (self.clocks.control, stated) {
            (Some(control), _) => self.record.set_tag(TIME_CONTROL, &control.tag()),
            // Another program's clock, which the next --resume must not take for ours.
            (None, Some(foreign)) => {
                self.record.set_tag("OriginalTimeControl", &foreign.tag());
                self.record.set_tag(TIME_CONTROL, "-");
            }
            (None, None) => {}
        }
    }

    fn strength(&self) -> String {
        match self.opponent.limits.filter(|_| self.opponent.level == TOP_LEVEL) {
            Some(limits) => limits_in_words(&limits),
            None => format!("level {}", self.opponent.level),
        }
    }

    /// Shows the engine's score and line, or hides them again. Returns a message for the player.
    pub(crate) fn toggle_opinion(&mut self) -> String {
        self.shows_opinion = !self.shows_opinion;
        let state = if self.shows_opinion { "shown" } else { "hidden" };
        format!("The engine's score and line are now {state}.")
    }

    /// Who plays `side`, in a word or two.
    pub(crate) fn player(&self, side: Color) -> String {
        match self.humans {
            Humans::Both => "human".to_owned(),
            humans if humans.play(side) => "you".to_owned(),
            _ => format!("engine, {}", self.strength()),
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub(crate) fn mover(&self) -> Color {
        self.game().board().mover()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record.result() != GameResult::Unfinished
    }

    pub(crate) fn awaits_human(&self) -> bool {
        !self.is_over() && self.humans.play(self.mover())
    }

    /// A warning, if a person is to move and the enemy's beam is on their King.
    pub(crate) fn king_warning(&self) -> Option<String> {
        let (board, mover) = (self.game().board(), self.mover());
        let is_aimed_at = self.awaits_human() && board.target(!mover) == board.king(mover);
        is_aimed_at.then(|| format!("{}'s beam is on {mover}'s King!", !mover))
    }

    /// Starts the mover's clock if need be, and ends the game if that has run out.
    pub(crate) fn run_clock(&mut self, now: Instant) {
        if !self.is_over() {
            self.clocks.start(self.mover(), now);
            if self.clocks.has_run_out(self.mover(), now) {
                self.forfeit(self.mover(), TIME_FORFEIT, now);
            }
        }
    }

    pub(crate) fn ask_engine(&self, now: Instant) -> Result<MoveSearch, Failure> {
        self.opponent.choose(self.game(), self.clocks.for_engine(self.mover(), now))
    }

    pub(crate) fn play(&mut self, mv: Move, now: Instant) -> Result<(), IllegalMove> {
        let ply = Ply::preview(self.game(), mv)?;
        self.record.play(mv)?;
        let time_left = self.clocks.press(ply.mover, now);
        self.record.notes_mut(self.plies.len()).extend(time_left.map(Note::Comment));
        if self.humans.play(ply.mover) {
            self.looking_at = None;
        }
        self.plies.push(ply);
        self.undone.clear();
        self.save();
        Ok(())
    }

    /// The side that a person could resign for now: the mover, or else the other side.
    pub(crate) fn resigner(&self) -> Option<Color> {
        let sides = [self.mover(), !self.mover()];
        sides.into_iter().find(|&side| !self.is_over() && self.humans.play(side))
    }

    pub(crate) fn resign(&mut self, now: Instant) {
        self.resigner().into_iter().for_each(|loser| self.forfeit(loser, RESIGNATION, now));
    }

    fn forfeit(&mut self, loser: Color, reason: &str, now: Instant) {
        self.clocks.stop(now);
        self.record.set_result(GameResult::Won(!loser));
        self.record.set_tag("Termination", reason);
        self.undone.clear();
        self.save();
    }

    /// Begins another game from the same position. The old one stays in the file.
    pub(crate) fn restart(&mut self) {
        self.record = new_record(Game::from(*self.game().start()));
        (self.plies, self.undone, self.looking_at) = Default::default();
        self.clocks = Clocks::new(self.clocks.control);
        self.opponent.reseed();
        self.file.iter_mut().for_each(|file| file.saved = None);
        self.write_tags();
    }

    pub(crate) fn save(&mut self) {
        self.save_error = self.file.as_mut().and_then(|file| file.save(&self.record).err());
    }
}

/// How a game has ended, as a sentence; `None` if it hasn't.
pub(crate) fn ending(record: &Record) -> Option<String> {
    let (result, outcome) = (record.result(), record.game().outcome());
    let reason = match (result, outcome, record.tag("Termination")) {
        (GameResult::Unfinished, ..) => return None,
        (_, Some(outcome), _) if result == Some(outcome).into() => outcome.to_string(),
        (_, Some(outcome), _) => format!("says the record, but on the board {outcome}"),
        (GameResult::Won(winner), _, Some(RESIGNATION)) => {
            format!("{winner} wins: {} resigned", !winner)
        }
        (GameResult::Won(winner), _, Some(TIME_FORFEIT)) => format!("{winner} wins on time"),
        (GameResult::Won(winner), _, Some(other)) => format!("{winner} wins: {other}"),
        (GameResult::Won(winner), _, None) => format!("{winner} wins"),
        (GameResult::Drawn, _, Some(other)) => format!("drawn: {other}"),
        (GameResult::Drawn, _, None) => "drawn".to_owned(),
    };
    Some(format!("{result}, {reason}."))
}
