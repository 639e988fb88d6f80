//! `tables=auto`, which follows the table of advice in `results/locality`.

use leiserchess_search::{Config, OptionError, Pinning, Placement, SchedulerKind as Scheduler};
use leiserchess_tables::{Locality, TableConfig};

use super::values::{Options, Profile};

const AUTO: &str = "auto";

/// The fewest busy cores on one cache at which classic was faster with a history for each worker.
const CORES_FOR_PRIVATE_HISTORY: usize = 64;

impl Options {
    /// The tables that a search uses: those of the field, unless `tables` was set to `auto`.
    ///
    /// That chooses the default, except for the classic profile under `steal`. There the history is
    /// `WB` for two real threads, `CB` on cores with several last-level caches, and `WB` if the
    /// workers fill 64 cores or more on one.
    pub fn tables_in_use(&self) -> TableConfig {
        self.config().tables
    }

    pub(super) fn table_choices() -> Vec<String> {
        let named = TableConfig::all().into_iter().map(|tables| tables.to_string());
        [AUTO.to_owned()].into_iter().chain(named).collect()
    }

    pub(super) fn tables_by_name(&self) -> String {
        if self.has_auto_tables() { AUTO.to_owned() } else { self.tables.to_string() }
    }

    pub(super) fn set_tables(&mut self, text: &str) -> Result<(), OptionError> {
        (self.tables, self.auto_tables) = match text.eq_ignore_ascii_case(AUTO) {
            true => (TableConfig::default(), true),
            false => (text.parse().map_err(OptionError::because)?, false),
        };
        Ok(())
    }

    fn has_auto_tables(&self) -> bool {
        self.auto_tables && self.tables == TableConfig::default()
    }

    pub(super) fn with_auto_tables(&self, config: Config) -> Config {
        let advised = self.has_auto_tables().then(|| self.advised_history(&config)).flatten();
        // A build may lack that locality.
        let tables = advised.and_then(|it| TableConfig::new(config.tables.killers, it).ok());
        let Some(tables) = tables else { return config };
        // Engines that share a machine must not pile onto its first CPUs for a table that nobody
        // asked for.
        let pin = match (config.pin, config.placement) {
            (Pinning::Auto, Placement::Numbered) => Pinning::Off,
            (pin, _) => pin,
        };
        Config { tables, pin, ..config }
    }

    /// `None` where the default is best, or was not tested against others.
    fn advised_history(&self, config: &Config) -> Option<Locality> {
        let is_studied = self.profile == Profile::Classic && config.scheduler == Scheduler::Steal;
        let is_sharing_free = config.simulate.is_some() && !self.machine.has_coherence();
        if !is_studied || is_sharing_free || config.workers == 1 {
            return None;
        }
        if config.simulate.is_none() && config.workers == 2 {
            // Measured on real cores, which claimed to share a cache.
            return Some(Locality::Worker);
        }
        let topology = config.topology();
        if topology.has_several_caches() {
            return Some(Locality::Cache);
        }
        let busy_cores = config.workers.min(topology.places().len());
        (busy_cores >= CORES_FOR_PRIVATE_HISTORY).then_some(Locality::Worker)
    }
}
