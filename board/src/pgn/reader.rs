//! Reading a text of many games.

use std::iter::Peekable;
use std::ops::Range;

use super::error::PgnError;
use super::outline::Outline;
use super::record::Record;
use super::replay::{self, AssumedRules};
use super::tokens::{Kind, Token, Tokens};
use crate::{Edition, Rules};

/// Gives a [`Record`] or an error for each game of a text. A broken game doesn't affect the rest.
///
/// A game ends at its result, at the next game's tags, where the move numbers start again, or with
/// the text. Comments between games belong to none, nor does a title above the first game's tags.
#[derive(Debug)]
pub struct Reader<'a> {
    tokens: Peekable<Tokens<'a>>,
    assumed: AssumedRules,
    games: usize,
    span: Range<usize>,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    /// A reader that assumes the default [`Rules`] where a record states none.
    pub fn new(text: &'a str) -> Self {
        let assumed = AssumedRules { rules: Rules::default(), is_required: false };
        let tokens = after_title(Tokens::new(text).peekable());
        Self { tokens, assumed, games: 0, span: 0..0, warnings: Vec::new() }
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

    /// What had to be overlooked to read the game that was returned last, such as a referee's
    /// moves after a flag fell. Each message gives the game and the line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The next game, without playing its moves. That is quicker, and suits any edition.
    pub fn next_outline(&mut self) -> Option<Result<Outline<'a>, PgnError>> {
        let tokens = self.next_game()?;
        Some(Outline::read(&tokens, self.games))
    }

    /// The next game's tokens, of which there is at least one.
    fn next_game(&mut self) -> Option<Vec<Token<'a>>> {
        while self.tokens.next_if(|token| matches!(token.kind, Kind::Comment(_))).is_some() {}
        let mut game = GameTokens::default();
        while let Some(token) = self.tokens.next_if(|token| !game.ends_before(token)) {
            game.push(token);
        }
        self.span = game.tokens.first()?.span.start..game.tokens.last()?.span.end;
        self.games += 1;
        self.warnings.clear();
        Some(game.tokens)
    }
}

/// Skips any prose between the start of the text and the first tag.
fn after_title(tokens: Peekable<Tokens>) -> Peekable<Tokens> {
    let is_prose = |token: &Token| {
        !token.is_movetext()
            && !matches!(token.kind, Kind::Tag(..) | Kind::Result(_) | Kind::Broken(_))
    };
    let mut after = tokens.clone();
    while after.next_if(is_prose).is_some() {}
    let is_title = after.peek().is_some_and(|token| matches!(token.kind, Kind::Tag(..)));
    if is_title { after } else { tokens }
}

/// One game's tokens so far, and what decides where it ends.
#[derive(Default)]
struct GameTokens<'a> {
    tokens: Vec<Token<'a>>,
    /// How many variations are open.
    depth: usize,
    plies: usize,
    has_event: bool,
    has_movetext: bool,
    /// Whether anything but tags and comments has come, be it only stray text.
    has_left_tags: bool,
    has_result: bool,
}

impl<'a> GameTokens<'a> {
    fn push(&mut self, token: Token<'a>) {
        self.has_movetext = self.has_movetext || token.is_movetext();
        self.has_left_tags |= !token.is_tag() && !matches!(token.kind, Kind::Comment(_));
        match token.kind {
            Kind::Tag("Event", _) => self.has_event = true,
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Word(_) if self.depth == 0 => self.plies += 1,
            Kind::Result(_) if self.depth == 0 => self.has_result = true,
            _ => {}
        }
        self.tokens.push(token);
    }

    /// Only a well-formed tag starts a game: a stray `[` among the moves is an error in their game,
    /// as is stray text among the tags.
    fn ends_before(&self, next: &Token) -> bool {
        let first = self.tokens.first().map(|token| &token.kind);
        match next.kind {
            _ if self.has_result => true,
            Kind::Tag("Event", _) if self.has_event => true,
            Kind::Tag(name, _) => {
                let is_repeated = matches!(first, Some(&Kind::Tag(first, _)) if first == name);
                self.has_movetext
                    || (next.follows_blank_line && (self.has_left_tags || is_repeated))
            }
            // Some people number Black's first move `1.` too.
            Kind::MoveNumber("1.") if self.depth == 0 && self.plies > 1 => true,
            Kind::MoveNumber("1." | "1") if self.depth == 0 => {
                self.plies > 0 && next.follows_blank_line
            }
            _ => false,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let tokens = self.next_game()?;
        let game = self.games;
        Some(match replay::record(&tokens, self.assumed) {
            Ok((record, warnings)) => {
                self.warnings.extend(warnings.iter().map(|text| format!("game {game}, {text}")));
                Ok(record)
            }
            Err(error) => Err(PgnError { game, error }),
        })
    }
}
