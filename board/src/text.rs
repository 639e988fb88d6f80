//! Tidying of text as people type and save it.

/// The words of `text`, without byte-order marks and `#` comments.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .flat_map(|line| line.split('#').next())
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || c == '\u{feff}'))
        .filter(|word| !word.is_empty())
}

/// Shortens a user's text and escapes its control characters, for a one-line message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
