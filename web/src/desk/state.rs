//! The state that the page draws. Its types for the page are in `page/types.d.ts`.

use std::time::Instant;

use leiserchess_engine::Level;
use leiserchess_engine::board::Edition;
use leiserchess_session::words::texts;
use leiserchess_session::{CourseView, DEFAULT_LEVEL, View, editor_pieces};
use serde::Serialize;

use super::{Desk, to_json};
use crate::action::Screen;
use crate::gallery::MatchView;

#[derive(Serialize)]
struct State<'a> {
    screen: Screen,
    offer: Offer<'a>,
    /// The view of the game or the analysis, on those screens.
    view: Option<View>,
    course: Option<View<CourseView>>,
    #[serde(rename = "match")]
    match_view: Option<MatchView>,
    /// The pieces that the position editor can place in the view's edition.
    editor_pieces: Vec<String>,
    hint: Option<String>,
    fault: Option<&'a str>,
}

/// What this server lets the user choose from, with the defaults.
#[derive(Serialize)]
struct Offer<'a> {
    editions: Vec<String>,
    edition: String,
    levels: Vec<String>,
    level: String,
    guest: Option<&'a str>,
    consults_guest: bool,
    has_match: bool,
}

impl Desk {
    /// The state, as JSON.
    pub(crate) fn state(&self) -> String {
        let session = match self.screen {
            Screen::Play => self.game.as_ref(),
            Screen::Analyse => self.study.as_ref().map(|(session, _)| session),
            Screen::Learn | Screen::Games | Screen::Watch => None,
        };
        let view = session.map(|session| session.view(Instant::now()));
        let gallery = self.library.gallery.as_ref().filter(|_| self.screen == Screen::Watch);
        to_json(&State {
            screen: self.screen,
            offer: self.offer(),
            editor_pieces: view.iter().flat_map(|it| texts(&editor_pieces(it.edition))).collect(),
            view,
            course: (self.screen == Screen::Learn).then(|| self.course.view()),
            match_view: gallery.map(|gallery| gallery.view()),
            hint: self.hint.map(|mv| mv.to_string()),
            fault: self.fault.as_deref(),
        })
    }

    fn offer(&self) -> Offer<'_> {
        Offer {
            editions: texts(Edition::ALL),
            edition: self.options.rules.edition.to_string(),
            levels: Level::all().map(|level| level.to_string()).collect(),
            level: DEFAULT_LEVEL.to_string(),
            guest: self.guest.as_ref().map(|guest| guest.name()),
            consults_guest: self.consults_guest,
            has_match: self.library.gallery.is_some(),
        }
    }
}
