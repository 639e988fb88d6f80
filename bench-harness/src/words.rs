//! Small pieces of English for messages and reports.

use std::fmt::Display;

use leiserchess_support::text::printable;

/// Quotes a user's value for a message, cut short to fit on a line.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", printable(&start))
}

/// "1 worker", "2 workers".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// "1 worker", "2 and 4 workers".
pub(crate) fn workers(counts: &[u32]) -> String {
    counted(listed_briefly(counts), "worker")
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Like [`listed`], but a long list ends in "and 7 more".
pub(crate) fn listed_briefly(items: impl IntoIterator<Item: Display>) -> String {
    const MOST: usize = 24;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    listed(shown)
}
