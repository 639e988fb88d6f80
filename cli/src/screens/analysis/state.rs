//! The analysis screen's state, and what each key and click does to it.

use std::mem::take;
use std::time::Instant;

use ratatui::crossterm::event::KeyCode;

use super::controls::{Action, MenuItem};
use super::editor::EditorScreen;
use crate::analysis::board::{AnalysisBoard, Command, Reply};
use crate::failure::Failure;
use crate::screens::move_input::{Entered, MoveInput, step_of, why_not};
use crate::screens::play::PlayScreen;
use crate::screens::screen::Screen;
use crate::screens::text_field::TextField;
use crate::screens::with_board::LeadsToBoard;

/// What has the keys.
#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Board,
    /// The argument of this item is being typed.
    Asking(MenuItem, TextField),
    /// Whether to save is being asked.
    Quitting,
    Help,
    Lines,
    Rules,
    Editor(Box<EditorScreen>),
    Game(Box<PlayScreen>),
    Done,
}

pub(crate) struct AnalysisScreen {
    pub(crate) board: AnalysisBoard,
    pub(super) mode: Mode,
    pub(super) input: MoveInput,
    /// The keys of the entry as they were typed, in case they turn out to be a FEN.
    typed: String,
    /// The reply to the last input. The next input clears it.
    pub(super) notice: Reply,
    pub(super) is_thinking: bool,
    /// Whether leaving goes back to another screen.
    pub(super) is_visit: bool,
}

impl AnalysisScreen {
    pub(crate) fn new(board: AnalysisBoard) -> Self {
        let (mode, input, typed) = Default::default();
        let notice = Ok(String::new());
        let mut screen =
            Self { board, mode, input, typed, notice, is_thinking: true, is_visit: false };
        screen.changed(Ok(String::new()));
        screen
    }

    /// A screen that another one will [`reopen`](Self::reopen).
    pub(in crate::screens) fn closed(board: AnalysisBoard) -> Self {
        Self { mode: Mode::Done, is_visit: true, ..Self::new(board) }
    }

    pub(in crate::screens) fn reopen(&mut self, is_flipped: bool) {
        (self.mode, self.input.is_flipped) = (Mode::Board, is_flipped);
        self.changed(Ok("This is the analysis board. Tab goes back.".to_owned()));
    }

    /// Shows warnings until the next input, as the screen hides standard error.
    pub(crate) fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.notice = Err(format!("Warning: {}.", warnings.join("; ")));
        }
    }

    /// Ends any game from here, so that its moves are kept, and gives the board.
    pub(crate) fn into_board(mut self) -> AnalysisBoard {
        if let Mode::Game(game) = &self.mode {
            let _ = self.board.add_played(&game.session);
        }
        self.board
    }

    /// Shows `reply`, and starts the entry afresh for the position in view.
    fn changed(&mut self, reply: Reply) {
        let legal = self.board.game().position().map(|now| now.legal_moves());
        self.input.entry.allow(&legal.unwrap_or_default());
        self.input.entry.set("");
        self.notice = reply;
    }

    fn change(&mut self, change: impl FnOnce(&mut AnalysisBoard) -> Reply) {
        let reply = change(&mut self.board);
        self.changed(reply);
    }

    fn step(&mut self, by: isize) {
        let command = match by {
            isize::MIN => Command::Start,
            isize::MAX => Command::End,
            -1 => Command::Back,
            _ => Command::Next,
        };
        self.run(MenuItem::Board(command), "");
    }

    fn enter(&mut self, entered: Option<Entered>) {
        match entered {
            None => {}
            Some(Entered::Move(mv)) => self.change(|board| board.play(mv)),
            Some(Entered::Refused(text) | Entered::Unknown(text)) => {
                self.notice = Err(why_not(self.board.game(), &text));
            }
        }
    }

    /// Runs `item`, or first asks for the argument that it needs.
    fn choose(&mut self, item: MenuItem) {
        match item {
            MenuItem::Board(Command::Comment | Command::Fen) | MenuItem::Play => self.ask(item),
            MenuItem::Board(Command::Save) if self.board.file().is_none() => self.ask(item),
            _ => self.run(item, ""),
        }
    }

    fn ask(&mut self, item: MenuItem) {
        let is_comment = item == MenuItem::Board(Command::Comment);
        let text = if is_comment { self.board.tree().comment() } else { String::new() };
        self.input.entry.set("");
        self.mode = Mode::Asking(item, TextField(text));
    }

    fn run(&mut self, item: MenuItem, argument: &str) {
        self.input.entry.set("");
        match item {
            MenuItem::Board(command) => self.change(|board| board.execute(command, argument)),
            MenuItem::Hint => match self.board.best_move(1) {
                Ok(mv) => self.input.entry.set(&mv.to_string()),
                Err(why) => self.notice = Err(why),
            },
            MenuItem::Edit => {
                self.board.engine.stop();
                let editor = EditorScreen::new(self.board.game(), self.input.is_flipped);
                self.mode = Mode::Editor(Box::new(editor));
            }
            MenuItem::Play => match self.board.play_from_here(argument.trim()) {
                Ok(session) => self.mode = Mode::Game(Box::new(PlayScreen::from_board(session))),
                Err(why) => self.notice = Err(why),
            },
            MenuItem::Engine => {
                self.board.engine.stop();
                self.is_thinking = !self.is_thinking;
            }
            MenuItem::Flip => self.input.is_flipped = !self.input.is_flipped,
            MenuItem::Lines => self.mode = Mode::Lines,
            MenuItem::Rules => self.mode = Mode::Rules,
            MenuItem::Help => self.mode = Mode::Help,
            MenuItem::Quit => {
                let can_save = self.board.file().is_some() && self.board.unsaved().next().is_some();
                if can_save && !self.is_visit {
                    self.mode = Mode::Quitting;
                } else {
                    self.board.engine.stop();
                    self.mode = Mode::Done;
                }
            }
        }
    }

    fn press_on_board(&mut self, key: KeyCode) {
        let text = self.input.entry.text();
        let (is_empty, named) = (text.is_empty(), MenuItem::starting_with(text));
        if is_empty {
            self.typed.clear();
        }
        if let KeyCode::Char(key) = key {
            self.typed.push(key);
        }
        match (key, named, step_of(key)) {
            (.., Some(by)) => self.step(by),
            (KeyCode::Enter, Some((_, item)), _) => self.choose(item),
            (KeyCode::Char(' '), Some((_, item)), _) if item.takes_argument() => self.ask(item),
            (KeyCode::Char(' '), ..) if is_empty && self.input.cursor.is_none() => {
                self.act(Action::Best(1));
            }
            (KeyCode::Char('/'), ..) if !is_empty => {
                self.input.entry.set("");
                let so_far = TextField(take(&mut self.typed));
                self.mode = Mode::Asking(MenuItem::Board(Command::Fen), so_far);
            }
            (KeyCode::Char('['), ..) => self.change(|board| board.update(|t| t.switch_line(-1))),
            (KeyCode::Char(']'), ..) => self.choose(MenuItem::Board(Command::Other)),
            (KeyCode::Char('?') | KeyCode::F(1), ..) => self.choose(MenuItem::Help),
            (KeyCode::Char('q' | 'Q'), ..) if is_empty => self.choose(MenuItem::Quit),
            (KeyCode::Tab, ..) if self.is_visit => self.choose(MenuItem::Quit),
            _ => {
                let entered = self.input.press(key, self.board.game());
                self.enter(entered);
            }
        }
    }

    /// Comes back from the editor or from a game, once that has ended.
    fn come_back(&mut self) {
        let reply = match &mut self.mode {
            Mode::Editor(editor) if editor.is_done() => {
                editor.accepted().map_or(Ok(String::new()), |start| self.board.set_up(start))
            }
            Mode::Game(game) => match game.take_request() || game.is_done() {
                true => self.board.add_played(&game.session),
                false => return,
            },
            _ => return,
        };
        self.mode = Mode::Board;
        self.changed(reply);
    }
}

impl Screen for AnalysisScreen {
    type Action = Action;

    fn tick(&mut self, now: Instant) -> Result<(), Failure> {
        match &mut self.mode {
            Mode::Game(game) => game.tick(now),
            Mode::Editor(_) | Mode::Done => Ok(()),
            _ if self.is_thinking => self.board.poll_engine(),
            _ => Ok(()),
        }
    }

    fn press(&mut self, key: KeyCode) {
        self.notice = Ok(String::new());
        match (&mut self.mode, key) {
            (Mode::Board, _) => self.press_on_board(key),
            (Mode::Editor(editor), _) => editor.press(key),
            (Mode::Game(game), _) => game.press(key),
            (Mode::Help | Mode::Lines | Mode::Rules, _) | (_, KeyCode::Esc) => {
                self.act(Action::Close);
            }
            (Mode::Asking(..), KeyCode::Enter) => self.act(Action::Answer(true)),
            (Mode::Asking(_, field), _) => field.press(key),
            (Mode::Quitting, KeyCode::Char('y' | 'Y')) => self.act(Action::Answer(true)),
            (Mode::Quitting, KeyCode::Char('n' | 'N')) => self.act(Action::Answer(false)),
            (Mode::Quitting | Mode::Done, _) => {}
        }
        self.come_back();
    }

    fn act(&mut self, action: Action) {
        self.notice = Ok(String::new());
        match (action, take(&mut self.mode)) {
            (Action::Editor(action), Mode::Editor(mut editor)) => {
                editor.act(action);
                self.mode = Mode::Editor(editor);
            }
            (Action::Game(action), Mode::Game(mut game)) => {
                game.act(action);
                self.mode = Mode::Game(game);
            }
            (Action::Answer(true), Mode::Asking(item, field)) => {
                self.run(item, &field.0);
                if self.notice.is_err() {
                    self.mode = Mode::Asking(item, field);
                }
            }
            (Action::Answer(saves), Mode::Quitting) => {
                match saves {
                    true => self.run(MenuItem::Board(Command::Save), ""),
                    false => self.board.abandon_changes(),
                }
                self.mode = if self.notice.is_ok() { Mode::Done } else { Mode::Board };
            }
            (Action::Close, _) => {}
            // A stray click must not drop a text that is being typed.
            (_, asking @ Mode::Asking(..)) => self.mode = asking,
            (Action::Pick(pick), _) => {
                let entered = self.input.click(pick);
                self.enter(entered);
            }
            (Action::Menu(item), _) => self.choose(item),
            (Action::GoTo(id), _) => self.change(|board| board.update(|tree| tree.go_to(id))),
            (Action::Best(rank), _) => self.change(|board| board.play(board.best_move(rank)?)),
            (Action::Answer(_) | Action::Editor(_) | Action::Game(_), _) => {}
        }
        self.come_back();
    }

    fn scroll(&mut self, is_down: bool) {
        match &mut self.mode {
            Mode::Board => self.step(if is_down { 1 } else { -1 }),
            Mode::Game(game) => game.scroll(is_down),
            _ => {}
        }
    }

    fn is_done(&self) -> bool {
        matches!(self.mode, Mode::Done)
    }
}
