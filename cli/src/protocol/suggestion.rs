//! The error for a misspelt word.

use leiserchess_support::suggest;
use leiserchess_support::text::excerpt;

/// Says that there is no `what` named `word`, and suggests the nearest of the `known` names.
pub(super) fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let word = excerpt(word);
    let nearest = suggest::nearest(&word, known).unwrap_or_default();
    format!("there is no {what} `{word}`; the nearest is `{nearest}`")
}
