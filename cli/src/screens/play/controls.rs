//! The play screen's actions, menu and yes-or-no questions.

use leiserchess_engine::board::{Move, Square};
use ratatui::crossterm::event::KeyCode;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Square(Square),
    /// A rotation, given by its letter.
    Turn(&'static str),
    /// The null move.
    Stay,
    Confirm,
    Cancel,
    Menu(MenuItem),
    Answer(bool),
    CloseRules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MenuItem {
    Undo,
    Hint,
    Flip,
    Rules,
    Resign,
    New,
    Quit,
}

impl MenuItem {
    pub(super) const ALL: [(&str, Self); 7] = [
        ("undo", Self::Undo),
        ("hint", Self::Hint),
        ("flip", Self::Flip),
        ("rules", Self::Rules),
        ("resign", Self::Resign),
        ("new", Self::New),
        ("quit", Self::Quit),
    ];

    /// The first item whose name begins with `start`, and that name.
    pub(super) fn starting_with(start: &str) -> Option<(&'static str, Self)> {
        let mut all = Self::ALL.into_iter().chain([("help", Self::Rules)]);
        all.find(|(name, _)| !start.is_empty() && name.starts_with(start))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    ZapOwnKing(Move),
    Resign,
    New,
    Quit,
}

impl Question {
    pub(super) fn text(self) -> String {
        match self {
            Self::ZapOwnKing(mv) => {
                format!("{mv} zaps your own King, and loses the game. Play it anyway?")
            }
            Self::Resign => "Resign this game?".to_owned(),
            Self::New => "Leave this game, and start a new one?".to_owned(),
            Self::Quit => "Quit in the middle of this game?".to_owned(),
        }
    }

    /// Whether `key` means yes or no. Enter means yes only for `Quit`: it also confirms moves, and
    /// pressing it once too often must not lose the game.
    pub(super) fn answer_of(self, key: KeyCode) -> Option<bool> {
        match (key, self) {
            (KeyCode::Char('y' | 'Y'), _) | (KeyCode::Enter | KeyCode::Char('q'), Self::Quit) => {
                Some(true)
            }
            (KeyCode::Char('n' | 'N') | KeyCode::Esc, _) => Some(false),
            _ => None,
        }
    }
}
