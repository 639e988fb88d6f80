//! The desk: the user's game, analysis and course, and which of them is on the screen.
//!
//! Only the one on the screen runs. So the clocks stop while the user is elsewhere, and the analysis
//! never takes cores from the opponent.

mod opening;
mod state;

use std::sync::Arc;
use std::time::Instant;

use leiserchess_engine::Options;
use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::board::{Move, Rules};
use leiserchess_session::{Command, Course, Event, Guest, Reply, Session};
use leiserchess_support::error::{Error, Result};
use serde::Serialize;

use crate::Settings;
use crate::action::{Action, NewGame, Purpose, Screen, Shelf};
use crate::library::Library;
use crate::storage::{Bookmark, Storage};

pub(crate) struct Desk {
    options: Options,
    guest: Option<Arc<dyn Guest>>,
    /// Whether the guest does the reviews and the analysis of its edition.
    consults_guest: bool,
    library: Library,
    storage: Storage,
    /// The bookmark as the storage has it.
    bookmark: Bookmark,
    screen: Screen,
    /// Each of the two sessions is started when its screen is first shown.
    game: Option<Session>,
    study: Option<(Session, Purpose)>,
    course: Course,
    /// The engine's suggestion, until the next action.
    hint: Option<Move>,
    /// Why the engine has stopped. It is left alone until the next action.
    fault: Option<String>,
    /// The games of closed sessions that could not be saved.
    unsaved: Vec<Record>,
}

impl Desk {
    /// Opens the desk as the same command last left it.
    pub(crate) fn new(settings: Settings, storage: Storage) -> Result<Self> {
        let Settings { file, options, guest, gallery, .. } = settings;
        let library = Library::open(file, &storage, gallery, options.rules)?;
        let (course, screen) = (Course::new(options.rules), Screen::Games);
        let (bookmark, game, study, hint, fault, unsaved) = Default::default();
        let mut desk = Self {
            options,
            guest,
            consults_guest: true,
            library,
            storage,
            bookmark,
            screen,
            game,
            study,
            course,
            hint,
            fault,
            unsaved,
        };
        desk.bookmark = desk.storage.bookmark(&desk.bookmark_key());
        if let Some((edition, task)) = desk.bookmark.course.clone() {
            desk.course = Course::new(desk.rules(&edition).unwrap_or(desk.options.rules));
            // If the task has gone, the course begins again.
            let _ = desk.course.execute(Command::GoTo(task));
        }
        desk.show(match desk.bookmark.screen {
            _ if desk.library.gallery.is_some() => Screen::Watch,
            Some(screen) => screen,
            None if desk.library.is_collection() && desk.guest.is_none() => Screen::Games,
            None => Screen::Play,
        })?;
        Ok(desk)
    }

    /// Carries out an action. The answer is JSON, and the error is a sentence.
    pub(crate) fn act(&mut self, action: Action) -> std::result::Result<String, String> {
        (self.hint, self.fault) = (None, None);
        let warnings = match action {
            Action::Command(command) => return self.execute(command).map(|event| to_json(&event)),
            Action::List => return self.library.list().map(|it| to_json(&it)).map_err(sentence),
            Action::Export => {
                let session = self.session().ok_or("No game is on the screen.")?;
                return Ok(to_json(&session.record().to_string()));
            }
            Action::Show(screen) => self.show(screen),
            Action::NewGame(choices) => self.new_game(&choices),
            Action::Resume(number) => self.resume(number),
            Action::NewAnalysis(edition) => {
                self.rules(&edition).and_then(|it| self.new_analysis(it))
            }
            Action::Learn(edition) => self.rules(&edition).and_then(|rules| {
                self.course = Course::new(rules);
                self.show(Screen::Learn)
            }),
            Action::Study(purpose) => self.study_game_in_play(purpose),
            Action::Consult { guest, purpose } => self.consult(guest, purpose),
            Action::Open { shelf, number, purpose } => self.open(shelf, number, purpose),
            Action::Import(text) => self.import(text),
            Action::Proceed => Ok(Vec::new()),
        };
        self.keep_bookmark();
        Ok(to_json(&Event::Done(warnings.map_err(sentence)?.join("\n"))))
    }

    fn execute(&mut self, command: Command) -> Reply {
        let reply = match self.screen {
            _ if command.names_a_file() => Err("Only the command line can name a file.".to_owned()),
            Screen::Learn => self.course.execute(command),
            _ => {
                self.session().ok_or("No game is on the screen.")?.execute(command, Instant::now())
            }
        };
        if let Ok(Event::Hint(mv)) = reply {
            self.hint = Some(mv);
        }
        self.keep_bookmark();
        reply
    }

    /// Keeps the session on the screen going. Returns whether something has happened that the user
    /// should see at once.
    pub(crate) fn poll(&mut self) -> bool {
        let is_stopped = self.fault.is_some();
        match self.session().filter(|_| !is_stopped).map(|session| session.poll(Instant::now())) {
            None | Some(Ok(None)) => return false,
            Some(Ok(Some(Event::Hint(mv)))) => self.hint = Some(mv),
            Some(Ok(Some(_))) => self.keep_bookmark(),
            Some(Err(error)) => {
                self.fault = Some(sentence(error));
                self.pause();
            }
        }
        true
    }

    /// Stops the clocks and the engine until the next poll.
    pub(crate) fn pause(&mut self) {
        self.session().into_iter().for_each(|session| session.pause(Instant::now()));
    }

    /// Returns the games that could not be saved.
    pub(crate) fn close(mut self) -> Vec<Record> {
        let sessions = [self.game.take(), self.study.take().map(|(session, _)| session)];
        sessions.into_iter().for_each(|session| self.retire(session));
        self.unsaved
    }

    fn retire(&mut self, session: Option<Session>) {
        let Some(summary) = session.map(Session::close) else { return };
        let game = summary.game.filter(|game| game.save_error.is_some());
        self.unsaved.extend(game.map(|game| game.record).into_iter().chain(summary.unsaved));
    }

    fn session(&mut self) -> Option<&mut Session> {
        match self.screen {
            Screen::Play => self.game.as_mut(),
            Screen::Analyse => self.study.as_mut().map(|(session, _)| session),
            Screen::Learn | Screen::Games | Screen::Watch => None,
        }
    }

    /// Goes to a screen. If it has no session yet, it gets the bookmarked one or else a new one.
    fn show(&mut self, screen: Screen) -> Result<Vec<String>> {
        match screen {
            Screen::Play if self.game.is_none() => {
                let usual = NewGame { against_guest: self.guest.is_some(), ..NewGame::default() };
                self.resume_last().map_or_else(|| self.new_game(&usual), Ok)
            }
            Screen::Analyse if self.study.is_none() => (self.bookmark.study)
                .and_then(|(number, purpose)| self.open(Shelf::Saved, number, purpose).ok())
                .map_or_else(|| self.new_analysis(self.options.rules), Ok),
            Screen::Watch if self.library.gallery.is_none() => {
                Err(Error::input("no match is running"))
            }
            _ => {
                self.pause();
                self.screen = screen;
                Ok(Vec::new())
            }
        }
    }

    /// The command line's rules, in the edition that the page has named.
    fn rules(&self, edition: &str) -> Result<Rules> {
        let mut rules = self.options.rules;
        rules.edition = edition.parse().map_err(Error::input)?;
        Ok(rules)
    }

    /// Commands that differ in their file, edition or engine each have a bookmark of their own.
    fn bookmark_key(&self) -> String {
        let guest = self.guest.as_ref().map(|guest| guest.name());
        format!("{} {} {guest:?}", self.library.identity(), self.options.rules.edition)
    }

    fn keep_bookmark(&mut self) {
        let (rules, task) = self.course.place();
        let study = |(session, purpose): &(Session, _)| Some((session.number_in_file()?, *purpose));
        let bookmark = Bookmark {
            screen: Some(self.screen),
            game: self.game.as_ref().map_or(self.bookmark.game, Session::number_in_file),
            study: self.study.as_ref().map_or(self.bookmark.study, study),
            course: Some((rules.edition.to_string(), task)),
        };
        if bookmark != self.bookmark {
            self.storage.keep_bookmark(&self.bookmark_key(), &bookmark);
            self.bookmark = bookmark;
        }
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key in a view is a text")
}

/// An error of the libraries, which is written to follow `error:`, as a sentence of its own.
fn sentence(error: Error) -> String {
    format!("That failed: {error}.")
}
