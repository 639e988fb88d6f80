//! The commands that the board's screen and its line mode share.

use leiserchess_engine::board::{Game, Move};
use leiserchess_support::text::excerpt;

use super::{AnalysisBoard, GameTree, Reply};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Back,
    Next,
    Start,
    End,
    Other,
    Best,
    Promote,
    Delete,
    Comment,
    Undo,
    Redo,
    Fen,
    New,
    Game,
    Save,
}

impl Command {
    pub(crate) const ALL: [(&str, Self); 15] = [
        ("back", Self::Back),
        ("next", Self::Next),
        ("save", Self::Save),
        ("start", Self::Start),
        ("end", Self::End),
        ("other", Self::Other),
        ("best", Self::Best),
        ("promote", Self::Promote),
        ("delete", Self::Delete),
        ("comment", Self::Comment),
        ("undo", Self::Undo),
        ("redo", Self::Redo),
        ("fen", Self::Fen),
        ("new", Self::New),
        ("game", Self::Game),
    ];

    pub(crate) fn takes_argument(self) -> bool {
        matches!(self, Self::Best | Self::Comment | Self::Fen | Self::Game | Self::Save)
    }
}

impl AnalysisBoard {
    /// `argument` is the text after the command's name, which may be empty.
    pub(crate) fn execute(&mut self, command: Command, argument: &str) -> Reply {
        let (argument, rules) = (argument.trim(), self.game.start().rules());
        match command {
            Command::Back => self.update(GameTree::back),
            Command::Next => self.update(GameTree::next),
            Command::Start => self.update(|tree| tree.go_to_ply(0)),
            Command::End => self.update(GameTree::go_to_end),
            Command::Other => self.update(|tree| tree.switch_line(1)),
            Command::Best if argument.is_empty() => self.play(self.best_move(1)?),
            Command::Best => self.play(self.best_move(number(argument)?)?),
            Command::Promote => self.update(GameTree::promote),
            Command::Delete => self.update(GameTree::delete),
            Command::Comment => self.update(|tree| tree.set_comment(argument)),
            Command::Undo => self.update(GameTree::undo),
            Command::Redo => self.update(GameTree::redo),
            Command::Fen if argument.is_empty() => Ok(format!("FEN {}", self.game.fen_with_ko())),
            Command::Fen => {
                self.set_up(Game::from_fen(rules, argument).map_err(|why| format!("{why}."))?)
            }
            Command::New => self.set_up(Game::new(rules)),
            Command::Game if argument.is_empty() => self.open_next(),
            Command::Game => self.open_number(number(argument)?),
            Command::Save => self.save(argument),
        }
    }

    /// The first move of the engine's line of this `rank`, from 1.
    pub(crate) fn best_move(&self, rank: usize) -> Result<Move, String> {
        let line = rank.checked_sub(1).and_then(|index| self.engine.lines().get(index));
        line.map(|line| line.moves[0]).ok_or_else(|| format!("The engine has no line {rank} here."))
    }
}

fn number(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| format!("`{}` is not a number.", excerpt(text)))
}
