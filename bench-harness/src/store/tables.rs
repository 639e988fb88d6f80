//! Names of table configurations as they are stored.

use std::cmp::Ordering;
use std::fmt;

/// The localities that the thesis compares, in its order.
const THESIS_LOCALITIES: [&str; 3] = ["G", "W", "P"];
/// The others that the engine has: locked, cache-local, merged, inherited and switched off.
const OTHER_LOCALITIES: [&str; 7] = ["LG", "LW", "LP", "C", "M", "I", "N"];
/// The name of the tables that the engine chooses, and the locality that stands for each of them.
const AUTO: &str = "AUTO";
const MAX_LOCALITY_LETTERS: usize = 4;

/// The name of one table's locality without its final `K` or `B`: the `W` of `WK`.
///
/// It is text rather than the engine's enum, so that a report can read samples of localities that
/// its own build lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LocalityName(String);

impl LocalityName {
    fn new(letters: &str) -> Option<Self> {
        let valid = (1..=MAX_LOCALITY_LETTERS).contains(&letters.len())
            && letters.bytes().all(|letter| letter.is_ascii_uppercase());
        valid.then(|| Self(letters.to_owned()))
    }

    /// Its place among global, worker-local and processor-local, if it is one of them.
    pub(crate) fn thesis_index(&self) -> Option<usize> {
        THESIS_LOCALITIES.iter().position(|&name| name == self.0)
    }
}

impl Ord for LocalityName {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |name: &Self| name.thesis_index().unwrap_or(usize::MAX);
        rank(self).cmp(&rank(other)).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for LocalityName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for LocalityName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A configuration such as `WK/PB`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TablesName {
    pub(crate) killers: LocalityName,
    pub(crate) history: LocalityName,
}

impl TablesName {
    /// Whether the two differ only in having `P` for `W`, or `W` for `P`.
    pub(crate) fn differs_only_in_p_and_w(&self, other: &Self) -> bool {
        let alike = |a: &LocalityName, b: &LocalityName| {
            a == b || [a, b].iter().all(|name| ["W", "P"].contains(&&*name.0))
        };
        alike(&self.killers, &other.killers) && alike(&self.history, &other.history)
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let letters = text.replace(['/', '-', ' '], "").to_ascii_uppercase();
        let (killers, history) = match &*letters {
            AUTO => (AUTO, AUTO),
            letters => letters.strip_suffix('B')?.split_once('K')?,
        };
        Some(Self { killers: LocalityName::new(killers)?, history: LocalityName::new(history)? })
    }

    pub(crate) fn is_auto(&self) -> bool {
        self.killers.0 == AUTO && self.history.0 == AUTO
    }

    /// Whether a build of this release with all features has it.
    pub(crate) fn is_known(&self) -> bool {
        self.is_auto()
            || [&self.killers, &self.history]
                .iter()
                .all(|name| name.thesis_index().is_some() || OTHER_LOCALITIES.contains(&&*name.0))
    }

    /// Whether it is one of the thesis's nine, which are all the same search with one worker.
    pub(crate) fn is_in_thesis(&self) -> bool {
        self.killers.thesis_index().is_some() && self.history.thesis_index().is_some()
    }
}

impl fmt::Display for TablesName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_auto() {
            f.write_str("auto")
        } else {
            write!(f, "{}K/{}B", self.killers, self.history)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree_and_unknown_localities_sort_last() {
        let mut names = ["ik/nb", "PKGB", "wk-pb", "GK/GB"].map(|n| TablesName::parse(n).unwrap());
        names.sort();
        assert_eq!(names.map(|name| name.to_string()), ["GK/GB", "WK/PB", "PK/GB", "IK/NB"]);
        for text in ["", "K/B", "WK", "WB/WK", "<b>K/GB"] {
            assert_eq!(TablesName::parse(text), None, "{text}");
        }
    }
}
