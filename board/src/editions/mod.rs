//! The editions of the game. Each is a [`Ruleset`] in a file of its own.

use std::fmt;
use std::str::FromStr;

use crate::kernel::Ruleset;
use crate::text::excerpt;

pub(crate) mod y2013;

/// A year's rules. It is displayed and parsed as that year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Fall 2013, on which the table-locality experiment ran.
    #[default]
    Y2013,
}

/// Evaluates `$body` with the type `$rules` standing for the edition's [`Ruleset`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_edition {
    ($edition:expr, $rules:ident => $body:expr) => {
        match $edition {
            $crate::Edition::Y2013 => {
                type $rules = $crate::kernel::Y2013;
                $body
            }
            #[allow(unreachable_patterns, reason = "other crates see the enum as open-ended")]
            _ => unreachable!("this macro lists every edition"),
        }
    };
}

impl Edition {
    /// Every edition, oldest first.
    pub const ALL: &[Self] = &[Self::Y2013];

    /// The FEN that a game starts from.
    pub fn start_fen(self) -> &'static str {
        with_edition!(self, R => R::START)
    }

    /// The FEN of the course's endgame: two bare Kings in opposite corners.
    pub fn endgame_fen(self) -> &'static str {
        "ss7/8/8/8/8/8/8/7NN W"
    }

    /// Benchmark positions as names and FENs: the start, and four each from the openings, middle
    /// games and endgames of engine self-play.
    pub fn suite(self) -> &'static [(&'static str, &'static str)] {
        with_edition!(self, R => R::SUITE)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(with_edition!(self, R => R::NAME))
    }
}

/// A name that is no [`Edition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an edition that this version plays (it plays {known})", known = known())]
pub struct UnknownEdition(String);

fn known() -> String {
    Edition::ALL.iter().map(Edition::to_string).collect::<Vec<_>>().join(", ")
}

impl FromStr for Edition {
    type Err = UnknownEdition;

    fn from_str(name: &str) -> Result<Self, UnknownEdition> {
        let found = Self::ALL.iter().find(|edition| edition.to_string() == name.trim());
        found.copied().ok_or_else(|| UnknownEdition(excerpt(name)))
    }
}
