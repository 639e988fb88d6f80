//! The parts of a line before they are checked, and how to recognise them.

use crate::Move;

/// A value, or a sentence that says what is wrong with its text.
pub(super) type Parsed<T> = Result<T, String>;

/// What a row of a table or a line of EPD says.
pub(super) struct Fields {
    pub(super) name: Option<String>,
    pub(super) fen: String,
    pub(super) best: Option<String>,
    pub(super) avoid: Option<String>,
}

pub(super) fn slashes(text: &str) -> usize {
    text.matches('/').count()
}

/// Whether the cell has more slashes than a date. Even a damaged FEN does.
pub(super) fn is_like_fen(cell: &str) -> bool {
    slashes(cell) > 2
}

/// The words of a list of moves.
pub(super) fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// Reads a move, which may have a mark such as `!`.
pub(super) fn parse_move(word: &str) -> Parsed<Move> {
    word.trim_end_matches(['!', '?', '+', '#']).parse::<Move>().map_err(|why| why.to_string())
}
