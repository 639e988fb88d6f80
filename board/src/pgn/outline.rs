//! A game as it is written, without playing its moves.

use super::error::{Fault, PgnError};
use super::notes::Variation;
use super::record::GameResult;
use super::replay::{TagSection, error, final_result};
use super::tags::Tags;
use super::tokens::{Kind, Token, Tokens, main_line};
use crate::Move;

/// One game of a text, from [`Reader::next_outline`](super::Reader::next_outline). Its moves are not
/// checked, so it may be of any edition.
#[derive(Debug)]
pub struct Outline<'a> {
    /// The words of the main line.
    pub moves: Vec<WrittenMove<'a>>,
    /// The result after the moves, or else that of the `Result` tag.
    pub result: GameResult,
    /// Which game of the text it is, from 1.
    pub number: usize,
    /// The line on which it begins, from 1.
    pub line: usize,
    tags: Tags,
}

/// A move as a record has it.
#[derive(Clone, Copy, Debug)]
pub struct WrittenMove<'a> {
    /// The move, without its number and glyphs.
    pub text: &'a str,
    /// The first comment after it.
    pub comment: Option<&'a str>,
}

impl<'a> Outline<'a> {
    /// `tokens` are those of the game with this `number`, and are not empty.
    pub(super) fn read(tokens: &[Token<'a>], number: usize) -> Result<Self, PgnError> {
        let placed = |error| PgnError { game: number, error };
        let section = TagSection::read(tokens).map_err(placed)?;
        let (mut moves, mut result) = (Vec::new(), section.result().map_err(placed)?);
        for token in main_line(tokens) {
            match token.kind {
                Kind::Word(text) => moves.push(WrittenMove { text, comment: None }),
                Kind::Comment(text) => {
                    moves.last_mut().map(|last| last.comment.get_or_insert(text));
                }
                Kind::Result(ending) => {
                    let refuse = |fault: Fault| placed(error(token.line, fault));
                    result = final_result(result, ending).map_err(refuse)?;
                }
                _ => {}
            }
        }
        Ok(Self { moves, result, number, line: tokens[0].line, tags: section.tags })
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Whether it has any tag. Stray text between games has none.
    pub fn has_tags(&self) -> bool {
        self.tags.iter().next().is_some()
    }
}

impl Variation {
    /// The moves of its own line, up to any word that is no move.
    pub fn moves(&self) -> Vec<Move> {
        let tokens = Vec::from_iter(Tokens::new(&self.0).skip(1));
        let words = main_line(&tokens).filter_map(|token| match token.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        });
        words.map_while(|word| word.parse().ok()).collect()
    }
}
