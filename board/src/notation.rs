//! Moves as text.

use std::fmt;
use std::str::FromStr;

use crate::text::{excerpt, words};
use crate::{Move, Square, Turn};

/// Text that is no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{text}` is not a move: write a step as d3e4 or a turn as d3R, d3U or d3L (squares a0-h7)"
)]
pub struct NotationError {
    text: String,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.turn() {
            None => format!("{}{}", self.from(), self.to()),
            Some(Turn::Right) => format!("{}R", self.from()),
            Some(Turn::About) => format!("{}U", self.from()),
            Some(Turn::Left) => format!("{}L", self.from()),
        };
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Letters may be in either case. Victims named after the move, as in `c2b1xf6`, are ignored.
impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_move(text.trim().to_ascii_lowercase().as_bytes())
            .ok_or_else(|| NotationError { text: excerpt(text) })
    }
}

fn parse_move(text: &[u8]) -> Option<Move> {
    let mut parts = text.split(|&byte| byte == b'x');
    let (from, action) = parts.next()?.split_at_checked(2)?;
    let from = parse_square(from)?;
    let parsed = match action {
        b"r" => Move::rotate(from, Turn::Right),
        b"u" => Move::rotate(from, Turn::About),
        b"l" => Move::rotate(from, Turn::Left),
        to => Move::step(from, parse_square(to)?),
    };
    parts.all(|victim| parse_square(victim).is_some()).then_some(parsed)
}

fn parse_square(text: &[u8]) -> Option<Square> {
    let &[file, rank] = text else { return None };
    Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'0'))
}

/// The moves of a list, without commas, comments and move numbers.
pub(crate) fn move_words(list: &str) -> impl Iterator<Item = &str> {
    words(list)
        .flat_map(|word| word.split(','))
        .map(without_move_number)
        .filter(|word| !word.is_empty())
}

/// Strips `12.` or `12...` from the front.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() { after_dots } else { word }
}
