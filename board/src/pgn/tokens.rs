//! Splitting PGN into tokens.

use std::ops::Range;

use super::error::Fault;
use super::notes::leading_glyph;
use super::record::GameResult;
use super::tags::is_name_char;
use crate::Move;
use crate::text::excerpt;

#[derive(Clone, Debug)]
pub(super) enum Kind<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    Glyph(u8),
    /// A move number, with its dots if it has any.
    MoveNumber(&'a str),
    /// Any other word, which must be a move.
    Word(&'a str),
    Open,
    Close,
    Result(GameResult),
    Broken(Fault),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) line: usize,
    pub(super) span: Range<usize>,
    pub(super) follows_blank_line: bool,
}

impl Token<'_> {
    /// Whether it is a move or a numbered move's start, and not just stray text.
    pub(super) fn is_movetext(&self) -> bool {
        match self.kind {
            Kind::Word(word) => word.parse::<Move>().is_ok(),
            Kind::MoveNumber(number) => number == "1.",
            _ => false,
        }
    }

    /// Whether it is a tag, or was meant as one.
    pub(super) fn is_tag(&self) -> bool {
        matches!(self.kind, Kind::Tag(..) | Kind::Broken(Fault::Tag(_)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn advance(&mut self, length: usize) {
        let bytes = self.text.as_bytes();
        let passed = &bytes[self.at..self.at + length];
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        // Nearly all tokens lie within a line, and this test is quicker than the count.
        if passed.iter().fold(false, |found, &byte| found | (byte <= b'\r')) {
            self.line += (self.at..self.at + length).filter(ends_line).count();
        }
        self.at += length;
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let line_before = self.line;
        self.advance(self.rest().find(|c| !is_gap(c))?);
        let (rest, start, line) = (self.rest(), self.at, self.line);
        let (kind, length) = match rest.as_bytes()[0] {
            b'[' => tag(rest),
            b'{' => comment(rest),
            b';' | b'#' | b'%' => {
                let whole = first_line(rest);
                (Kind::Comment(&whole[1..]), whole.len())
            }
            b'(' => (Kind::Open, 1),
            b')' => (Kind::Close, 1),
            closer @ (b'}' | b']') => (Kind::Broken(Fault::Unopened(closer.into())), 1),
            _ => word(rest),
        };
        self.advance(length);
        Some(Token { kind, line, span: start..self.at, follows_blank_line: line > line_before + 1 })
    }
}

fn is_gap(c: char) -> bool {
    // Old Windows programs end a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn first_line(text: &str) -> &str {
    &text[..text.find(LINE_ENDS).unwrap_or(text.len())]
}

fn tag(text: &str) -> (Kind<'_>, usize) {
    match parse_tag(text) {
        Some((name, value, length)) => (Kind::Tag(name, value), length),
        None => {
            let line = first_line(text);
            (Kind::Broken(Fault::Tag(excerpt(line.trim_end()))), line.len())
        }
    }
}

/// A tag's name, value and length in bytes.
fn parse_tag(text: &str) -> Option<(&str, String, usize)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let inner = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let (name, rest) = inner.split_at(inner.find(|c| !is_name_char(c)).filter(|&end| end > 0)?);
    let rest = rest.trim_start_matches(is_blank);
    let closers = if rest.starts_with('"') { &QUOTES[..1] } else { &QUOTES[..] };
    let rest = rest.strip_prefix(QUOTES)?;
    // Not every writer escapes. Then a backslash may end the value, as in `"D:\games\"`, and with
    // escapes the value would not end at all, or would take in the next tag's opening quote.
    let plain = tag_value(rest, closers, false)?;
    let escaped = tag_value(rest, closers, true).filter(|(_, after)| {
        let extra = plain.1.get(..plain.1.len().saturating_sub(after.len())).unwrap_or_default();
        !extra.split_once(" \"").is_some_and(|(_, value)| value.contains('"'))
    });
    let (value, after) = escaped.unwrap_or(plain);
    Some((name, value, text.len() - after.len()))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && !LINE_ENDS.contains(&c)
}

/// A value, and what follows its tag. A quote ends it only before the bracket. It may go on for a
/// few lines, as when it was wrapped or has a stray line end, but not into another tag.
fn tag_value<'a>(text: &'a str, closers: &[char], has_escapes: bool) -> Option<(String, &'a str)> {
    const MAX_LINE_ENDS: usize = 3;
    let (mut chars, mut value, mut line_ends) = (text.chars(), String::new(), 0);
    while let Some(c) = chars.next().filter(|&c| c != '[' || line_ends == 0) {
        let rest = chars.as_str();
        if has_escapes && c == '\\' && rest.starts_with(['\\', '"']) {
            value.extend(chars.next());
        } else if closers.contains(&c)
            && let Some(after) = rest.trim_start().strip_prefix(']')
        {
            return Some((value, after));
        } else if !LINE_ENDS.contains(&c) {
            value.push(c);
        } else if line_ends == MAX_LINE_ENDS {
            break;
        } else if !(c == '\r' && rest.starts_with('\n')) {
            line_ends += 1;
            value.push(' ');
        }
    }
    None
}

/// Reads a comment in braces. An unclosed one ends at the next tag after a blank line, so that it
/// doesn't swallow the next game.
fn comment(text: &str) -> (Kind<'_>, usize) {
    for (at, byte) in text.bytes().enumerate().filter(|&(_, byte)| matches!(byte, b'}' | b'[')) {
        if byte == b'}' {
            return (Kind::Comment(&text[1..at]), at + 1);
        }
        let gap = &text[text[..at].trim_end().len()..at];
        let follows_blank_line = LINE_ENDS.iter().any(|&end| gap.matches(end).count() > 1);
        if follows_blank_line && parse_tag(&text[at..]).is_some() {
            return (Kind::Broken(Fault::Unclosed('{')), at);
        }
    }
    (Kind::Broken(Fault::Unclosed('{')), text.len())
}

/// Reads a result, a glyph, a move number or a move. Whatever is joined to its end, as in `d3d4±`
/// or `b5U*`, is left for the next token.
fn word(text: &str) -> (Kind<'_>, usize) {
    const DOTS: [char; 2] = ['.', '…'];
    let whole = whole_word(text);
    let up_to = |after: &str| whole.len() - after.len();
    if !whole.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let after_digits = whole.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_digits.is_empty() || after_digits.starts_with(DOTS) {
            let length = up_to(after_digits.trim_start_matches(DOTS));
            // Black's moves are also numbered `1. ...`.
            let length = length + if text[length..].starts_with(" ...") { 4 } else { 0 };
            return (Kind::MoveNumber(&text[..length]), length);
        }
        if let Some(result) = GameResult::parse(whole) {
            return (Kind::Result(result), whole.len());
        }
        // The next game may follow at once. Several stars are a decoration, and no result.
        if whole.starts_with("*1.") {
            return (Kind::Result(GameResult::Unfinished), 1);
        }
        if let Some((glyph, after)) = leading_glyph(whole) {
            return (Kind::Glyph(glyph), up_to(without_check_marks(after)));
        }
    }
    let (mv, after) = split_move(whole).unwrap_or((whole, ""));
    (Kind::Word(mv), up_to(after))
}

/// The text up to the next gap or bracket.
fn whole_word(text: &str) -> &str {
    let ends = |&(at, c): &(usize, char)| {
        at > 0 && !c.is_ascii_alphanumeric() && (is_gap(c) || "[]{}();$".contains(c))
    };
    // Look at 200 characters at most, or `1.1.1.…` would take quadratic time.
    let ahead = text.char_indices().enumerate().find(|(count, next)| *count > 200 || ends(next));
    &text[..ahead.map_or(text.len(), |(_, (at, _))| at)]
}

/// Splits a word where a glyph or a result is joined to it.
fn split_move(word: &str) -> Option<(&str, &str)> {
    let marks = word.find(|c: char| !c.is_ascii_alphanumeric()).filter(|&at| at > 0)?;
    let after = without_check_marks(&word[marks..]);
    if after.is_empty() || after.starts_with("*1.") || leading_glyph(after).is_some() {
        return Some((&word[..marks], after));
    }
    // A result may begin with a digit, which then looks like the end of the move.
    let mut splits = [marks, marks - 1].into_iter().map(|at| word.split_at(at));
    splits.find(|(mv, after)| GameResult::parse(after).is_some() && mv.parse::<Move>().is_ok())
}

/// Drops chess's `+` and `#` from the front, unless they begin a glyph.
fn without_check_marks(mut text: &str) -> &str {
    while let Some(after) = text.strip_prefix(['+', '#']).filter(|_| leading_glyph(text).is_none())
    {
        text = after;
    }
    text
}

/// The tokens outside variations.
pub(super) fn main_line<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    let mut depth = 0_usize;
    tokens.iter().filter(move |token| {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    })
}
