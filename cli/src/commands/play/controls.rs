//! What can be asked of the play screen, and what it asks back.

use leiserchess_engine::board::{Move, Square};
use ratatui::crossterm::event::KeyCode;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Square(Square),
    /// With the turn's letter.
    Turn(&'static str),
    /// The null move.
    Stay,
    Confirm,
    Cancel,
    Command(Command),
    Answer(bool),
    CloseRules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Undo,
    Hint,
    Flip,
    Rules,
    Resign,
    New,
    Quit,
}

impl Command {
    pub(super) const ALL: [(&str, Self); 7] = [
        ("undo", Self::Undo),
        ("hint", Self::Hint),
        ("flip", Self::Flip),
        ("rules", Self::Rules),
        ("resign", Self::Resign),
        ("new", Self::New),
        ("quit", Self::Quit),
    ];

    /// The first command that begins so, with its name.
    pub(super) fn named(start: &str) -> Option<(&'static str, Self)> {
        let mut all = Self::ALL.into_iter().chain([("help", Self::Rules)]);
        all.find(|(name, _)| !start.is_empty() && name.starts_with(start))
    }

    pub(super) fn starting_with(start: &str) -> Option<Self> {
        Self::named(start).map(|(_, command)| command)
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
            Self::ZapOwnKing(made) => {
                format!("{made} zaps your own King, and loses the game. Play it anyway?")
            }
            Self::Resign => "Resign this game?".to_owned(),
            Self::New => "Leave this game, and start a new one?".to_owned(),
            Self::Quit => "Quit in the middle of this game?".to_owned(),
        }
    }

    /// Enter confirms a move, so one too many must not lose the game. It does finish `quit`.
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
