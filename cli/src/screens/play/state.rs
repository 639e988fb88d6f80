//! The play screen's state, and what each key and click does to it.

use std::mem::take;
use std::time::{Duration, Instant};

use leiserchess_engine::board::Move;
use ratatui::crossterm::event::KeyCode;

use super::controls::{Action, MenuItem, Question};
use crate::analysis::board::AnalysisBoard;
use crate::failure::Failure;
use crate::game::opponent::{MoveSearch, SearchEvent, SearchInfo};
use crate::game::ply::Ply;
use crate::game::session::{GameSession, Humans};
use crate::screens::move_input::{self, Entered, MoveInput, step_of};
use crate::screens::screen::Screen;
use crate::screens::with_board::LeadsToBoard;

/// How long a shot stays on the screen. The engine waits, with its clock stopped.
const FLASH: Duration = Duration::from_millis(700);
const FLASH_WITH_VICTIM: Duration = Duration::from_millis(1500);

pub(crate) struct PlayScreen {
    pub(crate) session: GameSession,
    pub(super) input: MoveInput,
    pub(super) shows_rules: bool,
    pub(super) question: Option<Question>,
    /// A message about the last input. The next input clears it.
    pub(super) notice: Option<String>,
    pub(super) info: Option<SearchInfo>,
    /// The running search: for the engine's move or, on a person's turn, for a hint.
    pub(super) search: Option<MoveSearch>,
    pub(super) now: Instant,
    flash_ends: Instant,
    /// Whether the game came from the analysis board, which keeps its moves.
    is_from_board: bool,
    wants_board: bool,
    is_done: bool,
}

impl PlayScreen {
    pub(crate) fn new(session: GameSession, now: Instant) -> Self {
        let mut screen = Self {
            input: MoveInput { is_flipped: session.humans == Humans::Black, ..Default::default() },
            session,
            shows_rules: false,
            question: None,
            notice: None,
            info: None,
            search: None,
            now,
            flash_ends: now,
            is_from_board: false,
            wants_board: false,
            is_done: false,
        };
        screen.position_changed();
        screen
    }

    pub(in crate::screens) fn from_board(session: GameSession) -> Self {
        let notice = Some("Tab takes this game back to the analysis board.".to_owned());
        Self { notice, is_from_board: true, ..Self::new(session, Instant::now()) }
    }

    /// Shows warnings until the next input, as the screen hides standard error.
    pub(crate) fn warn(&mut self, warnings: &[String]) {
        self.notice = (!warnings.is_empty()).then(|| format!("Warning: {}.", warnings.join("; ")));
    }

    pub(super) fn is_flashing(&self) -> bool {
        self.now < self.flash_ends
    }

    /// Resets what depends on the position, after that has changed.
    fn position_changed(&mut self) {
        let position = self.session.game().position().filter(|_| self.session.awaits_human());
        self.input.entry.allow(&position.map(|now| now.legal_moves()).unwrap_or_default());
        self.question.take_if(|question| matches!(question, Question::ZapOwnKing(_)));
        (self.search, self.notice, self.flash_ends) = (None, None, self.now);
    }

    fn play(&mut self, mv: Move) {
        let played = self.session.play(mv, self.now);
        self.position_changed();
        let has_victim = self.session.plies().last().is_some_and(|ply| !ply.victims().is_empty());
        match played {
            Ok(()) => self.flash_ends += if has_victim { FLASH_WITH_VICTIM } else { FLASH },
            Err(why) => self.notice = Some(format!("{mv} is illegal: {why}.")),
        }
    }

    fn confirm(&mut self, mv: Move) {
        if Ply::preview(self.session.game(), mv).is_ok_and(|ply| ply.zaps_own_king()) {
            self.question = Some(Question::ZapOwnKing(mv));
        } else {
            self.input.entry.set("");
            self.play(mv);
        }
    }

    /// Follows up a key or a click that went to the move. Choosing a piece ends any looking back.
    fn enter(&mut self, entered: Option<Entered>) {
        if entered.is_some() || !self.input.entry.stem().is_empty() {
            self.session.look(isize::MAX);
        }
        match entered {
            None => {}
            Some(Entered::Move(mv)) => self.confirm(mv),
            // A move that is entered out of turn is dropped: its player hasn't seen the reply.
            Some(Entered::Unknown(text))
                if !self.session.awaits_human() && !self.session.is_over() =>
            {
                self.notice = Some(format!("{} {text} was not played.", self.why_not(&text)));
            }
            Some(Entered::Unknown(text) | Entered::Refused(text)) => {
                self.notice = Some(self.why_not(&text));
            }
        }
    }

    /// A sentence on why no move that starts with `text` can be played now.
    fn why_not(&self, text: &str) -> String {
        if self.session.is_over() {
            "The game is over. You can undo, or start a new one.".to_owned()
        } else if !self.session.awaits_human() {
            format!("It is the engine's turn, as {}.", self.session.mover())
        } else {
            move_input::why_not(self.session.game(), text)
        }
    }

    fn choose(&mut self, item: MenuItem) {
        if MenuItem::starting_with(self.input.entry.text()).is_some() {
            self.input.entry.set("");
        }
        let session = &mut self.session;
        let is_under_way = !session.is_over() && !session.plies().is_empty();
        match item {
            MenuItem::Flip => self.input.is_flipped = !self.input.is_flipped,
            MenuItem::Rules => self.shows_rules = true,
            MenuItem::Fen => {
                self.notice = Some(format!("FEN {}", session.game_in_view().fen_with_ko()))
            }
            MenuItem::Eval => self.notice = Some(session.toggle_opinion()),
            MenuItem::Analyse => self.wants_board = true,
            MenuItem::Undo | MenuItem::Redo => {
                let change =
                    if item == MenuItem::Undo { GameSession::undo } else { GameSession::redo };
                let message = change(session, self.now);
                self.reset();
                self.notice = Some(message);
            }
            MenuItem::Hint if session.awaits_human() => {
                self.search = Some(session.opponent.hint(session.game()));
            }
            MenuItem::Resign if session.resigner().is_some() => {
                self.question = Some(Question::Resign)
            }
            MenuItem::Hint | MenuItem::Resign => self.notice = Some(self.why_not("")),
            MenuItem::New if is_under_way => self.question = Some(Question::New),
            MenuItem::Quit if self.is_from_board => self.accept(Question::Quit),
            MenuItem::Quit
                if is_under_way && session.file.is_none() && session.resigner().is_some() =>
            {
                self.question = Some(Question::Quit);
            }
            MenuItem::New => self.accept(Question::New),
            MenuItem::Quit => self.accept(Question::Quit),
        }
    }

    fn accept(&mut self, question: Question) {
        match question {
            Question::Quit => self.is_done = true,
            Question::Resign => self.session.resign(self.now),
            Question::New => self.session.restart(),
            Question::ZapOwnKing(mv) => self.play(mv),
        }
        self.reset();
    }

    fn reset(&mut self) {
        self.position_changed();
        self.input.entry.set("");
        self.info = None;
    }

    fn press_in_game(&mut self, key: KeyCode) {
        let text = self.input.entry.text();
        match (key, MenuItem::starting_with(text), step_of(key)) {
            (.., Some(by)) => self.act(Action::Look(by)),
            (KeyCode::Enter, Some((_, item)), _) => self.choose(item),
            (KeyCode::Tab, ..) => self.choose(MenuItem::Analyse),
            (KeyCode::Char('?') | KeyCode::F(1), ..) => self.choose(MenuItem::Rules),
            (KeyCode::Char('q' | 'Q'), ..) if text.is_empty() => self.choose(MenuItem::Quit),
            _ => {
                if !matches!(key, KeyCode::Char(_) | KeyCode::Backspace) {
                    self.session.look(isize::MAX);
                }
                let entered = self.input.press(key, self.session.game());
                self.enter(entered);
            }
        }
    }

    fn poll_engine(&mut self) -> Result<(), Failure> {
        while let Some(event) = self.search.as_ref().map(MoveSearch::poll).transpose()?.flatten() {
            match event {
                SearchEvent::Info(info) => self.info = Some(info),
                SearchEvent::BestMove(mv) if self.session.awaits_human() => {
                    self.search = None;
                    self.session.look(isize::MAX);
                    self.input.entry.set(&mv.to_string());
                    self.notice = Some("Hint:".to_owned());
                }
                SearchEvent::BestMove(mv) => self.play(mv),
            }
        }
        Ok(())
    }
}

impl Screen for PlayScreen {
    type Action = Action;

    fn tick(&mut self, now: Instant) -> Result<(), Failure> {
        self.now = now;
        self.poll_engine()?;
        if self.session.is_over() || (self.is_flashing() && !self.session.awaits_human()) {
            return Ok(());
        }
        self.session.run_clock(now);
        if self.session.is_over() {
            self.reset();
        } else if !self.session.awaits_human() && self.search.is_none() {
            (self.search, self.info) = (Some(self.session.ask_engine(now)?), None);
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) {
        self.notice = None;
        match key {
            _ if self.shows_rules => self.act(Action::CloseRules),
            _ if self.question.is_some() => {
                let answer = self.question.and_then(|question| question.answer_of(key));
                answer.into_iter().for_each(|is_yes| self.act(Action::Answer(is_yes)));
            }
            _ => self.press_in_game(key),
        }
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match (action, self.question.take()) {
            (Action::Answer(true), Some(question)) => self.accept(question),
            (Action::Answer(_), _) => self.input.entry.set(""),
            (Action::CloseRules, _) => self.shows_rules = false,
            (Action::Menu(item), _) => self.choose(item),
            (Action::Look(by), _) => {
                self.act(Action::LookAt(
                    self.session.plies_in_view().len().saturating_add_signed(by),
                ));
            }
            (Action::LookAt(plies), _) => {
                self.input.entry.set("");
                self.session.look_at(plies);
            }
            // The square that was clicked is one of an earlier position.
            (Action::Pick(_), _) if self.session.is_looking_back() => {
                self.act(Action::Look(isize::MAX))
            }
            (Action::Pick(pick), _) => {
                let entered = self.input.click(pick);
                self.enter(entered);
            }
        }
    }

    fn scroll(&mut self, is_down: bool) {
        if self.question.is_none() {
            self.act(Action::Look(if is_down { 1 } else { -1 }));
        }
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl LeadsToBoard for PlayScreen {
    fn take_request(&mut self) -> bool {
        take(&mut self.wants_board)
    }

    /// The game waits, with its clocks stopped. The next tick starts them and the engine again.
    fn hand_over(&mut self, board: &mut AnalysisBoard) {
        self.search = None;
        self.session.clocks.stop(self.now);
        board.show_game_in_play(self.session.record(), self.session.plies_in_view().len());
    }

    fn is_flipped(&self) -> bool {
        self.input.is_flipped
    }
}
