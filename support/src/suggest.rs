//! "Did you mean": the known name that is nearest to a misspelt one, by Jaro–Winkler similarity.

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

/// The nearest of the `known` names, if `name` is near enough to be a typo of it.
pub fn typo_of<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, known).filter(|nearest| strsim::jaro_winkler(name, nearest) > 0.8)
}
