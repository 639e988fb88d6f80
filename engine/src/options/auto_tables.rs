//! `tables=auto`, which follows the sweeps in `results/locality/8-long`.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use leiserchess_search::{Config, SchedulerKind as Scheduler};
use leiserchess_tables::{Locality, TableConfig, TableConfigError};

use super::values::{Options, Profile};

pub(super) const AUTO: &str = "auto";

/// On chiplets with at most this many cores, sharing a history within each costs as little as merging.
const CORES_OF_A_CHIPLET: usize = 8;
/// With more workers than this, merging no longer seems to make the tree smaller. A history for each
/// chiplet still does, but it needs pinning, which we spare fewer workers: pinned engines that share a
/// machine would all crowd onto its first CPUs.
const WORKERS_TO_MERGE: usize = 16;

/// Who shares the killer table, and who the history table.
///
/// It is displayed as, and parsed from, `auto` or a name such as `WK/GB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableChoice {
    /// The tables that suit the machine and the other options; see [`Options::tables_in_use`].
    Auto,
    /// These tables, on any machine.
    Fixed(TableConfig),
}

impl TableChoice {
    pub(super) fn all() -> Vec<Self> {
        [Self::Auto].into_iter().chain(TableConfig::all().into_iter().map(Self::Fixed)).collect()
    }
}

impl From<TableConfig> for TableChoice {
    fn from(tables: TableConfig) -> Self {
        Self::Fixed(tables)
    }
}

impl FromStr for TableChoice {
    type Err = TableConfigError;

    fn from_str(text: &str) -> Result<Self, TableConfigError> {
        if text.eq_ignore_ascii_case(AUTO) { Ok(Self::Auto) } else { text.parse().map(Self::Fixed) }
    }
}

impl fmt::Display for TableChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad(AUTO),
            Self::Fixed(tables) => tables.fmt(f),
        }
    }
}

impl Options {
    /// The tables that a search uses: those of the field, unless it is [`TableChoice::Auto`].
    ///
    /// That chooses the default, except for several workers on a machine with caches. There the history
    /// is `WB` under `lazy-smp`. Otherwise the classic profile has `MB`, but many workers have `CB` on
    /// chiplets and `WB` elsewhere.
    pub fn tables_in_use(&self) -> TableConfig {
        self.config().tables
    }

    /// The tables for a `config` that is otherwise complete.
    pub(super) fn tables_for(&self, config: &Config) -> TableConfig {
        if let TableChoice::Fixed(tables) = self.tables {
            return tables;
        }
        let (default, advised) = (TableConfig::default(), self.advised_history(config));
        // A build may lack that locality.
        advised.and_then(|it| TableConfig::new(default.killers, it).ok()).unwrap_or(default)
    }

    /// `None` where nothing was found to beat the default.
    fn advised_history(&self, config: &Config) -> Option<Locality> {
        let is_sharing_free = config.simulate.is_some() && !self.machine.has_coherence();
        if is_sharing_free || config.workers == 1 {
            return None;
        }
        match config.scheduler {
            // Its workers repeat less of each other's work if they order their moves differently.
            Scheduler::LazySmp => Some(Locality::Worker),
            _ if self.profile != Profile::Classic => None,
            Scheduler::Steal if config.workers > WORKERS_TO_MERGE => {
                Some(if has_chiplets(config) { Locality::Cache } else { Locality::Worker })
            }
            Scheduler::Steal | Scheduler::Rayon | Scheduler::Cilk => Some(Locality::Merged),
            // `deterministic` merges the workers' writes between rounds already.
            _ => None,
        }
    }
}

fn has_chiplets(config: &Config) -> bool {
    let topology = config.topology();
    let first = topology.places().first().map(|place| place.group);
    let in_first = topology.places().iter().filter(|place| Some(place.group) == first);
    let cores = BTreeSet::from_iter(in_first.map(|place| place.core));
    topology.has_several_caches() && cores.len() <= CORES_OF_A_CHIPLET
}
