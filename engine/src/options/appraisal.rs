//! Which evaluation the strong profile uses.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use leiserchess_board::Edition;
use leiserchess_board::kernel::excerpt;

use super::OptionError;
use crate::learned::Weights;

/// The value of the option `evaluation`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Appraisal {
    /// The edition's built-in weights.
    Learned,
    Classic,
    /// Weights that were read when the option was set.
    File {
        path: String,
        weights: Arc<Weights>,
    },
}

impl Appraisal {
    /// The weights for a game of `edition`; `None` for the classic evaluation.
    pub(crate) fn weights(&self, edition: Edition) -> Result<Option<Arc<Weights>>, OptionError> {
        match self {
            Self::Learned => Ok(Some(Weights::built_in(edition))),
            Self::Classic => Ok(None),
            Self::File { weights, .. } if weights.edition() == edition => Ok(Some(weights.clone())),
            Self::File { path, weights } => Err(OptionError::because(format!(
                "the weights in `{}` are for the {} rules, not those of {edition}",
                excerpt(path),
                weights.edition()
            ))),
        }
    }
}

impl FromStr for Appraisal {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        match text.to_ascii_lowercase().as_str() {
            "learned" => Ok(Self::Learned),
            "classic" => Ok(Self::Classic),
            _ => match read_weights(Path::new(text)) {
                Ok(weights) => Ok(Self::File { path: text.to_owned(), weights: Arc::new(weights) }),
                Err(cause) => {
                    let expected = "learned, classic or a file of weights";
                    let refusal = OptionError::value("evaluation", expected, text);
                    Err(OptionError::because(format!("{refusal}: {cause}")))
                }
            },
        }
    }
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Learned => "learned",
            Self::Classic => "classic",
            Self::File { path, .. } => path,
        })
    }
}

fn read_weights(path: &Path) -> io::Result<Weights> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Weights::MAX_BYTES).read_to_end(&mut bytes)?;
    Weights::from_bytes(&bytes).map_err(io::Error::other)
}
