//! The kinds of evaluation that can be tuned.

use std::fmt;
use std::str::FromStr;

use leiserchess_engine::learned::{LINEAR_LANES, NETWORK_LANES};

use crate::error::{Error, Result};

/// The kind of evaluation to fit. It is displayed and parsed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// A weight for each feature.
    Linear,
    /// That, and a layer of hidden units.
    Network,
}

impl Model {
    pub(super) const ALL: [Self; 2] = [Self::Linear, Self::Network];

    pub(super) fn lanes(self) -> usize {
        match self {
            Self::Linear => LINEAR_LANES,
            Self::Network => NETWORK_LANES,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Network => "network",
        })
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found =
            Self::ALL.into_iter().find(|model| model.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::input("the models are linear and network"))
    }
}
