//! The play screen's actions, menu and yes-or-no questions.

use leiserchess_engine::board::Move;
use ratatui::crossterm::event::KeyCode;

use crate::screens::move_input::Pick;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Pick(Pick),
    /// Looks so many plies on, or back.
    Look(isize),
    /// Looks at the position after so many plies.
    LookAt(usize),
    Menu(MenuItem),
    Answer(bool),
    CloseRules,
}

impl From<Pick> for Action {
    fn from(pick: Pick) -> Self {
        Self::Pick(pick)
    }
}

/// Where the typed letters begin several names, the earliest item here is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MenuItem {
    Undo,
    Hint,
    Flip,
    Rules,
    Resign,
    New,
    Quit,
    Redo,
    Fen,
    Analyse,
    Eval,
}

impl MenuItem {
    pub(super) const ALL: [(&str, Self); 11] = [
        ("undo", Self::Undo),
        ("redo", Self::Redo),
        ("hint", Self::Hint),
        ("eval", Self::Eval),
        ("flip", Self::Flip),
        ("fen", Self::Fen),
        ("analyse", Self::Analyse),
        ("rules", Self::Rules),
        ("resign", Self::Resign),
        ("new", Self::New),
        ("quit", Self::Quit),
    ];

    /// The item whose name begins with `start`, and that name.
    pub(super) fn starting_with(start: &str) -> Option<(&'static str, Self)> {
        let all = Self::ALL.into_iter().chain([("help", Self::Rules), ("analyze", Self::Analyse)]);
        let named = all.filter(|(name, _)| !start.is_empty() && name.starts_with(start));
        named.min_by_key(|&(_, item)| item)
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
