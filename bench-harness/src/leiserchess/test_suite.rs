//! Positions to search one by one, with the moves that a test suite expects in them.

use std::path::PathBuf;

use leiserchess_engine::board::{Game, Move, Rules};

use super::positions::{parse_move, source, stated_edition};
use crate::error::{Error, Result};
use crate::input::lists::{Parsed, items_of};
use crate::input::positions::{Entry, entries, no_positions, skipped_comments};

/// A positions file, or built-in positions, in which a bad line spoils no other.
#[derive(Debug)]
pub struct TestSuite {
    path: PathBuf,
    text: String,
    rules: Rules,
}

/// One position of a [`TestSuite`].
#[derive(Debug)]
pub struct TestPosition {
    /// Printable, and not empty. Two positions may have the same.
    pub name: String,
    /// Its line in the file, from 1.
    pub line: usize,
    /// A game that starts there.
    pub game: Game,
    /// The legal moves of which one is to be chosen, if any are given.
    pub best: Vec<Move>,
    /// The legal moves that are not to be chosen.
    pub avoid: Vec<Move>,
}

impl TestSuite {
    /// Reads what a sweep's setting `positions` would select. A file without positions is refused.
    ///
    /// A file that names its edition is read under that one. If the user `chose_edition`, a file
    /// that names another is refused.
    pub fn open(selection: &str, mut rules: Rules, chose_edition: bool) -> Result<Self> {
        let (path, text) = source(selection, rules.edition)?;
        let stated = stated_edition(&path, &text, chose_edition.then_some(rules.edition))?;
        rules.edition = stated.unwrap_or(rules.edition);
        if entries(&path, &text, &rules).next().is_none() {
            return Err(no_positions(&path, &text));
        }
        Ok(Self { path, text, rules })
    }

    /// The rules that its positions are read under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Each position in turn, or the fault of its line.
    pub fn positions(&self) -> impl Iterator<Item = Result<TestPosition>> {
        entries(&self.path, &self.text, &self.rules).map(|entry| {
            let entry = entry?;
            let line = entry.line;
            TestPosition::of(entry, self.rules).map_err(|why| Error::at_line(&self.path, line, why))
        })
    }

    /// A warning about comments that hold a position.
    pub fn warning(&self) -> Option<String> {
        skipped_comments(&self.path, &self.text)
    }
}

impl TestPosition {
    fn of(entry: Entry, rules: Rules) -> Parsed<Self> {
        let game = Game::from_fen(rules, &entry.position.fen).map_err(|why| why.to_string())?;
        let best = legal_moves(&game, &entry.best).map_err(|why| format!("best move: {why}"))?;
        let avoid = legal_moves(&game, &entry.avoid).map_err(|why| format!("avoid move: {why}"))?;
        match best.iter().find(|mv| avoid.contains(mv)) {
            Some(mv) => Err(format!("{mv} is both a best move and one to avoid")),
            None => Ok(Self { name: entry.position.name, line: entry.line, game, best, avoid }),
        }
    }

    /// Whether the position is scored.
    pub fn is_test(&self) -> bool {
        !self.best.is_empty() || !self.avoid.is_empty()
    }

    /// Whether to choose `mv` passes the test.
    pub fn accepts(&self, mv: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv)
    }
}

/// Reads alternative moves, up to any comment. A `-` stands for none.
fn legal_moves(game: &Game, list: &str) -> Parsed<Vec<Move>> {
    let read = |word: &str| {
        let mv = parse_move(word)?;
        game.start().check(mv).map(|()| mv).map_err(|why| format!("{mv} is illegal: {why}"))
    };
    let words = items_of(list).take_while(|word| !word.starts_with('#'));
    words.filter(|&word| word != "-").map(read).collect()
}
