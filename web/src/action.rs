//! All that the page can ask for. Nothing here names a path or a program.

use leiserchess_session::Command;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Action {
    /// Goes to another screen.
    Show(Screen),
    /// Passes a command to the game, the analysis or the course that is on the screen.
    Command(Command),
    NewGame(NewGame),
    /// Opens the analysis board at the start of this edition.
    NewAnalysis(String),
    /// Opens the course for this edition.
    Learn(String),
    /// Opens the game in play on the analysis screen.
    Study(Purpose),
    /// Opens the analysis screen's game again, with the engine from the command line or with ours.
    Consult {
        guest: bool,
        purpose: Purpose,
    },
    /// Opens a game of the list.
    Open {
        shelf: Shelf,
        number: usize,
        purpose: Purpose,
    },
    /// Goes on with the saved game that has this number.
    Resume(usize),
    /// Opens the games of this PGN text on the analysis board.
    Import(String),
    /// Answers with the PGN text of the game on the screen.
    Export,
    /// Answers with the list of games.
    List,
    /// Lets the engine try again after a fault.
    Proceed,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Screen {
    Play,
    Learn,
    Analyse,
    Games,
    Watch,
}

/// What a game is opened for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Purpose {
    Review,
    Analyse,
}

/// Where a listed game is kept.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shelf {
    /// The file that games are saved in.
    Saved,
    /// A file from the command line that must not be changed.
    Reference,
    /// The match that is being shown.
    Match,
}

/// The choices for a game. Each text is as the flag of `play` would take it, and what is left out
/// has its default.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NewGame {
    pub(crate) edition: Option<String>,
    pub(crate) humans: Option<String>,
    pub(crate) level: Option<String>,
    pub(crate) clock: Option<String>,
    /// Whether the opponent is the engine from the command line.
    pub(crate) against_guest: bool,
    /// Whether it starts from the position on the analysis screen, and so under those rules.
    pub(crate) from_analysis: bool,
}
