//! Options whose values are words.

use std::fmt;
use std::str::FromStr;

use super::OptionError;

macro_rules! choice {
    (
        $(#[$doc:meta])* $Choice:ident as $option:literal {
            $($(#[$variant_doc:meta])* $Variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$doc])*
        ///
        /// It is displayed as its name in the text protocol, and parsed from that in any case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $Choice {
            $($(#[$variant_doc])* $Variant,)*
        }

        impl $Choice {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$Variant,)*];
        }

        impl fmt::Display for $Choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$Variant => $name,)*
                })
            }
        }

        impl FromStr for $Choice {
            type Err = OptionError;

            fn from_str(text: &str) -> Result<Self, OptionError> {
                match text.trim().to_ascii_lowercase().replace('_', "-").as_str() {
                    $($name => Ok(Self::$Variant),)*
                    _ => Err(OptionError::value($option, &[$($name,)*].join(" or "), text)),
                }
            }
        }
    };
}

choice! {
    /// An evaluation and a set of pruning rules.
    Profile as "profile" {
        /// Those of the 2013 course engine, which the experiment measures.
        Classic = "classic",
        /// A modern search on a learned evaluation, which plays far better.
        Strong = "strong",
    }
}

choice! {
    /// How workers share a search.
    Scheduler as "scheduler" {
        /// Young siblings wait, on a work-stealing scheduler made for the search.
        Steal = "steal",
        /// Young siblings wait, by plain fork-join.
        Rayon = "rayon",
        /// Every worker searches the whole tree, and they meet only in the tables.
        LazySmp = "lazy-smp",
    }
}

choice! {
    /// Whether each worker is tied to one CPU, round-robin.
    Pinning as "pin" {
        /// Only with several workers and a processor-local table, so that engines that share a
        /// machine don't all pile onto its first CPU.
        Auto = "auto",
        /// Always.
        On = "on",
        /// Never. A worker uses the processor-local tables of whichever CPU it is on.
        Off = "off",
    }
}
