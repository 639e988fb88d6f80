//! What may follow a move: comments, glyphs and variations.

use std::fmt;

/// A remark on a move. It is displayed as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Free text. It is written in braces, with any inside it turned into parentheses, and with
    /// single spaces for all white space.
    Comment(String),
    /// A numeric annotation glyph, such as 2 for `?` and 4 for `??`.
    Glyph(u8),
    /// Other moves that could have been played.
    Variation(Variation),
}

/// The text of a variation, with its parentheses. Its moves are not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation(pub(super) String);

impl Variation {
    /// Whether it is nothing but moves: no comment, no glyph, and no variation within it.
    pub fn is_plain(&self) -> bool {
        !self.0[1..].contains(['(', '{', '$'])
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Comment(text) => {
                write!(f, "{{{}}}", on_one_line(text).replace('{', "(").replace('}', ")"))
            }
            Self::Glyph(number) => write!(f, "${number}"),
            Self::Variation(Variation(text)) => f.write_str(text),
        }
    }
}

pub(super) fn on_one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The symbols that people write for glyphs. One that begins with another comes before it.
const SYMBOLS: [(&str, u8); 36] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=/∞", 44),
    ("=∞", 44),
    ("=/+", 15),
    ("=+", 15),
    ("=", 10),
    ("∞", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("⨀", 22),
    ("⊙", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⊕", 138),
    ("∆", 140),
    ("⌓", 142),
];

/// The glyph that `text` begins with, as a symbol or as `$` and its number, and the text after it.
pub(super) fn leading_glyph(text: &str) -> Option<(u8, &str)> {
    if let Some(number) = text.strip_prefix('$') {
        let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
        return Some((number[..number.len() - after.len()].parse().ok()?, after));
    }
    SYMBOLS.into_iter().find_map(|(symbol, glyph)| Some((glyph, after_symbol(text, symbol)?)))
}

/// The rest of `text`, if it begins with `symbol`. A word processor's dashes count as hyphens.
pub(super) fn after_symbol<'a>(text: &'a str, symbol: &str) -> Option<&'a str> {
    symbol.chars().try_fold(text, |rest, c| match c {
        '-' => rest.strip_prefix(['-', '–', '—', '−']),
        _ => rest.strip_prefix(c),
    })
}
