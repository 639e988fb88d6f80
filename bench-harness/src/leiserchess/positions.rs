//! What the setting `positions` selects: the corpus, parts of the suite, or a file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use leiserchess_engine::board::{Edition, Game, Move, Rules};
use leiserchess_support::text;

use crate::error::{Error, Result};
use crate::input::lists::{Parsed, items_of, number};
use crate::input::positions::{Loaded, Notation, PHASES, parse, stated_rules};
use crate::words::quoted;

pub(crate) const CORPUS: &str = "corpus";
const SUITE: &str = "suite";
const START: &str = "start";

/// Whether the setting is a path, rather than the name of built-in positions.
pub(crate) fn is_file(selection: &str) -> bool {
    let selection = selection.to_ascii_lowercase();
    let is_in_suite = |item| [SUITE, START].contains(&stem(item)) || PHASES.contains(&stem(item));
    corpus_count(&selection).is_none() && !items_of(&selection).all(is_in_suite)
}

/// The `N` of `corpus:N`, which is empty for the whole corpus.
pub(crate) fn corpus_count(selection: &str) -> Option<&str> {
    let (name, count) = selection.split_once(':').unwrap_or((selection, ""));
    name.trim().eq_ignore_ascii_case(CORPUS).then_some(count)
}

/// A name of the suite without its number.
fn stem(name: &str) -> &str {
    let numbered = name.split_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(stem, _)| stem)
}

pub(super) fn load(selection: &str, rules: Rules) -> Result<Loaded> {
    let (path, text) = source(selection, rules.edition)?;
    parse(&path, &text, &rules)
}

/// The edition that a positions file names, if it names one. It must be the `chosen` one, if the
/// user has chosen.
pub(crate) fn stated_edition(
    path: &Path,
    text: &str,
    chosen: Option<Edition>,
) -> Result<Option<Edition>> {
    let Some((line, rules)) = stated_rules(text) else { return Ok(None) };
    let stated = rules.parse().map_err(|why| Error::at_line(path, line, why))?;
    match chosen {
        Some(chosen) if chosen != stated => Err(Error::in_file(
            path,
            format!("its positions are of the {stated} rules, and {chosen} was asked for"),
        )),
        _ => Ok(Some(stated)),
    }
}

/// The selection as the text of a positions file, and its name for messages.
pub(crate) fn source(selection: &str, edition: Edition) -> Result<(PathBuf, String)> {
    if let Some(count) = corpus_count(selection) {
        return Ok((CORPUS.into(), from_corpus(count, edition)?));
    }
    if !is_file(selection) {
        return Ok((SUITE.into(), from_suite(&selection.to_ascii_lowercase(), edition.suite())?));
    }
    let path = PathBuf::from(selection);
    let text = text::read(&path).map_err(|error| {
        let is_absent = error.cause.kind() == ErrorKind::NotFound;
        let advice = if is_absent { "; give a file, `corpus`, `start` or `suite`" } else { "" };
        Error::input(format!("positions: {error}{advice}"))
    })?;
    Ok((path, text))
}

fn from_corpus(count: &str, edition: Edition) -> Result<String> {
    let file = match edition {
        Edition::Y2013 => include_str!("../../corpus/2013.tsv"),
        Edition::Y2016 => include_str!("../../corpus/2016.tsv"),
        Edition::Y2018 => include_str!("../../corpus/2018.tsv"),
        _ => return Err(Error::input(format!("positions: the {edition} rules have no corpus"))),
    };
    let size = file.lines().count() - 1;
    let count = if count.is_empty() { Ok(size) } else { number(count, 1..=size) };
    let count = count.map_err(|why| {
        Error::input(format!("positions: the {edition} corpus has {size} positions, and {why}"))
    })?;
    Ok(file.split_inclusive('\n').take(1 + count).collect())
}

fn from_suite(selection: &str, suite: &[(&str, &str)]) -> Result<String> {
    if items_of(selection).next().is_none() {
        return Err(Error::input("positions: the list is empty"));
    }
    let selects = |item: &str, name: &str| [SUITE, name, stem(name)].contains(&item);
    if let Some(item) = items_of(selection).find(|item| !suite.iter().any(|p| selects(item, p.0))) {
        return Err(Error::input(format!("positions: the suite has no {}", quoted(item))));
    }
    let row = |&(name, fen): &(&str, &str)| {
        let phase = if name == START { PHASES[0] } else { stem(name) };
        format!("{name}\t{fen}\t{phase}\n")
    };
    let is_selected = |(name, _): &&(&str, &str)| items_of(selection).any(|it| selects(it, name));
    Ok(suite
        .iter()
        .filter(is_selected)
        .map(row)
        .fold("name\tfen\tphase\n".into(), |all, row| all + &row))
}

/// Reads a move, which may have a mark such as `!`.
pub(super) fn parse_move(word: &str) -> Parsed<Move> {
    word.trim_end_matches(['!', '?', '+', '#']).parse::<Move>().map_err(|why| why.to_string())
}

impl Notation for Rules {
    fn searchable(&self, fen: &str) -> Parsed<String> {
        let game = Game::from_fen(*self, fen).map_err(|error| error.to_string())?;
        match game.outcome() {
            Some(end) => Err(format!("there is nothing to search, as the game is over: {end}")),
            None => Ok(game.start().full_fen()),
        }
    }

    fn previous(&self, start: &str, moves: &str, fen: &str) -> Parsed<Vec<String>> {
        let mut game = Game::from_fen(*self, start).map_err(|why| format!("`start`: {why}"))?;
        let mut whole = game.clone();
        whole.play_text(moves).map_err(|why| format!("`moves`: {why}"))?;
        if !fen.starts_with(&whole.fen()) {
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

    fn check_rules(&self, rules: &str) -> Parsed<()> {
        match rules.parse::<Edition>().map_err(|why| why.to_string())? {
            stated if stated == self.edition => Ok(()),
            stated => {
                Err(format!("the position is of the {stated} rules, and not {}", self.edition))
            }
        }
    }

    fn is_move(&self, word: &str) -> bool {
        parse_move(word).is_ok()
    }
}
