//! The play screen's state, and what each key and click does to it.

use std::time::{Duration, Instant};

use leiserchess_engine::board::{Direction, Move, Square};
use ratatui::crossterm::event::KeyCode;

use super::controls::{Action, Command, Question};
use super::entry::{Entry, Picked};
use super::opponent::{News, Thought};
use super::session::{Humans, Session};
use super::thinker::Job;
use super::view;
use crate::diagram::ply::{Ply, squares_named};
use crate::diagram::scene::{neighbour, opposite};
use crate::diagram::screen::{Canvas, Screen};
use crate::failure::Failure;

/// How long a shot stays on the screen. The engine waits, with its clock stopped.
const FLASH: Duration = Duration::from_millis(700);
const FLASH_WITH_VICTIM: Duration = Duration::from_millis(1500);

pub(super) struct App<'a> {
    pub(super) session: &'a mut Session,
    pub(super) entry: Entry,
    /// Shown once an arrow key has been used.
    pub(super) cursor: Option<Square>,
    pub(super) is_flipped: bool,
    pub(super) shows_rules: bool,
    pub(super) question: Option<Question>,
    /// The reply to the last input, until the next.
    pub(super) notice: Option<String>,
    pub(super) thought: Option<Thought>,
    /// The engine's own move or, on a person's turn, a hint.
    pub(super) job: Option<Job<News>>,
    pub(super) now: Instant,
    flash_ends: Instant,
    is_done: bool,
}

impl<'a> App<'a> {
    pub(super) fn new(session: &'a mut Session, now: Instant) -> Self {
        let mut app = Self {
            is_flipped: session.humans == Humans::Black,
            session,
            entry: Entry::default(),
            cursor: None,
            shows_rules: false,
            question: None,
            notice: None,
            thought: None,
            job: None,
            now,
            flash_ends: now,
            is_done: false,
        };
        app.follow_game();
        app
    }

    pub(super) fn is_flashing(&self) -> bool {
        self.now < self.flash_ends
    }

    /// Drops whatever belonged to the position before.
    fn follow_game(&mut self) {
        let position = self.session.game().position().filter(|_| self.session.awaits_human());
        self.entry.allow(&position.map(|now| now.legal_moves()).unwrap_or_default());
        self.question.take_if(|question| matches!(question, Question::ZapOwnKing(_)));
        (self.job, self.notice, self.flash_ends) = (None, None, self.now);
    }

    fn play(&mut self, made: Move) {
        let played = self.session.play(made, self.now);
        self.follow_game();
        let has_victim = self.session.plies().last().is_some_and(|ply| !ply.victims().is_empty());
        match played {
            Ok(()) => self.flash_ends += if has_victim { FLASH_WITH_VICTIM } else { FLASH },
            Err(why) => self.notice = Some(format!("{made} is illegal: {why}.")),
        }
    }

    fn confirm(&mut self, made: Move) {
        if Ply::preview(self.session.game(), made).is_ok_and(|ply| ply.zaps_own_king()) {
            self.question = Some(Question::ZapOwnKing(made));
        } else {
            self.entry.set("");
            self.play(made);
        }
    }

    fn submit(&mut self) {
        let text = self.entry.text();
        if let Some(made) = self.entry.whole() {
            self.confirm(made);
        } else if let Some(command) = Command::starting_with(text) {
            self.command(command);
        } else if let Some(square) = self.cursor {
            self.pick(&square.to_string());
        } else if !text.is_empty() && !self.entry.begins_move(text) {
            self.notice = Some(self.objection(text));
            // What was typed ahead is kept for the next turn.
            if self.session.awaits_human() || self.session.is_over() {
                self.entry.set("");
            }
        }
    }

    fn pick(&mut self, part: &str) {
        match self.entry.pick(part) {
            Picked::Accepted => {}
            Picked::Confirmed(made) => self.confirm(made),
            Picked::Refused => {
                self.notice = Some(self.objection(&format!("{}{part}", self.entry.stem())));
            }
        }
    }

    /// Why `text` begins no move that can be played now.
    pub(super) fn objection(&self, text: &str) -> String {
        let game = self.session.game();
        if self.session.is_over() {
            return "The game is over. You can undo, or start a new one.".to_owned();
        } else if !self.session.awaits_human() {
            return format!("It is the engine's turn, as {}.", self.session.mover());
        }
        if text.len() == 2 && squares_named(text).len() == 1 {
            // Whatever keeps a piece from turning keeps it from moving at all.
            let refusal = format!("{text}R").parse().ok().and_then(|m| Ply::preview(game, m).err());
            return refusal.map_or_else(String::new, |why| format!("Not {text}: {why}."));
        }
        super::read_move(game, text).err().unwrap_or_default()
    }

    fn move_cursor(&mut self, on_screen: Direction) {
        let direction = if self.is_flipped { opposite(on_screen) } else { on_screen };
        self.entry.back_to_stem();
        let chosen = squares_named(self.entry.stem()).pop();
        let king = self.session.game().board().king(self.session.mover());
        let from = self.cursor.or(chosen);
        self.cursor = from.map(|from| neighbour(from, direction).unwrap_or(from)).or(king);
    }

    fn command(&mut self, command: Command) {
        if Command::starting_with(self.entry.text()).is_some() {
            self.entry.set("");
        }
        let session = &mut *self.session;
        let is_at_stake = !session.is_over() && !session.plies().is_empty();
        match command {
            Command::Flip => self.is_flipped = !self.is_flipped,
            Command::Rules => self.shows_rules = true,
            Command::Undo => {
                let news = session.undo(self.now);
                self.start_afresh();
                self.notice = Some(news);
            }
            Command::Hint if session.awaits_human() => {
                self.job = Some(session.opponent.hint(session.game()));
            }
            Command::Resign if session.resigner().is_some() => {
                self.question = Some(Question::Resign)
            }
            Command::Hint | Command::Resign => self.notice = Some(self.objection("")),
            Command::New if is_at_stake => self.question = Some(Question::New),
            Command::Quit
                if is_at_stake && session.file.is_none() && session.resigner().is_some() =>
            {
                self.question = Some(Question::Quit);
            }
            Command::New => self.agree(Question::New),
            Command::Quit => self.agree(Question::Quit),
        }
    }

    fn agree(&mut self, question: Question) {
        match question {
            Question::Quit => self.is_done = true,
            Question::Resign => self.session.resign(self.now),
            Question::New => self.session.restart(),
            Question::ZapOwnKing(made) => self.play(made),
        }
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.follow_game();
        self.entry.set("");
        self.thought = None;
    }

    fn type_key(&mut self, key: char) {
        match key {
            '?' => self.command(Command::Rules),
            'q' | 'Q' if self.entry.text().is_empty() => self.command(Command::Quit),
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

    fn hear_engine(&mut self) -> Result<(), Failure> {
        while let Some(news) = self.job.as_ref().map(Job::poll).transpose()?.flatten() {
            match news {
                News::Progress(thought) => self.thought = Some(thought),
                News::Chosen(made) if self.session.awaits_human() => {
                    self.job = None;
                    self.entry.set(&made.to_string());
                    self.notice = Some("Hint:".to_owned());
                }
                News::Chosen(made) => self.play(made),
            }
        }
        Ok(())
    }
}

impl Screen for App<'_> {
    type Action = Action;

    fn draw(&self, canvas: &mut Canvas<Action>) {
        view::draw(self, canvas);
    }

    fn tick(&mut self, now: Instant) -> Result<(), Failure> {
        self.now = now;
        self.hear_engine()?;
        if self.session.is_over() || (self.is_flashing() && !self.session.awaits_human()) {
            return Ok(());
        }
        self.session.run_clock(now);
        if self.session.is_over() {
            self.start_afresh();
        } else if !self.session.awaits_human() && self.job.is_none() {
            (self.job, self.thought) = (Some(self.session.ask_engine(now)?), None);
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
            KeyCode::F(1) => self.command(Command::Rules),
            KeyCode::Char(key) => self.type_key(key),
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match (action, self.question.take()) {
            (Action::Answer(true), Some(question)) => self.agree(question),
            (Action::Answer(_) | Action::Cancel, _) => self.entry.set(""),
            (Action::CloseRules, _) => self.shows_rules = false,
            (Action::Command(command), _) => self.command(command),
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
