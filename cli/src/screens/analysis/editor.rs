//! The position editor's screen: a tool is chosen, and then used on squares.

use std::mem::take;
use std::time::Instant;

use leiserchess_engine::board::{Color, Diagonal, Direction, Game, Piece, Square};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};

use crate::analysis::board::Editor;
use crate::diagram::scene::Scene;
use crate::failure::Failure;
use crate::screens::canvas::{Canvas, Panes};
use crate::screens::move_input::{arrow, moved_cursor};
use crate::screens::screen::{Screen, View};
use crate::screens::text_field::TextField;

/// What each tool leaves on a square.
const TOOLS: [(&str, Option<Piece>); 5] = [
    ("White Pawn", Some(Piece::Pawn(Color::White, Diagonal::NorthWest))),
    ("Black Pawn", Some(Piece::Pawn(Color::Black, Diagonal::SouthEast))),
    ("White King", Some(Piece::King(Color::White, Direction::North))),
    ("Black King", Some(Piece::King(Color::Black, Direction::South))),
    ("Remove", None),
];

const HOW_TO: &str = "Choose a piece with a click or Tab. Then click a square, or use the arrow \
    keys and Enter. The same again turns the piece.";

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Square(Square),
    /// An index of [`TOOLS`].
    Tool(usize),
    /// As if this were typed.
    Word(&'static str),
}

pub(in crate::screens) struct EditorScreen {
    editor: Editor,
    tool: usize,
    cursor: Option<Square>,
    is_flipped: bool,
    field: TextField,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// Once the editor is done, whether its position is wanted.
    is_accepted: Option<bool>,
}

impl EditorScreen {
    pub(super) fn new(game: &Game, is_flipped: bool) -> Self {
        let (editor, field) = (Editor::new(game), TextField::default());
        Self { editor, tool: 0, cursor: None, is_flipped, field, refusal: None, is_accepted: None }
    }

    pub(super) fn accepted(&self) -> Option<Game> {
        self.is_accepted?.then(|| self.editor.game().clone())
    }

    fn use_tool(&mut self, square: Square) -> Result<(), String> {
        let (old, new) = (self.editor.game().board().piece_at(square), TOOLS[self.tool].1);
        let kind = |piece: Piece| (piece.color(), matches!(piece, Piece::King(..)));
        match old.is_some() && old.map(kind) == new.map(kind) {
            true => self.editor.turn(square, 1),
            false => self.editor.put(square, new),
        }
    }

    fn enter(&mut self, text: &str) {
        match text.trim() {
            "done" => self.is_accepted = Some(true),
            "cancel" | "q" | "quit" => self.is_accepted = Some(false),
            edit => self.refusal = self.editor.apply(edit).err(),
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas<Action>, panel: Rect) {
        let rows = Layout::vertical([Length(1), Length(5), Length(1), Fill(1)]).spacing(1);
        let [title, tools, mover, help] = rows.areas(panel);
        canvas.line(title, Line::styled("Position editor", canvas.theme.dim()));
        for ((index, (name, _)), row) in TOOLS.into_iter().enumerate().zip(tools.rows()) {
            let [pointer, row] = Layout::horizontal([Length(2), Fill(1)]).areas(row);
            if index == self.tool {
                canvas.line(pointer, ">");
                canvas.choices(row, vec![(name, Action::Tool(index))]);
            } else {
                canvas.buttons(row, vec![(name, Action::Tool(index))]);
            }
        }
        let switch = match self.editor.game().board().mover() {
            Color::White => ("White to move", Action::Word("black")),
            Color::Black => ("Black to move", Action::Word("white")),
        };
        canvas.buttons(mover, vec![switch]);
        canvas.paragraph(help, HOW_TO);
    }
}

impl Screen for EditorScreen {
    type Action = Action;

    fn tick(&mut self, _: Instant) -> Result<(), Failure> {
        Ok(())
    }

    fn press(&mut self, key: KeyCode) {
        self.refusal = None;
        let cursor = self.cursor.filter(|_| self.field.0.is_empty());
        match (key, cursor, arrow(key, self.is_flipped)) {
            (.., Some(to)) => self.cursor = moved_cursor(self.cursor, to, self.editor.game()),
            (KeyCode::Enter | KeyCode::Char(' '), Some(square), _) => {
                self.refusal = self.use_tool(square).err();
            }
            (KeyCode::Delete, Some(square), _) => {
                self.refusal = self.editor.put(square, None).err()
            }
            // Enter alone does nothing, and Esc never leaves: one key too many must not end the work.
            (KeyCode::Enter, ..) if self.field.0.is_empty() => {}
            (KeyCode::Enter, ..) => {
                let TextField(text) = take(&mut self.field);
                self.enter(&text);
            }
            (KeyCode::Esc, ..) => (self.cursor, self.field) = Default::default(),
            (KeyCode::Tab, ..) => self.tool = (self.tool + 1) % TOOLS.len(),
            (KeyCode::BackTab, ..) => self.tool = (self.tool + TOOLS.len() - 1) % TOOLS.len(),
            _ => self.field.press(key),
        }
    }

    fn act(&mut self, action: Action) {
        self.refusal = None;
        match action {
            Action::Square(square) => {
                (self.cursor, self.refusal) = (None, self.use_tool(square).err())
            }
            Action::Tool(index) => self.tool = index,
            Action::Word(word) => self.enter(word),
        }
    }

    fn is_done(&self) -> bool {
        self.is_accepted.is_some()
    }
}

impl View for EditorScreen {
    fn draw(&self, canvas: &mut Canvas<Action>) {
        let (Panes { board, panel, footer }, game) = (canvas.panes(), self.editor.game());
        let scene = Scene { cursor: self.cursor, ..Scene::at_rest(game.board(), None) };
        canvas.board(board, &scene, self.is_flipped);
        canvas.on_squares(board, self.is_flipped, Action::Square);
        self.draw_panel(canvas, panel);

        let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
        let [fen, message, prompt, commands] = rows.areas(footer);
        canvas.line(fen, Line::styled(format!("FEN {}", game.fen_with_ko()), canvas.theme.dim()));
        let text = match &self.refusal {
            Some(why) => Text::styled(why.as_str(), canvas.theme.warning()),
            None => Text::raw(format!("Or type: {}", Editor::HELP)),
        };
        canvas.paragraph(message, text);
        self.field.draw(canvas, prompt);
        let words = ["clear", "reset", "done", "cancel"];
        canvas.buttons(commands, words.map(|word| (word, Action::Word(word))).into());
    }
}
