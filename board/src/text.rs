//! Tidying of text as people type and save it.

pub(crate) use leiserchess_support::text::excerpt;

/// The words of `text`, without byte-order marks and `#` comments.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .flat_map(|line| line.split('#').next())
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || c == '\u{feff}'))
        .filter(|word| !word.is_empty())
}
