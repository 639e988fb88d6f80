//! The review screen's state, and what each key and click does to it.

use std::time::Instant;

use leiserchess_engine::Limits;
use leiserchess_engine::board::Game;
use leiserchess_engine::board::pgn::Record;
use ratatui::crossterm::event::KeyCode;

use super::opinion::{Fault, Opinion};
use super::view;
use crate::commands::play::thinker::{Job, Thinker};
use crate::diagram::ply::Ply;
use crate::diagram::screen::{Canvas, Screen};
use crate::failure::Failure;

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// To the position after this many moves.
    GoTo(usize),
    Step(isize),
    /// To the next mistake or blunder, or with `false`, the previous.
    FindFault(bool),
    ToggleBest,
    /// On by this many games.
    SwitchGame(isize),
    Flip,
    ToggleRules,
    Quit,
}

/// A game, and the opinions of its moves so far.
pub(super) struct Study {
    /// Its place in the file, from 1.
    pub(super) number: usize,
    pub(super) record: Record,
    pub(super) opinions: Vec<Option<Opinion>>,
}

pub(super) struct App {
    /// Never empty.
    pub(super) studies: Vec<Study>,
    open: usize,
    /// The open game's turns.
    pub(super) plies: Vec<Ply>,
    /// The open game, up to the move that is shown.
    pub(super) game: Game,
    /// The engine's choice, while it is shown in place of the move.
    pub(super) alternative: Option<Ply>,
    pub(super) is_flipped: bool,
    pub(super) shows_rules: bool,
    /// The reply to the last input, until the next.
    pub(super) notice: Option<&'static str>,
    thinker: Thinker,
    limits: Limits,
    /// With the index of the open game's move that it judges.
    job: Option<(usize, Job<Opinion>)>,
    is_done: bool,
}

impl App {
    /// `records` come with their numbers, and there is at least one.
    pub(super) fn new(records: Vec<(usize, Record)>, thinker: Thinker, limits: Limits) -> Self {
        let study = |(number, record): (usize, Record)| Study {
            number,
            opinions: vec![None; record.game().moves().len()],
            record,
        };
        let studies: Vec<Study> = records.into_iter().map(study).collect();
        Self {
            plies: Ply::all(studies[0].record.game()),
            game: studies[0].record.game_before(0),
            studies,
            open: 0,
            alternative: None,
            is_flipped: false,
            shows_rules: false,
            notice: None,
            thinker,
            limits,
            job: None,
            is_done: false,
        }
    }

    pub(super) fn study(&self) -> &Study {
        &self.studies[self.open]
    }

    /// The index of the move that is shown; `None` at the start.
    pub(super) fn current(&self) -> Option<usize> {
        self.game.moves().len().checked_sub(1)
    }

    pub(super) fn opinion(&self) -> Option<&Opinion> {
        self.study().opinions[self.current()?].as_ref()
    }

    fn go_to(&mut self, plies: usize) {
        self.game = self.study().record.game_before(plies);
        self.alternative = None;
    }

    fn find_fault(&mut self, is_forward: bool) {
        let (opinions, current) = (&self.study().opinions, self.current());
        let is_grave = |&index: &usize| {
            opinions[index].as_ref().is_some_and(|opinion| opinion.fault >= Some(Fault::Mistake))
        };
        let mut faults = (0..opinions.len()).filter(is_grave);
        let found = match is_forward {
            true => faults.find(|&index| Some(index) > current),
            false => faults.rfind(|&index| Some(index) < current),
        };
        match found {
            Some(index) => self.go_to(index + 1),
            None => self.notice = Some("No further mistake has been found that way."),
        }
    }

    fn toggle_best(&mut self) {
        let best = self.current().zip(self.opinion()).and_then(|(index, opinion)| {
            Ply::preview(&self.study().record.game_before(index), opinion.line[0]).ok()
        });
        self.notice = best.is_none().then_some("First go to a move that has been judged.");
        self.alternative = best.filter(|_| self.alternative.is_none());
    }

    fn switch_game(&mut self, by: isize) {
        self.open = (self.open as isize + by).rem_euclid(self.studies.len() as isize) as usize;
        (self.plies, self.job) = (Ply::all(self.study().record.game()), None);
        self.go_to(0);
    }

    /// Starts on the first move without an opinion, from the one that is shown.
    fn judge_next(&mut self) {
        let (study, from) = (self.study(), self.current().unwrap_or(0));
        let mut order = (from..study.opinions.len()).chain(0..from);
        let Some(index) = order.find(|&index| study.opinions[index].is_none()) else { return };
        let (before, made, limits) =
            (study.record.game_before(index), self.plies[index].made, self.limits);
        let job = self.thinker.start(move |engine, control, tell| {
            Opinion::form(engine, control, &before, made, &limits).map(tell)
        });
        self.job = Some((index, job));
    }
}

impl Screen for App {
    type Action = Action;

    fn draw(&self, canvas: &mut Canvas<Action>) {
        view::draw(self, canvas);
    }

    fn tick(&mut self, _: Instant) -> Result<(), Failure> {
        if let Some((index, job)) = &self.job {
            let Some(opinion) = job.poll()? else { return Ok(()) };
            self.studies[self.open].opinions[*index] = Some(opinion);
            self.job = None;
        }
        self.judge_next();
        Ok(())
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
            KeyCode::Char('n' | 'N') => Action::FindFault(true),
            KeyCode::Char('p' | 'P') => Action::FindFault(false),
            KeyCode::Char('b' | 'B') => Action::ToggleBest,
            KeyCode::PageDown | KeyCode::Char('g') => Action::SwitchGame(1),
            KeyCode::PageUp | KeyCode::Char('G') => Action::SwitchGame(-1),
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
            Action::Step(by) => self.go_to(self.game.moves().len().saturating_add_signed(by)),
            Action::FindFault(is_forward) => self.find_fault(is_forward),
            Action::ToggleBest => self.toggle_best(),
            Action::SwitchGame(by) => self.switch_game(by),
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
