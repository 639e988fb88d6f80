//! What a click or a key can ask of the full screen.

use leiserchess_engine::board::Square;
use leiserchess_session::Command;

#[derive(Clone)]
pub(super) enum Action {
    Send(Command),
    /// Chooses the menu item with this name.
    Menu(&'static str),
    Pick(Pick),
    /// Chooses the editor's tool with this index.
    Tool(usize),
    /// Sends the text that was asked for.
    Submit,
    /// Closes a page, or gives up a text that was asked for.
    Close,
}

/// A click that is part of a move.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Square(Square),
    /// A rotation, given by its letter.
    Turn(&'static str),
    /// The null move.
    Stay,
    Confirm,
    Cancel,
}

impl Action {
    /// A button for each of the menu items `names`, which are separated by spaces.
    pub(super) fn menu(names: &'static str) -> Vec<(&'static str, Self)> {
        names.split(' ').map(|name| (name, Self::Menu(name))).collect()
    }
}
