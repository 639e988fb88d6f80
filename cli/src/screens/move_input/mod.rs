//! Entering a move by mouse, arrow keys or typing, in the same way on every screen.

mod view;

use leiserchess_engine::board::{Direction, Game, Move, Square};
use ratatui::crossterm::event::KeyCode;

use crate::game::move_entry::{MoveEntry, Picked};
use crate::game::ply::Ply;
use crate::game::position::{neighbour, opposite, squares_named};

/// A click that is part of a move.
#[derive(Clone, Copy)]
pub(crate) enum Pick {
    Square(Square),
    /// A rotation, given by its letter.
    Turn(&'static str),
    /// The null move.
    Stay,
    Confirm,
    Cancel,
}

/// What a key or a click has come to.
pub(super) enum Entered {
    Move(Move),
    /// A square or a turn was picked, and no move begins with this text.
    Refused(String),
    /// This text was typed and entered, and no move begins with it.
    Unknown(String),
}

#[derive(Default)]
pub(super) struct MoveInput {
    pub(super) entry: MoveEntry,
    /// The keyboard cursor, which appears once an arrow key is pressed.
    pub(super) cursor: Option<Square>,
    pub(super) is_flipped: bool,
}

impl MoveInput {
    pub(super) fn press(&mut self, key: KeyCode, game: &Game) -> Option<Entered> {
        match key {
            KeyCode::Enter => return self.submit(),
            KeyCode::Char(' ') if self.cursor.is_some() => return self.submit(),
            KeyCode::Esc if self.entry.text().is_empty() => self.cursor = None,
            KeyCode::Esc => self.entry.set(""),
            KeyCode::Backspace | KeyCode::Delete => self.entry.pop(),
            KeyCode::Char(key) => self.type_key(key),
            _ => {
                let direction = arrow(key, self.is_flipped)?;
                self.entry.back_to_stem();
                let from = self.cursor.or(squares_named(self.entry.stem()).pop());
                self.cursor = moved_cursor(from, direction, game);
            }
        }
        None
    }

    pub(super) fn click(&mut self, pick: Pick) -> Option<Entered> {
        match pick {
            Pick::Cancel => self.entry.set(""),
            Pick::Stay => self.entry.set(&self.entry.stem().repeat(2)),
            Pick::Confirm => return self.submit(),
            Pick::Turn(letter) => return self.pick(letter),
            Pick::Square(square) => {
                self.cursor = None;
                return self.pick(&square.to_string());
            }
        }
        None
    }

    fn type_key(&mut self, key: char) {
        let letter = key.to_ascii_lowercase();
        if "lur".contains(letter) && self.entry.offers(&letter.to_string()) {
            self.entry.back_to_stem();
        } else {
            self.cursor = None;
        }
        self.entry.push(key);
    }

    fn submit(&mut self) -> Option<Entered> {
        let text = self.entry.text().to_owned();
        if let Some(mv) = self.entry.whole() {
            Some(Entered::Move(mv))
        } else if let Some(square) = self.cursor {
            self.pick(&square.to_string())
        } else if text.is_empty() || self.entry.begins_move(&text) {
            None
        } else {
            self.entry.set("");
            Some(Entered::Unknown(text))
        }
    }

    fn pick(&mut self, part: &str) -> Option<Entered> {
        match self.entry.pick(part) {
            Picked::Accepted => None,
            Picked::Confirmed(mv) => Some(Entered::Move(mv)),
            Picked::Refused => Some(Entered::Refused(format!("{}{part}", self.entry.stem()))),
        }
    }

    /// What the move would do, if it is complete.
    pub(super) fn preview(&self, game: &Game) -> Option<Ply> {
        Ply::preview(game, self.entry.whole()?).ok()
    }
}

/// The direction on the board in which an arrow key points.
pub(super) fn arrow(key: KeyCode, is_flipped: bool) -> Option<Direction> {
    let on_screen = match key {
        KeyCode::Up => Direction::North,
        KeyCode::Right => Direction::East,
        KeyCode::Down => Direction::South,
        KeyCode::Left => Direction::West,
        _ => return None,
    };
    Some(if is_flipped { opposite(on_screen) } else { on_screen })
}

/// The cursor after a step. If there was none, it appears on the mover's King.
pub(super) fn moved_cursor(from: Option<Square>, to: Direction, game: &Game) -> Option<Square> {
    let king = game.board().king(game.board().mover());
    from.map(|from| neighbour(from, to).unwrap_or(from)).or(king)
}

/// How many plies a key goes on or back in a game. The arrows are taken by the cursor.
pub(super) fn step_of(key: KeyCode) -> Option<isize> {
    match key {
        KeyCode::Char('<' | ',') | KeyCode::PageUp => Some(-1),
        KeyCode::Char('>' | '.') | KeyCode::PageDown => Some(1),
        KeyCode::Home => Some(isize::MIN),
        KeyCode::End => Some(isize::MAX),
        _ => None,
    }
}

/// A sentence on why no move of `game` starts with `text`.
pub(super) fn why_not(game: &Game, text: &str) -> String {
    if text.len() == 2 && squares_named(text).len() == 1 {
        // Try a rotation: if that is illegal, the piece can't move at all, for the same reason.
        let refusal = format!("{text}R").parse().ok().and_then(|m| Ply::preview(game, m).err());
        return refusal.map_or_else(String::new, |why| format!("Not {text}: {why}."));
    }
    Ply::parse(game, text).err().unwrap_or_default()
}
