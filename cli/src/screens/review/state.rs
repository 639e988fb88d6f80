//! The review screen's state, and what each key and click does to it.

use std::mem::take;
use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use crate::analysis::board::AnalysisBoard;
use crate::analysis::session::AnalysisSession;
use crate::failure::Failure;
use crate::game::ply::Ply;
use crate::screens::screen::Screen;
use crate::screens::with_board::LeadsToBoard;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Go to the position after this many moves.
    GoTo(usize),
    Step(isize),
    /// Go to the next mistake or blunder, or with `false`, the previous.
    FindMistake(bool),
    ToggleBest,
    /// Open the game that is this many places on.
    SwitchGame(isize),
    Analyse,
    Flip,
    ToggleRules,
    Quit,
}

pub(crate) struct ReviewScreen {
    pub(super) session: AnalysisSession,
    /// The engine's best move, while the board shows it in place of the played one.
    pub(super) alternative: Option<Ply>,
    pub(super) is_flipped: bool,
    pub(super) shows_rules: bool,
    /// A message about the last input. The next input clears it.
    pub(super) notice: Option<&'static str>,
    wants_board: bool,
    is_done: bool,
}

impl ReviewScreen {
    pub(crate) fn new(session: AnalysisSession) -> Self {
        let (alternative, notice) =
            (None, Some("Tab opens the position in view on the analysis board."));
        Self {
            is_flipped: session.is_blacks_game(),
            session,
            alternative,
            shows_rules: false,
            notice,
            wants_board: false,
            is_done: false,
        }
    }

    fn go_to(&mut self, plies: usize) {
        self.session.go_to(plies);
        self.alternative = None;
    }

    fn toggle_best(&mut self) {
        let best = self.session.best_ply();
        self.notice = best.is_none().then_some("First go to a move that has been judged.");
        self.alternative = best.filter(|_| self.alternative.is_none());
    }
}

impl Screen for ReviewScreen {
    type Action = Action;

    fn tick(&mut self, _: Instant) -> Result<(), Failure> {
        self.session.poll()
    }

    fn press(&mut self, key: KeyCode) {
        self.act(match key {
            _ if self.shows_rules => Action::ToggleRules,
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => Action::Step(1),
            KeyCode::Left | KeyCode::Backspace => Action::Step(-1),
            KeyCode::Down => Action::Step(2),
            KeyCode::Up => Action::Step(-2),
            KeyCode::Home => Action::GoTo(0),
            KeyCode::End => Action::GoTo(usize::MAX),
            KeyCode::Char('n' | 'N') => Action::FindMistake(true),
            KeyCode::Char('p' | 'P') => Action::FindMistake(false),
            KeyCode::Char('b' | 'B') => Action::ToggleBest,
            KeyCode::PageDown | KeyCode::Char('g') => Action::SwitchGame(1),
            KeyCode::PageUp | KeyCode::Char('G') => Action::SwitchGame(-1),
            KeyCode::Tab | KeyCode::Char('a' | 'A') => Action::Analyse,
            KeyCode::Char('f' | 'F') => Action::Flip,
            KeyCode::Char('?') | KeyCode::F(1) => Action::ToggleRules,
            KeyCode::Char('q' | 'Q') => Action::Quit,
            _ => Action::Step(0),
        });
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match action {
            Action::GoTo(plies) => self.go_to(plies),
            Action::Step(by) => {
                self.go_to(self.session.game.moves().len().saturating_add_signed(by))
            }
            Action::FindMistake(is_forward) => match self.session.find_mistake(is_forward) {
                Some(index) => self.go_to(index + 1),
                None => self.notice = Some("No further mistake has been found that way."),
            },
            Action::ToggleBest => self.toggle_best(),
            Action::SwitchGame(by) => {
                self.session.switch_game(by);
                (self.alternative, self.is_flipped) = (None, self.session.is_blacks_game());
            }
            Action::Analyse => self.wants_board = true,
            Action::Flip => self.is_flipped = !self.is_flipped,
            Action::ToggleRules => self.shows_rules = !self.shows_rules,
            Action::Quit => self.is_done = true,
        }
    }

    fn scroll(&mut self, is_down: bool) {
        self.act(Action::Step(if is_down { 1 } else { -1 }));
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl LeadsToBoard for ReviewScreen {
    fn take_request(&mut self) -> bool {
        take(&mut self.wants_board)
    }

    fn hand_over(&mut self, board: &mut AnalysisBoard) {
        let plies = self.session.game.moves().len();
        board.show(self.session.open_game().number, plies);
        // Opening the same game again drops the running search.
        self.session.switch_game(0);
        self.go_to(plies);
    }

    fn is_flipped(&self) -> bool {
        self.is_flipped
    }
}
