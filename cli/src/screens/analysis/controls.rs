//! The analysis screen's actions, menu and help.

use leiserchess_engine::board::pgn::NodeId;

use super::editor;
use crate::analysis::board::Command;
use crate::screens::move_input::Pick;
use crate::screens::play;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Pick(Pick),
    Menu(MenuItem),
    GoTo(NodeId),
    /// Plays the first move of the engine's line of this rank, from 1.
    Best(usize),
    /// Whether to save before quitting, or to enter the text that was asked for.
    Answer(bool),
    Close,
    Editor(editor::Action),
    Game(play::Action),
}

impl From<Pick> for Action {
    fn from(pick: Pick) -> Self {
        Self::Pick(pick)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MenuItem {
    Board(Command),
    Hint,
    Edit,
    Play,
    Lines,
    Engine,
    Flip,
    Rules,
    Help,
    Quit,
}

impl MenuItem {
    const OWN: [(&str, Self); 9] = [
        ("hint", Self::Hint),
        ("edit", Self::Edit),
        ("play", Self::Play),
        ("lines", Self::Lines),
        ("engine", Self::Engine),
        ("flip", Self::Flip),
        ("rules", Self::Rules),
        ("help", Self::Help),
        ("quit", Self::Quit),
    ];

    /// The first item whose name begins with `start`, and that name.
    pub(super) fn starting_with(start: &str) -> Option<(&'static str, Self)> {
        let shared = Command::ALL.map(|(name, command)| (name, Self::Board(command)));
        let mut all = Self::OWN.into_iter().chain(shared);
        all.find(|(name, _)| !start.is_empty() && name.starts_with(start))
    }

    pub(super) fn takes_argument(self) -> bool {
        self == Self::Play || matches!(self, Self::Board(command) if command.takes_argument())
    }
}

/// The rows of the help: keys or commands, and what they do.
pub(super) const HELP: [(&str, &str); 19] = [
    ("A move", "Click it, use the arrow keys and Enter, or type it."),
    ("< >, the wheel", "Step back and on. Page Up and Page Down do too."),
    ("Home, End", "The start of the game, and the end of this line."),
    ("[ ]", "The alternatives to the latest move that has any."),
    ("Space", "Plays the engine's choice. A click on a line plays its move."),
    ("", ""),
    ("", "Click a command, or type its first letters and Enter."),
    ("promote, delete", "Moves this variation up; removes this move and the rest."),
    ("comment", "Writes a comment on this move. The list marks it with {}."),
    ("undo, redo", "Takes back a change, and makes it again."),
    ("edit, fen, new", "Begins a game from the editor, a FEN, or the usual start."),
    ("game, game N", "Opens the next game, or that one."),
    ("play", "Plays from here against the engine. Tab comes back."),
    ("save, save FILE", "Writes the games that have changed, as PGN."),
    ("lines", "Shows the engine's lines and this move's notes in whole."),
    ("hint, engine", "Previews the engine's choice; turns the engine off or on."),
    ("flip, rules, quit", "As in a game. What is not saved is printed at the end."),
    ("", ""),
    ("", "Scores are in Pawns, plus for White, whose chance is in %."),
];
