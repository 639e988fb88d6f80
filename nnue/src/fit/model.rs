//! The kinds of evaluation that can be tuned.

use std::fmt;
use std::str::FromStr;

use std::sync::Arc;

use leiserchess_board::Edition;
use leiserchess_support::error::{Error, Result};
use leiserchess_support::random::Random;

use super::adam::fit;
use super::samples::Sample;
use crate::weights::{LINEAR_LANES, NETWORK_LANES, Weights};

/// The kind of evaluation to fit. It is displayed and parsed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// A weight for each feature.
    Linear,
    /// That, and a layer of hidden units.
    Network,
}

impl Model {
    /// Every model.
    pub const ALL: [Self; 2] = [Self::Linear, Self::Network];

    /// Makes `epochs` passes over the samples, starting from the `earlier` weights of this model or
    /// else from random ones. Returns the weights before and after.
    pub fn fit(
        self,
        edition: Edition,
        earlier: Option<&Weights>,
        random: Random,
        samples: &mut [Sample],
        epochs: u32,
    ) -> [Arc<Weights>; 2] {
        match self {
            Self::Linear => fit::<LINEAR_LANES>(edition, earlier, random, samples, epochs),
            Self::Network => fit::<NETWORK_LANES>(edition, earlier, random, samples, epochs),
        }
    }

    /// The length of each row of its weights.
    pub fn lanes(self) -> usize {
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
