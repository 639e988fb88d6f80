//! The choice of localities, at run time and at build time.

use std::fmt;
use std::str::FromStr;

/// Who shares one copy of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Locality {
    /// All workers share one copy: `G`.
    Global,
    /// Each worker has its own copy: `W`.
    Worker,
    /// The workers on one core share a copy: `P`.
    Processor,
    /// Each worker has its own copy, and a thief starts from the table as it was at the split
    /// point: `I`.
    Inherited,
    /// The table is switched off, and stays empty: `N`.
    Off,
    /// The workers whose cores have the same last-level cache share a copy: `C`.
    Cache,
    /// Each worker has its own copy, and merges it with a shared one now and then: `M`. Only a history
    /// table can be merged.
    Merged,
}

impl Locality {
    /// The three localities that the thesis compares. Only these have Cargo features, and only
    /// these can be locked.
    const THESIS: [Self; 3] = [Self::Global, Self::Worker, Self::Processor];

    /// The letter that stands for it in a configuration's name.
    pub const fn letter(self) -> char {
        match self {
            Self::Global => 'G',
            Self::Worker => 'W',
            Self::Processor => 'P',
            Self::Inherited => 'I',
            Self::Off => 'N',
            Self::Cache => 'C',
            Self::Merged => 'M',
        }
    }

    /// Reads the part of a name before its `K` or `B`, and says whether the table is locked.
    fn parse(letters: &str) -> Option<(Self, bool)> {
        let (letter, locked) = letters.strip_prefix('L').map_or((letters, false), |l| (l, true));
        let unlockable =
            [Self::Inherited, Self::Off, Self::Cache, Self::Merged].into_iter().filter(|_| !locked);
        let mut known = Self::THESIS.into_iter().chain(unlockable);
        known.find(|each| letter.chars().eq([each.letter()])).map(|each| (each, locked))
    }
}

/// Whether this build has each locality, in the order of `Locality::THESIS`.
type Built = [bool; 3];

const FEATURE_SUFFIXES: [&str; 3] = ["global", "worker", "processor"];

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

/// Returns the `best` locality if this build has it, and otherwise the least shared one that it
/// has.
const fn preferred(best: Locality, built: Built) -> Locality {
    match built {
        _ if built[best as usize] => best,
        [_, true, _] => Locality::Worker,
        [_, _, true] => Locality::Processor,
        [true, _, _] => Locality::Global,
        _ => panic!("enable at least one `killers-*` feature and one `history-*` feature"),
    }
}

/// The localities of the killer table and of the best-move history.
///
/// It is displayed as `WK/PB`, and parsed also from `wk/pb`, `WK-PB` and `WKPB`. The default is
/// `WK/GB` if this build has it. An `L` before `G`, `W` or `P` puts each copy of that table behind
/// a lock, as in `LGK/WB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct TableConfig {
    /// Who shares a killer table.
    pub killers: Locality,
    /// Who shares a history table.
    pub history: Locality,
    killers_locked: bool,
    history_locked: bool,
}

/// A configuration that is misspelt, or missing from this build.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TableConfigError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(
        "`{0}` is not a table configuration: give the killer table (GK, WK or PK), then the \
         history table (GB, WB or PB), as in WK/PB; either may also be one for each cache \
         (CK, CB), inherited (IK, IB), off (NK, NB) or locked (LGK, LWB and so on), \
         and the history may be merged (MB)"
    )]
    Misspelt(String),
    #[error("{0} is not in this build: it needs the Cargo feature `{1}-{2}`")]
    NotBuilt(TableConfig, &'static str, &'static str),
    #[error("the killer table can't be merged; only the history can, as in WK/MB")]
    MergedKillers,
}

impl TableConfig {
    /// The configuration with these localities, if this build has them.
    pub fn new(killers: Locality, history: Locality) -> Result<Self, TableConfigError> {
        if killers == Locality::Merged {
            return Err(TableConfigError(Fault::MergedKillers));
        }
        let config = Self { killers, history, ..DEFAULT };
        for (table, built, locality) in
            [("killers", KILLERS_BUILT, killers), ("history", HISTORY_BUILT, history)]
        {
            if built.get(locality as usize) == Some(&false) {
                let fault = Fault::NotBuilt(config, table, FEATURE_SUFFIXES[locality as usize]);
                return Err(TableConfigError(fault));
            }
        }
        Ok(config)
    }

    /// Those of the thesis's nine configurations that this build has, from `GK/GB` to `PK/PB`.
    pub fn all() -> Vec<Self> {
        let with_killers = |killers| Locality::THESIS.map(|history| Self::new(killers, history));
        Locality::THESIS.into_iter().flat_map(with_killers).flatten().collect()
    }

    /// Whether each copy of the killer table is behind a lock.
    pub fn locks_killers(self) -> bool {
        self.killers_locked
    }

    /// Whether each copy of the history table is behind a lock.
    pub fn locks_history(self) -> bool {
        self.history_locked
    }

    /// Whether either table has one copy for each core, or for each last-level cache.
    pub fn is_processor_local(self) -> bool {
        let follows_core = |locality| matches!(locality, Locality::Processor | Locality::Cache);
        follows_core(self.killers) || follows_core(self.history)
    }
}

impl Default for TableConfig {
    fn default() -> Self {
        DEFAULT
    }
}

/// This is a constant, so that a build which has no locality for one of the tables fails to
/// compile.
const DEFAULT: TableConfig = TableConfig {
    killers: preferred(Locality::Worker, KILLERS_BUILT),
    history: preferred(Locality::Global, HISTORY_BUILT),
    killers_locked: false,
    history_locked: false,
};

impl fmt::Display for TableConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |locality: Locality, locked| {
            format!("{}{}", if locked { "L" } else { "" }, locality.letter())
        };
        let killers = name(self.killers, self.killers_locked);
        f.pad(&format!("{killers}K/{}B", name(self.history, self.history_locked)))
    }
}

impl FromStr for TableConfig {
    type Err = TableConfigError;

    fn from_str(text: &str) -> Result<Self, TableConfigError> {
        let is_letter = |c: &char| !c.is_whitespace() && !"/-_\u{feff}".contains(*c);
        let letters: String = text.to_ascii_uppercase().chars().filter(is_letter).collect();
        if let Some((killers, history)) = letters.strip_suffix('B').and_then(|l| l.split_once('K'))
            && let Some((killers, killers_locked)) = Locality::parse(killers)
            && let Some((history, history_locked)) = Locality::parse(history)
        {
            return Ok(Self { killers_locked, history_locked, ..Self::new(killers, history)? });
        }
        let shown = text.chars().take(40).flat_map(char::escape_debug).collect();
        Err(TableConfigError(Fault::Misspelt(shown)))
    }
}

#[test]
fn the_default_is_wk_gb_or_else_something_that_is_built() {
    assert_eq!(TableConfig::default().to_string(), "WK/GB");
    for bits in 1..8 {
        let built = [0, 1, 2].map(|place| bits >> place & 1 == 1);
        assert!(Locality::THESIS.into_iter().all(|best| built[preferred(best, built) as usize]));
    }
}
