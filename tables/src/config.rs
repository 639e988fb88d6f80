//! The choice of localities, at run time and at build time.

use std::fmt;
use std::str::FromStr;

/// Who shares one copy of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Locality {
    /// All workers: `G`.
    Global,
    /// Nobody; each worker has its own: `W`.
    Worker,
    /// The workers on one core: `P`.
    Processor,
}

impl Locality {
    const ALL: [Self; 3] = [Self::Global, Self::Worker, Self::Processor];

    /// The letter that stands for it in a configuration's name.
    pub const fn letter(self) -> char {
        match self {
            Self::Global => 'G',
            Self::Worker => 'W',
            Self::Processor => 'P',
        }
    }

    const fn feature_suffix(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Worker => "worker",
            Self::Processor => "processor",
        }
    }
}

/// Whether this build has each locality, in the order of `Locality::ALL`.
type Built = [bool; 3];

const KILLERS_BUILT: Built = [
    cfg!(feature = "killers-global"),
    cfg!(feature = "killers-worker"),
    cfg!(feature = "killers-processor"),
];
const HISTORY_BUILT: Built = [
    cfg!(feature = "history-global"),
    cfg!(feature = "history-worker"),
    cfg!(feature = "history-processor"),
];

const fn preferred(built: Built) -> Locality {
    match built {
        [_, true, _] => Locality::Worker,
        [_, _, true] => Locality::Processor,
        [true, _, _] => Locality::Global,
        _ => panic!("enable at least one `killers-*` feature and one `history-*` feature"),
    }
}

/// The localities of the killer table and of the best-move history.
///
/// It is displayed as `WK/PB`, and parsed also from `wk/pb`, `WK-PB` and `WKPB`. The default is
/// `WK/WB` if this build has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct TableConfig {
    /// Who shares a killer table.
    pub killers: Locality,
    /// Who shares a history table.
    pub history: Locality,
}

/// A configuration that is misspelt, or missing from this build.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TableConfigError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(
        "`{0}` is not a table configuration: give the killer table (GK, WK or PK), then the \
         history table (GB, WB or PB), as in WK/PB"
    )]
    Misspelt(String),
    #[error("{0} is not in this build: it needs the Cargo feature `{1}-{2}`")]
    NotBuilt(TableConfig, &'static str, &'static str),
}

impl TableConfig {
    /// The configuration with these localities, if this build has them.
    pub fn new(killers: Locality, history: Locality) -> Result<Self, TableConfigError> {
        let config = Self { killers, history };
        for (table, built, locality) in
            [("killers", KILLERS_BUILT, killers), ("history", HISTORY_BUILT, history)]
        {
            if !built[locality as usize] {
                let fault = Fault::NotBuilt(config, table, locality.feature_suffix());
                return Err(TableConfigError(fault));
            }
        }
        Ok(config)
    }

    /// Those of the nine configurations that this build has, from `GK/GB` to `PK/PB`.
    pub fn all() -> Vec<Self> {
        let with_killers = |killers| Locality::ALL.map(|history| Self::new(killers, history));
        Locality::ALL.into_iter().flat_map(with_killers).flatten().collect()
    }

    /// Whether either table has one copy for each core.
    pub fn is_processor_local(self) -> bool {
        self.killers == Locality::Processor || self.history == Locality::Processor
    }
}

impl Default for TableConfig {
    fn default() -> Self {
        DEFAULT
    }
}

/// A constant, so that a build with no locality for a table fails to compile.
const DEFAULT: TableConfig =
    TableConfig { killers: preferred(KILLERS_BUILT), history: preferred(HISTORY_BUILT) };

impl fmt::Display for TableConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}K/{}B", self.killers.letter(), self.history.letter()))
    }
}

impl FromStr for TableConfig {
    type Err = TableConfigError;

    fn from_str(text: &str) -> Result<Self, TableConfigError> {
        let is_letter = |c: &char| !c.is_whitespace() && !"/-_\u{feff}".contains(*c);
        let letters: Vec<char> = text.to_ascii_uppercase().chars().filter(is_letter).collect();
        let locality = |letter| Locality::ALL.into_iter().find(|each| each.letter() == letter);
        if let [killers, 'K', history, 'B'] = letters[..]
            && let (Some(killers), Some(history)) = (locality(killers), locality(history))
        {
            return Self::new(killers, history);
        }
        let shown = text.chars().take(40).flat_map(char::escape_debug).collect();
        Err(TableConfigError(Fault::Misspelt(shown)))
    }
}
