//! The play screen's state, and what each key and click does to it.

use std::time::{Duration, Instant};

use leiserchess_engine::board::{Direction, Move, Square};
use ratatui::crossterm::event::KeyCode;

use super::controls::{Action, MenuItem, Question};
use crate::failure::Failure;
use crate::game::move_entry::{MoveEntry, Picked};
use crate::game::opponent::{MoveSearch, SearchEvent, SearchInfo};
use crate::game::ply::Ply;
use crate::game::position::{neighbour, opposite, squares_named};
use crate::game::session::{GameSession, Humans};
use crate::screens::screen::Screen;

/// How long a shot stays on the screen. The engine waits, with its clock stopped.
const FLASH: Duration = Duration::from_millis(700);
const FLASH_WITH_VICTIM: Duration = Duration::from_millis(1500);

pub(crate) struct PlayScreen {
    pub(crate) session: GameSession,
    pub(super) entry: MoveEntry,
    /// The keyboard cursor, which appears once an arrow key is pressed.
    pub(super) cursor: Option<Square>,
    pub(super) is_flipped: bool,
    pub(super) shows_rules: bool,
    pub(super) question: Option<Question>,
    /// A message about the last input. The next input clears it.
    pub(super) notice: Option<String>,
    pub(super) info: Option<SearchInfo>,
    /// The running search: for the engine's move or, on a person's turn, for a hint.
    pub(super) search: Option<MoveSearch>,
    pub(super) now: Instant,
    flash_ends: Instant,
    is_done: bool,
}

impl PlayScreen {
    pub(crate) fn new(session: GameSession, now: Instant) -> Self {
        let mut screen = Self {
            is_flipped: session.humans == Humans::Black,
            session,
            entry: MoveEntry::default(),
            cursor: None,
            shows_rules: false,
            question: None,
            notice: None,
            info: None,
            search: None,
            now,
            flash_ends: now,
            is_done: false,
        };
        screen.position_changed();
        screen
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
        self.entry.allow(&position.map(|now| now.legal_moves()).unwrap_or_default());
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
            self.entry.set("");
            self.play(mv);
        }
    }

    fn submit(&mut self) {
        let text = self.entry.text();
        if let Some(mv) = self.entry.whole() {
            self.confirm(mv);
        } else if let Some((_, item)) = MenuItem::starting_with(text) {
            self.choose(item);
        } else if let Some(square) = self.cursor {
            self.pick(&square.to_string());
        } else if !text.is_empty() && !self.entry.begins_move(text) {
            // A move that is entered out of turn is dropped: its player hasn't seen the reply.
            let is_early = !self.session.awaits_human() && !self.session.is_over();
            let dropped = if is_early { format!(" {text} was not played.") } else { String::new() };
            self.notice = Some(self.why_not(text) + &dropped);
            self.entry.set("");
        }
    }

    fn pick(&mut self, part: &str) {
        match self.entry.pick(part) {
            Picked::Accepted => {}
            Picked::Confirmed(mv) => self.confirm(mv),
            Picked::Refused => {
                self.notice = Some(self.why_not(&format!("{}{part}", self.entry.stem())));
            }
        }
    }

    /// A sentence on why no move that starts with `text` can be played now.
    pub(super) fn why_not(&self, text: &str) -> String {
        let game = self.session.game();
        if self.session.is_over() {
            return "The game is over. You can undo, or start a new one.".to_owned();
        } else if !self.session.awaits_human() {
            return format!("It is the engine's turn, as {}.", self.session.mover());
        }
        if text.len() == 2 && squares_named(text).len() == 1 {
            // Try a rotation: if that is illegal, the piece can't move at all, for the same reason.
            let refusal = format!("{text}R").parse().ok().and_then(|m| Ply::preview(game, m).err());
            return refusal.map_or_else(String::new, |why| format!("Not {text}: {why}."));
        }
        Ply::parse(game, text).err().unwrap_or_default()
    }

    fn move_cursor(&mut self, on_screen: Direction) {
        let direction = if self.is_flipped { opposite(on_screen) } else { on_screen };
        self.entry.back_to_stem();
        let chosen = squares_named(self.entry.stem()).pop();
        let king = self.session.game().board().king(self.session.mover());
        let from = self.cursor.or(chosen);
        self.cursor = from.map(|from| neighbour(from, direction).unwrap_or(from)).or(king);
    }

    fn choose(&mut self, item: MenuItem) {
        if MenuItem::starting_with(self.entry.text()).is_some() {
            self.entry.set("");
        }
        let session = &mut self.session;
        let is_under_way = !session.is_over() && !session.plies().is_empty();
        match item {
            MenuItem::Flip => self.is_flipped = !self.is_flipped,
            MenuItem::Rules => self.shows_rules = true,
            MenuItem::Undo => {
                let message = session.undo(self.now);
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
        self.entry.set("");
        self.info = None;
    }

    fn type_key(&mut self, key: char) {
        match key {
            '?' => self.choose(MenuItem::Rules),
            'q' | 'Q' if self.entry.text().is_empty() => self.choose(MenuItem::Quit),
            ' ' if self.cursor.is_some() => self.submit(),
            'l' | 'u' | 'r' | 'L' | 'U' | 'R'
                if self.entry.offers(&key.to_lowercase().to_string()) =>
            {
                self.entry.back_to_stem();
                self.entry.push(key);
            }
            _ => {
                self.cursor = None;
                self.entry.push(key);
            }
        }
    }

    fn poll_engine(&mut self) -> Result<(), Failure> {
        while let Some(event) = self.search.as_ref().map(MoveSearch::poll).transpose()?.flatten() {
            match event {
                SearchEvent::Info(info) => self.info = Some(info),
                SearchEvent::BestMove(mv) if self.session.awaits_human() => {
                    self.search = None;
                    self.entry.set(&mv.to_string());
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
            KeyCode::Up => self.move_cursor(Direction::North),
            KeyCode::Right => self.move_cursor(Direction::East),
            KeyCode::Down => self.move_cursor(Direction::South),
            KeyCode::Left => self.move_cursor(Direction::West),
            KeyCode::Enter => self.submit(),
            KeyCode::Esc => self.act(Action::Cancel),
            KeyCode::Backspace | KeyCode::Delete => self.entry.pop(),
            KeyCode::F(1) => self.choose(MenuItem::Rules),
            KeyCode::Char(key) => self.type_key(key),
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match (action, self.question.take()) {
            (Action::Answer(true), Some(question)) => self.accept(question),
            (Action::Answer(_) | Action::Cancel, _) => self.entry.set(""),
            (Action::CloseRules, _) => self.shows_rules = false,
            (Action::Menu(item), _) => self.choose(item),
            (Action::Confirm, _) => self.submit(),
            (Action::Turn(letter), _) => self.pick(letter),
            (Action::Stay, _) => self.entry.set(&self.entry.stem().repeat(2)),
            (Action::Square(square), _) => {
                self.cursor = None;
                self.pick(&square.to_string());
            }
        }
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
