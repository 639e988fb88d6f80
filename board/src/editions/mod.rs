//! The editions of the game. Each is a [`Ruleset`] in a file of its own.

mod base;

use std::fmt;
use std::str::FromStr;

use crate::mechanics::Ruleset;
use crate::text::excerpt;

/// Declares each edition's module, and every item that lists all editions. `$d` must be a dollar
/// sign, which the inner macro needs.
macro_rules! register {
    ($d:tt $($(#[$mark:meta])? $year:literal => $file:ident::$Rules:ident,)*) => {
        $(mod $file;)*

        pub(crate) mod rulesets {
            $(pub use super::$file::$Rules;)*
        }

        /// A year's rules. It is displayed and parsed as that year. The default is 2013, on which
        /// the table-locality experiment ran.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Edition {
            $(#[doc = concat!("The rules of Fall ", $year, ".")] $(#[$mark])? $Rules,)*
        }

        impl Edition {
            /// Every edition, oldest first.
            pub const ALL: &[Self] = &[$(Self::$Rules),*];

            const fn name(self) -> &'static str {
                match self {
                    $(Self::$Rules => stringify!($year),)*
                }
            }
        }

        /// The most Pawns that one side has in any edition.
        pub const MAX_PAWNS: u32 = greatest(&[$($file::$Rules::PAWNS),*]) as u32;

        /// The most legal moves of a position in any edition.
        pub const MAX_MOVES: usize = greatest(&[$($file::$Rules::MAX_MOVES),*]);

        /// Evaluates `body` with the type `rules` bound to the edition's [`Ruleset`].
        #[macro_export]
        macro_rules! with_edition {
            ($d edition:expr, $d rules:ident => $d body:expr) => {
                match $d edition {
                    $($d crate::Edition::$Rules => {
                        type $d rules = $d crate::kernel::$Rules;
                        $d body
                    })*
                    #[allow(unreachable_patterns, reason = "other crates see an open-ended enum")]
                    _ => unreachable!("this macro lists every edition"),
                }
            };
        }
    };
}

register! { $
    #[default]
    2013 => y2013::Y2013,
    2016 => y2016::Y2016,
    2018 => y2018::Y2018,
}

const fn greatest(numbers: &[usize]) -> usize {
    let [first, rest @ ..] = numbers else { return 0 };
    let others = greatest(rest);
    if *first > others { *first } else { others }
}

impl Edition {
    /// The FEN that a game starts from.
    pub fn start_fen(self) -> &'static str {
        with_edition!(self, R => R::START)
    }

    /// The FEN of the course's endgame: two bare Kings in opposite corners.
    pub fn endgame_fen(self) -> &'static str {
        "ss7/8/8/8/8/8/8/7NN W"
    }

    /// How many Pawns each side starts with. No position has more.
    pub fn pawns(self) -> usize {
        with_edition!(self, R => R::PAWNS)
    }

    /// Benchmark positions as names and FENs: the start, and four each from the openings, middle
    /// games and endgames of engine self-play.
    pub fn suite(self) -> &'static [(&'static str, &'static str)] {
        with_edition!(self, R => R::SUITE)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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
        let found = Self::ALL.iter().find(|edition| edition.name() == name.trim());
        found.copied().ok_or_else(|| UnknownEdition(excerpt(name)))
    }
}
