//! One position of a file, checked against the rules.

use leiserchess_support::text::printable;

use super::epd;
use super::fields::{Fields, Parsed, parse_move, words};
use super::table::{self, Header, Row};
use crate::{Edition, Game, Move, Rules};

/// One position of a [`PositionFile`](super::PositionFile).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FilePosition {
    /// Its name, which is printable and not empty. The Nth is `position-N` if the file gives none.
    pub name: String,
    /// Its line in the file, from 1.
    pub line: usize,
    /// A game that starts there, and is not over.
    pub game: Game,
    /// The phase of the game that the file gives it, in lower case.
    pub phase: Option<String>,
    /// The FENs of the earlier positions in which the same side was to move, oldest first.
    pub previous: Vec<String>,
    /// The moves that pass the test, if the file names any.
    pub best: Vec<Move>,
    /// The moves that fail the test.
    pub avoid: Vec<Move>,
}

impl FilePosition {
    /// Reads the position with this `number`. Its moves to find or avoid are read only `with_moves`.
    pub(super) fn read(
        row: &Row,
        number: usize,
        header: &Header,
        rules: Rules,
        with_moves: bool,
    ) -> Parsed<Self> {
        header.rules(row).map_or(Ok(()), |stated| check_edition(stated, rules.edition))?;
        let epd = if header.has_columns() { None } else { epd::parse(row.text) };
        let Fields { name, fen, best, avoid } =
            epd.unwrap_or_else(|| Ok(table::fields(row, header)))?;
        let game = Game::from_fen(rules, &fen).map_err(|error| error.to_string())?;
        if let Some(end) = game.outcome() {
            return Err(format!("there is nothing to search, as the game is over: {end}"));
        }
        let previous =
            header.history(row).map(|(start, moves)| previous(start, moves, &game, rules));
        let previous = previous.transpose()?.unwrap_or_default();
        let [best, avoid] = [best, avoid].map(|it| it.filter(|_| with_moves).unwrap_or_default());
        let best = legal_moves(&game, &best).map_err(|why| format!("best move: {why}"))?;
        let avoid = legal_moves(&game, &avoid).map_err(|why| format!("avoid move: {why}"))?;
        if let Some(mv) = best.iter().find(|mv| avoid.contains(mv)) {
            return Err(format!("{mv} is both a best move and one to avoid"));
        }
        let name = name.map(|name| printable(&name).trim().to_owned()).filter(|n| !n.is_empty());
        let name = name.unwrap_or_else(|| format!("position-{number}"));
        Ok(Self { name, line: row.line, game, phase: header.phase(row), previous, best, avoid })
    }

    /// Whether the file names any move to find or to avoid.
    pub fn is_test(&self) -> bool {
        !self.best.is_empty() || !self.avoid.is_empty()
    }

    /// Whether choosing `mv` passes the test.
    pub fn accepts(&self, mv: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv)
    }
}

fn check_edition(stated: &str, edition: Edition) -> Parsed<()> {
    match stated.parse::<Edition>().map_err(|why| why.to_string())? {
        stated if stated == edition => Ok(()),
        stated => Err(format!("the position is of the {stated} rules, and not {edition}")),
    }
}

/// The earlier positions of the side to move in `end`, to which `moves` must lead from `start`.
fn previous(start: &str, moves: &str, end: &Game, rules: Rules) -> Parsed<Vec<String>> {
    let mut game = Game::from_fen(rules, start).map_err(|why| format!("`start`: {why}"))?;
    let mut whole = game.clone();
    whole.play_text(moves).map_err(|why| format!("`moves`: {why}"))?;
    if !end.start().full_fen().starts_with(&whole.fen()) {
        return Err("`moves` don't lead from `start` to `fen`".into());
    }
    let mut previous = Vec::new();
    for &mv in whole.moves() {
        if game.board().mover() == whole.board().mover() {
            previous.push(game.fen_with_ko());
        }
        game.play(mv).expect("the moves were legal the first time");
    }
    Ok(previous)
}

/// Reads alternative moves, up to any comment. A `-` stands for none.
fn legal_moves(game: &Game, list: &str) -> Parsed<Vec<Move>> {
    let read = |word: &str| {
        let mv = parse_move(word)?;
        game.start().check(mv).map(|()| mv).map_err(|why| format!("{mv} is illegal: {why}"))
    };
    let words = words(list).take_while(|word| !word.starts_with('#'));
    words.filter(|&word| word != "-").map(read).collect()
}
