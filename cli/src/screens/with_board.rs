//! A screen from which one key leads to the analysis board, and back.

use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::analysis::{self, AnalysisScreen};
use super::canvas::Canvas;
use super::screen::{Screen, View};
use crate::analysis::board::AnalysisBoard;
use crate::failure::Failure;

pub(crate) trait LeadsToBoard: View {
    /// Whether the user has asked for the board since the last call.
    fn take_request(&mut self) -> bool;

    /// Stops thinking, and puts the position in view on `board`.
    fn hand_over(&mut self, board: &mut AnalysisBoard);

    fn is_flipped(&self) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) enum Action<Own> {
    Own(Own),
    Board(analysis::Action),
}

pub(crate) struct WithBoard<S> {
    pub(crate) screen: S,
    /// It is done whenever `screen` shows, and keeps the analysis for the next visit.
    pub(crate) analysis: AnalysisScreen,
}

impl<S: LeadsToBoard> WithBoard<S> {
    pub(crate) fn new(screen: S, board: AnalysisBoard) -> Self {
        Self { screen, analysis: AnalysisScreen::closed(board) }
    }

    fn follow_request(&mut self) {
        if self.screen.take_request() {
            self.screen.hand_over(&mut self.analysis.board);
            self.analysis.reopen(self.screen.is_flipped());
        }
    }
}

impl<S: LeadsToBoard> Screen for WithBoard<S> {
    type Action = Action<S::Action>;

    fn tick(&mut self, now: Instant) -> Result<(), Failure> {
        if self.analysis.is_done() { self.screen.tick(now) } else { self.analysis.tick(now) }
    }

    fn press(&mut self, key: KeyCode) {
        if self.analysis.is_done() {
            self.screen.press(key)
        } else {
            self.analysis.press(key)
        }
        self.follow_request();
    }

    fn act(&mut self, action: Self::Action) {
        match action {
            Action::Own(action) => self.screen.act(action),
            Action::Board(action) => self.analysis.act(action),
        }
        self.follow_request();
    }

    fn scroll(&mut self, is_down: bool) {
        match self.analysis.is_done() {
            true => self.screen.scroll(is_down),
            false => self.analysis.scroll(is_down),
        }
    }

    fn is_done(&self) -> bool {
        self.screen.is_done()
    }
}

impl<S: LeadsToBoard> View for WithBoard<S> {
    fn draw(&self, canvas: &mut Canvas<Self::Action>) {
        match self.analysis.is_done() {
            true => canvas.screen(&self.screen, Action::Own),
            false => canvas.screen(&self.analysis, Action::Board),
        }
    }
}
