//! From one game's tokens to its record.

use super::error::{EditionHint, Fault, GameError};
use super::notes::{Note, Variation, on_one_line};
use super::record::{GameResult, Record, move_number};
use super::tags::{self, Tags};
use super::tokens::{Kind, Token};
use crate::text::excerpt;
use crate::{Edition, Game, Rules};

type Result<T> = std::result::Result<T, Box<GameError>>;

/// The rules for a record that doesn't state its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct AssumedRules {
    pub(super) rules: Rules,
    /// Whether a record may not state another edition.
    pub(super) is_required: bool,
}

pub(super) fn record(tokens: &[Token], assumed: AssumedRules) -> Result<Record> {
    let section = TagSection::read(tokens)?;
    let stated = section.edition(assumed)?;
    let rules =
        Rules { edition: stated.unwrap_or(assumed.rules.edition), ko: section.ko(assumed)? };
    replay(&section, rules).map_err(|mut error| {
        if stated.is_none() && matches!(error.fault, Fault::Illegal(..)) {
            let fits = |&edition: &Edition| replay(&section, Rules { edition, ..rules }).is_ok();
            let fits = Edition::ALL.iter().copied().find(fits);
            let hint = EditionHint { tried: rules.edition, was_chosen: assumed.is_required, fits };
            error.hint = (assumed.is_required || fits.is_some()).then_some(hint);
        }
        error
    })
}

fn error(line: usize, fault: Fault) -> Box<GameError> {
    Box::new(GameError { line, due: None, fault, hint: None })
}

/// A game's tags, and the tokens that they came from.
struct TagSection<'a> {
    tags: Tags,
    tokens: &'a [Token<'a>],
}

impl<'a> TagSection<'a> {
    fn read(tokens: &'a [Token<'a>]) -> Result<Self> {
        let mut tags = Tags::default();
        for token in tokens.iter().take_while(|t| t.is_tag() || matches!(t.kind, Kind::Comment(_)))
        {
            match &token.kind {
                Kind::Broken(fault) => return Err(error(token.line, fault.clone())),
                Kind::Tag(name, value) => {
                    let derived = tags::DERIVED.into_iter().find(|d| d.eq_ignore_ascii_case(name));
                    match derived.zip(tags.get(name)) {
                        None => tags.push(name, value),
                        Some((_, earlier)) if earlier == value => {}
                        Some((name, _)) => return Err(error(token.line, Fault::TagTwice(name))),
                    }
                }
                _ => {}
            }
        }
        let section = Self { tags, tokens };
        section.parse(tags::FORMAT, |text| match text.parse() {
            Ok(1..=tags::FORMAT_VERSION) => Ok(()),
            _ => Err(Fault::Format(excerpt(text))),
        })?;
        Ok(section)
    }

    /// Parses a tag's value. It is `None` if the tag is missing, or has one of PGN's values for
    /// "unknown".
    fn parse<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, Fault>,
    ) -> Result<Option<T>> {
        let found = self.tokens.iter().find_map(|token| match &token.kind {
            Kind::Tag(known, value) if known.eq_ignore_ascii_case(name) => {
                Some((token.line, value.trim()))
            }
            _ => None,
        });
        let found = found.filter(|(_, value)| !matches!(*value, "" | "?"));
        found.map(|(line, value)| parse(value).map_err(|fault| error(line, fault))).transpose()
    }

    /// Reads the `Variant` tag. The year may follow the game's name, as in `Leiserchess 2016`.
    fn edition(&self, assumed: AssumedRules) -> Result<Option<Edition>> {
        let edition = self.parse(tags::VARIANT, |text| {
            let name = text.to_lowercase();
            let year = name.strip_prefix("leiserchess").unwrap_or(text);
            let year = year.trim_start_matches([' ', '-', '_']);
            if year.is_empty() {
                return Ok(None);
            }
            let (stated, chosen) = (year.parse().map_err(Fault::Variant)?, assumed.rules.edition);
            match assumed.is_required && stated != chosen {
                true => Err(Fault::OtherEdition { stated, chosen }),
                false => Ok(Some(stated)),
            }
        })?;
        Ok(edition.flatten())
    }

    /// Reads the `Ko` tag. A record of this program's has one whenever Ko is off, so there none
    /// means on.
    fn ko(&self, assumed: AssumedRules) -> Result<bool> {
        let stated = self.parse(tags::KO, |text| match text.to_lowercase().as_str() {
            "on" | "1" | "true" => Ok(true),
            "off" | "0" | "false" => Ok(false),
            _ => Err(Fault::Ko(excerpt(text))),
        })?;
        Ok(stated.unwrap_or(assumed.rules.ko || self.tags.get(tags::FORMAT).is_some()))
    }
}

/// The moves so far, and the notes before, between and after them.
struct Movetext {
    game: Game,
    notes: Vec<Vec<Note>>,
    result: GameResult,
}

fn replay(section: &TagSection, rules: Rules) -> Result<Record> {
    let start = section.parse(tags::FEN, |fen| Game::from_fen(rules, fen).map_err(Fault::Fen))?;
    let result = section
        .parse(tags::RESULT, |text| GameResult::parse(text).ok_or(Fault::Result(excerpt(text))))?;
    let mut movetext = Movetext {
        game: start.unwrap_or_else(|| Game::new(rules)),
        notes: vec![Vec::new()],
        result: result.unwrap_or(GameResult::Unfinished),
    };
    let mut tokens = section.tokens.iter();
    while let Some(token) = tokens.next() {
        movetext.take(token, &mut tokens).map_err(|mut error| {
            let is_result = matches!(token.kind, Kind::Result(_));
            error.due =
                (!is_result).then(|| move_number(&movetext.game, movetext.game.moves().len()));
            error
        })?;
    }

    let mut record = Record::with_tags(movetext.game, section.tags.clone());
    record.set_result(movetext.result);
    let mut notes = movetext.notes.into_iter();
    record.preface = notes.next().unwrap_or_default();
    notes.enumerate().for_each(|(index, notes)| *record.notes_mut(index) = notes);
    Ok(record)
}

impl Movetext {
    fn take(&mut self, token: &Token, rest: &mut std::slice::Iter<Token>) -> Result<()> {
        let refuse = |fault| error(token.line, fault);
        let note = match token.kind {
            Kind::Tag(..) | Kind::MoveNumber(_) => return Ok(()),
            Kind::Word(word) => return self.play(word).map_err(refuse),
            Kind::Result(ending) => return self.end(ending).map_err(refuse),
            Kind::Close => return Err(refuse(Fault::Unopened(')'))),
            Kind::Broken(ref fault) => return Err(refuse(fault.clone())),
            Kind::Comment(text) => Note::Comment(on_one_line(text)),
            Kind::Glyph(number) => Note::Glyph(number),
            Kind::Open => Note::Variation(variation(token.line, rest)?),
        };
        self.notes[self.game.moves().len()].push(note);
        Ok(())
    }

    fn play(&mut self, word: &str) -> std::result::Result<(), Fault> {
        let mv = word.parse().map_err(Fault::Unreadable)?;
        self.game.play(mv).map_err(|why| Fault::Illegal(mv, why))?;
        self.notes.push(Vec::new());
        Ok(())
    }

    fn end(&mut self, ending: GameResult) -> std::result::Result<(), Fault> {
        match (self.result, ending) {
            (_, GameResult::Unfinished) => {}
            (GameResult::Unfinished, _) => self.result = ending,
            (tag, _) if tag != ending => return Err(Fault::TwoResults { tag, ending }),
            _ => {}
        }
        Ok(())
    }
}

/// Takes the tokens up to the `)` that matches a `(` on `line`.
fn variation(line: usize, tokens: &mut std::slice::Iter<Token>) -> Result<Variation> {
    let (mut text, mut depth) = ("(".to_owned(), 1_usize);
    for token in tokens {
        if !text.ends_with('(') && !matches!(token.kind, Kind::Close) {
            text.push(' ');
        }
        match token.kind {
            Kind::Open => (depth, text) = (depth + 1, text + "("),
            Kind::Close => (depth, text) = (depth - 1, text + ")"),
            Kind::Word(word) | Kind::MoveNumber(word) => {
                text += &word.replace(char::is_control, "_")
            }
            Kind::Comment(comment) => text += &Note::Comment(comment.to_owned()).to_string(),
            Kind::Glyph(number) => text += &Note::Glyph(number).to_string(),
            Kind::Result(result) => text += &result.to_string(),
            Kind::Broken(ref fault) => return Err(error(token.line, fault.clone())),
            Kind::Tag(..) => break,
        }
        if depth == 0 {
            return Ok(Variation(text));
        }
    }
    Err(error(line, Fault::Unclosed('(')))
}
