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

/// The glyph that people write as `symbol`.
pub(super) fn glyph_of(symbol: &str) -> Option<u8> {
    Some(match symbol {
        "!" => 1,
        "?" => 2,
        "!!" => 3,
        "??" => 4,
        "!?" => 5,
        "?!" => 6,
        "=" => 10,
        "+=" | "+/=" => 14,
        "=+" | "=/+" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        _ => return symbol.strip_prefix('$')?.parse().ok(),
    })
}
