//! Reading a text of many games.

use std::iter::Peekable;
use std::ops::Range;

use super::error::PgnError;
use super::record::Record;
use super::replay::{self, AssumedRules};
use super::tokens::{Kind, Token, Tokens};
use crate::{Edition, Rules};

/// Gives a [`Record`] or an error for each game of a text. A broken game doesn't affect the rest.
///
/// A game ends at its result, at the next game's tags, or with the text. Comments between games
/// belong to none.
#[derive(Debug)]
pub struct Reader<'a> {
    tokens: Peekable<Tokens<'a>>,
    assumed: AssumedRules,
    games: usize,
    span: Range<usize>,
}

impl<'a> Reader<'a> {
    /// A reader that assumes the default [`Rules`] where a record states none.
    pub fn new(text: &'a str) -> Self {
        let assumed = AssumedRules { rules: Rules::default(), is_required: false };
        Self { tokens: Tokens::new(text).peekable(), assumed, games: 0, span: 0..0 }
    }

    /// Assumes these rules where a record states none.
    #[must_use]
    pub fn default_rules(mut self, rules: Rules) -> Self {
        let edition =
            if self.assumed.is_required { self.assumed.rules.edition } else { rules.edition };
        self.assumed.rules = Rules { edition, ..rules };
        self
    }

    /// Assumes this edition where a record states none, and refuses a record that states another.
    #[must_use]
    pub fn require_edition(mut self, edition: Edition) -> Self {
        self.assumed =
            AssumedRules { rules: Rules { edition, ..self.assumed.rules }, is_required: true };
        self
    }

    /// The byte range in the text of the game that was returned last.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn next_game(&mut self) -> Vec<Token<'a>> {
        while self.tokens.next_if(|token| matches!(token.kind, Kind::Comment(_))).is_some() {}
        let (mut game, mut depth) = (Vec::new(), 0_usize);
        let (mut has_moves, mut has_event) = (false, false);
        let is_event = |token: &Token| matches!(token.kind, Kind::Tag("Event", _));
        while let Some(token) = self
            .tokens
            .next_if(|token| !((has_moves && starts_game(token)) || (has_event && is_event(token))))
        {
            has_event |= is_event(&token);
            has_moves |= !token.is_tag() && !matches!(token.kind, Kind::Comment(_));
            let is_last = depth == 0 && matches!(token.kind, Kind::Result(_));
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            game.push(token);
            if is_last {
                break;
            }
        }
        game
    }
}

/// Only a well-formed tag starts a game. A stray `[` among the moves is an error in their game.
fn starts_game(token: &Token) -> bool {
    matches!(token.kind, Kind::Tag(..))
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let tokens = self.next_game();
        self.span = tokens.first()?.span.start..tokens.last()?.span.end;
        self.games += 1;
        let record = replay::record(&tokens, self.assumed);
        Some(record.map_err(|error| PgnError { game: self.games, error }))
    }
}
