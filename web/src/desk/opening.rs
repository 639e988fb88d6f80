//! Starting the desk's sessions. Each of these functions shows the new session, and returns its
//! warnings. If one fails, the old session stays.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use leiserchess_engine::board::pgn::{GameResult, Record};
use leiserchess_engine::board::{Game, Rules};
use leiserchess_engine::{Limits, Options};
use leiserchess_session::{
    Analyst, BoardSettings, BoardStart, Command, Games, Guest, PgnFile, PlaySettings, PlayStart,
    REVIEW_DEPTH, Session,
};
use leiserchess_support::error::{Error, Result};
use leiserchess_support::time_control::TimeControl;

use super::Desk;
use crate::action::{NewGame, Purpose, Screen, Shelf};

/// The longest search of one position on the analysis board, so that a forgotten tab lets the
/// machine rest.
const ANALYSIS_TIME: Duration = Duration::from_secs(60);

impl Desk {
    pub(super) fn new_game(&mut self, choices: &NewGame) -> Result<Vec<String>> {
        let game = match (&self.study, choices.from_analysis, &choices.edition) {
            (Some((study, _)), true, _) => study.game().clone(),
            (None, true, _) => return Err(Error::input("nothing is on the analysis board")),
            (_, false, Some(edition)) => Game::new(self.rules(edition)?),
            (_, false, None) => Game::new(self.options.rules),
        };
        if let Some(outcome) = game.outcome() {
            return Err(Error::input(format!("the game is over in this position: {outcome}")));
        }
        let rules = game.start().rules();
        let clock = choices.clock.as_deref().map(TimeControl::parse_with_units).transpose();
        let settings = PlaySettings {
            humans: parse(&choices.humans)?,
            level: parse(&choices.level)?,
            clock: clock.map_err(Error::input)?,
            ..self.play_settings(rules)?
        };
        let mut start = PlayStart::new(game, Some(&self.library.saved))?;
        if choices.against_guest {
            let guest = self.guest.clone().filter(|_| rules == self.options.rules);
            start.invite(guest.ok_or(Error::input("no --engine was given for this edition"))?);
        }
        self.begin_game(start, settings)
    }

    /// The record's engine options are not restored. Some name files, and the page may have written
    /// the record.
    pub(super) fn resume(&mut self, number: usize) -> Result<Vec<String>> {
        let file = self.library.read(Shelf::Saved)?;
        let mut start = PlayStart::resume(&file, Some(number), None, self.options.rules)?;
        let players = ["White", "Black"].map(|side| start.record().tag(side));
        let guest = self.guest.clone().filter(|guest| players.contains(&Some(guest.name())));
        guest.into_iter().for_each(|guest| start.invite(guest));
        let settings = self.play_settings(start.record().game().start().rules())?;
        self.begin_game(start, settings)
    }

    /// Resumes the bookmarked game. Without one, it resumes the last that a person played, unless
    /// the command line asks for another edition or opponent. It is `None` if nothing was resumed.
    pub(super) fn resume_last(&mut self) -> Option<Vec<String>> {
        let fits = |&number: &usize| {
            let games = self.library.read(Shelf::Saved).ok();
            let record = games.and_then(|file| file.games(Some(number)).next()?.record.ok());
            self.guest.is_none()
                && record.is_some_and(|it| it.game().start().rules() == self.options.rules)
        };
        let number = self.bookmark.game.or_else(|| self.library.last_played().filter(fits))?;
        self.resume(number).ok()
    }

    fn play_settings(&self, rules: Rules) -> Result<PlaySettings> {
        let mut options = self.options_under(rules);
        options.set("ownbook", "true").map_err(Error::input)?;
        options.seed = RandomState::new().hash_one(());
        let (humans, level, limits, clock) = Default::default();
        Ok(PlaySettings { humans, level, limits, clock, defaults: options.clone(), options })
    }

    fn begin_game(&mut self, start: PlayStart, settings: PlaySettings) -> Result<Vec<String>> {
        let (session, warnings) = Session::play(start, settings, Limits::time(ANALYSIS_TIME))?;
        let old = self.game.replace(session);
        self.retire(old);
        self.show(Screen::Play).map(|_| warnings)
    }

    pub(super) fn new_analysis(&mut self, rules: Rules) -> Result<Vec<String>> {
        self.analyse(BoardStart::Game(Box::new(Game::new(rules))), rules)
    }

    pub(super) fn open(
        &mut self,
        shelf: Shelf,
        number: usize,
        purpose: Purpose,
    ) -> Result<Vec<String>> {
        self.study(self.library.read(shelf)?, Some(number), purpose)
    }

    pub(super) fn import(&mut self, text: String) -> Result<Vec<String>> {
        self.study(self.library.parse("the pasted text", text)?, None, Purpose::Analyse)
    }

    /// A finished game is studied in its file. An unfinished one is copied, so that variations don't
    /// get in the way of its later moves.
    pub(super) fn study_game_in_play(&mut self, purpose: Purpose) -> Result<Vec<String>> {
        let game = self.game.as_ref().ok_or(Error::input("no game has been started"))?;
        let (record, view) = (game.record(), game.view(Instant::now()));
        let is_filed = record.result() != GameResult::Unfinished && view.save_error.is_none();
        let warnings = self.reopen(game.number_in_file().filter(|_| is_filed), &record, purpose)?;
        if purpose == Purpose::Analyse {
            // A game in play has no variations, so each move's place in the list is its index.
            let _ = view.plies.checked_sub(1).map(|last| self.execute(Command::GoTo(last)));
        }
        Ok(warnings)
    }

    pub(super) fn consult(&mut self, guest: bool, purpose: Purpose) -> Result<Vec<String>> {
        let (study, _) = self.study.as_ref().ok_or(Error::input("no game is being studied"))?;
        let view = study.view(Instant::now());
        let place = view.moves.iter().find(|it| it.is_current).map(|it| it.place);
        let (number, record) =
            (study.number_in_file().filter(|_| view.save_error.is_none()), study.record());
        let before = std::mem::replace(&mut self.consults_guest, guest);
        let warnings =
            self.reopen(number, &record, purpose).inspect_err(|_| self.consults_guest = before)?;
        let _ = self.execute(place.map_or(Command::Start, Command::GoTo));
        Ok(warnings)
    }

    /// Studies the saved game with this `number`, or else a copy of the `record`.
    fn reopen(
        &mut self,
        number: Option<usize>,
        record: &Record,
        purpose: Purpose,
    ) -> Result<Vec<String>> {
        match number {
            Some(number) => self.open(Shelf::Saved, number, purpose),
            None => self.study(self.library.parse("the game", record.to_string())?, None, purpose),
        }
    }

    fn study(
        &mut self,
        file: PgnFile,
        wanted: Option<usize>,
        purpose: Purpose,
    ) -> Result<Vec<String>> {
        let (games, faults) = Games::list_for_board(file, wanted).map_err(Error::input)?;
        let first = games.records().next();
        let rules = first.map_or(self.options.rules, |(_, it)| it.game().start().rules());
        let warnings = match purpose {
            Purpose::Analyse => self.analyse(BoardStart::File(games), rules)?,
            Purpose::Review => {
                let (guest, limits) = self.consultant(rules, Limits::depth(REVIEW_DEPTH));
                let analyst = Analyst::new(&self.options_under(rules), guest)?;
                let mut session = Session::review(games, analyst, limits)?;
                session.keep_saving(&self.library.saved)?;
                self.begin_study(session, purpose)?
            }
        };
        Ok([faults.errors(), faults.warnings(), warnings].concat())
    }

    fn analyse(&mut self, start: BoardStart, rules: Rules) -> Result<Vec<String>> {
        let (guest, limits) = self.consultant(rules, Limits::time(ANALYSIS_TIME));
        let settings =
            BoardSettings { guest, ..BoardSettings::new(self.options_under(rules), limits) };
        let (session, warnings) = Session::analyse(start, settings, Some(&self.library.saved))?;
        self.begin_study(session, Purpose::Analyse).map(|_| warnings)
    }

    /// The guest if it is to study games of these rules, and its own limits or else the `usual` ones.
    fn consultant(&self, rules: Rules, usual: Limits) -> (Option<Arc<dyn Guest>>, Limits) {
        let guest =
            self.guest.clone().filter(|_| self.consults_guest && rules == self.options.rules);
        let own = guest.as_ref().map(|it| it.limits()).filter(|&it| it != Limits::default());
        (guest, own.unwrap_or(usual))
    }

    fn begin_study(&mut self, session: Session, purpose: Purpose) -> Result<Vec<String>> {
        let old = self.study.replace((session, purpose));
        self.retire(old.map(|(session, _)| session));
        self.show(Screen::Analyse)
    }

    fn options_under(&self, rules: Rules) -> Options {
        let mut options = self.options.clone();
        options.rules = rules;
        options
    }
}

fn parse<T: FromStr<Err: std::fmt::Display>>(text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose().map_err(Error::input)
}
