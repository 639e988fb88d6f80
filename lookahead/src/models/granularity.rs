//! How many values a heuristic can tell apart.

use std::fmt;
use std::str::FromStr;

use leiserchess_support::text::excerpt;
use serde_json::Value;

use crate::checks;
use crate::error::{Error, Result};

const MOST_CLASSES: u32 = 1_000_000;

/// The number of classes into which values are sorted. It is displayed and parsed as that number,
/// or as `inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Granularity {
    /// This many, and at least two.
    Classes(u32),
    /// Values are left as they are.
    Infinite,
}

impl Granularity {
    pub(super) fn check(list: &[Self]) -> Result {
        checks::list("granularity", list)?;
        list.iter().try_for_each(|granularity| match *granularity {
            Self::Classes(count) => checks::within("granularity", count, 2..=MOST_CLASSES),
            Self::Infinite => Ok(()),
        })
    }

    pub(super) fn to_json(self) -> Value {
        match self {
            Self::Classes(count) => count.into(),
            Self::Infinite => self.to_string().into(),
        }
    }
}

impl fmt::Display for Granularity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classes(count) => count.fmt(f),
            Self::Infinite => f.pad("inf"),
        }
    }
}

impl FromStr for Granularity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "inf" | "infinity" | "∞" => Ok(Self::Infinite),
            number => number.parse().map(Self::Classes).map_err(|_| {
                let found = excerpt(text);
                Error::input(format!("granularity must be a whole number or inf, not `{found}`"))
            }),
        }
    }
}
