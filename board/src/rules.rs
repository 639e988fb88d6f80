//! Which rules a game is played under.

use crate::Edition;

/// The rules of a game. The default is the 2013 edition, with Ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The year's rule set.
    pub edition: Edition,
    /// Whether Ko applies. The course's engine can switch it off, for debugging.
    pub ko: bool,
}

impl From<Edition> for Rules {
    fn from(edition: Edition) -> Self {
        Self { edition, ko: true }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Edition::default().into()
    }
}
