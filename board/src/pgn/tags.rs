//! The tag pairs at the head of a record.

use std::fmt;

pub(super) const RESULT: &str = "Result";
pub(super) const TERMINATION: &str = "Termination";
pub(super) const VARIANT: &str = "Variant";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const FEN: &str = "FEN";
pub(super) const KO: &str = "Ko";
pub(super) const FORMAT: &str = "LeiserchessFormat";

/// Raise it only when an older reader would misread a record.
pub(super) const FORMAT_VERSION: u32 = 1;

/// The tags that are derived from the game, and can't be set.
pub(super) const DERIVED: [&str; 6] = [RESULT, VARIANT, SET_UP, FEN, KO, FORMAT];

pub(super) fn is_derived(name: &str) -> bool {
    DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
}

/// Names and values in order. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tags(Vec<(String, String)>);

impl Tags {
    /// PGN's seven required tags, with the values that mean "unknown".
    pub(super) fn seven_tag_roster() -> Self {
        let mut tags = Self::default();
        for name in ["Event", "Site", "Date", "Round", "White", "Black", RESULT] {
            tags.set(name, if name == "Date" { "????.??.??" } else { "?" });
        }
        tags
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        let (name, value) = (valid_name(name), value.replace(char::is_control, " "));
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value,
            None => self.0.push((name, value)),
        }
    }

    /// Adds a tag even if there is one of that name.
    pub(super) fn push(&mut self, name: &str, value: &str) {
        self.0.push((valid_name(name), value.replace(char::is_control, " ")));
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

fn valid_name(name: &str) -> String {
    if name.is_empty() { "_".to_owned() } else { name.replace(|c| !is_name_char(c), "_") }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, value)| {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
        })
    }
}
