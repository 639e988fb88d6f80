//! "Did you mean": the known name that is nearest to a misspelt one, by Jaro–Winkler similarity.

use crate::text::excerpt;

/// The nearest of the `known` names, however far. `None` only if there are none.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_by(name, known, str::to_owned)
}

/// Like [`nearest`], but names are compared as `normalize` spells them.
pub fn nearest_by<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    normalize: fn(&str) -> String,
) -> Option<&'a str> {
    let name = normalize(name);
    known.into_iter().max_by_key(|known| {
        // Six digits, so that rounding errors break no ties.
        (strsim::jaro_winkler(&name, &normalize(known)) * 1e6) as u32
    })
}

/// The nearest of the `known` names, if `name` is near enough to be a typo or a short form of it.
pub fn typo_of<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, known.into_iter().filter(|known| is_near(name, known)))
}

/// Similarity alone is not enough: it favours a common start, as in `use_book` and `use_ko`.
fn is_near(name: &str, known: &str) -> bool {
    let most_edits = (name.len().max(known.len()) / 3).max(1);
    strsim::jaro_winkler(name, known) > 0.8
        && (known.starts_with(name) || strsim::osa_distance(name, known) <= most_edits)
}

/// Says that there is no `what` called `name`, and suggests one of the `known` names if it is near.
/// Those are in lower case.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name = excerpt(name);
    match typo_of(&name.to_ascii_lowercase(), known) {
        Some(nearest) => format!("there is no {what} `{name}`; the nearest is `{nearest}`"),
        None => format!("there is no {what} `{name}`"),
    }
}
