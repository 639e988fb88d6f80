//! Times fixed-depth searches over a grid.
//!
//! [`settings`] become a [`plan`], whose samples [`schedule`] puts in order. The [`runner`] takes
//! those that the folder lacks, with a [`timer`].

mod lists;
mod plan;
mod positions;
mod progress;
mod runner;
mod schedule;
mod settings;
mod settings_file;
mod signature;
#[cfg(test)]
mod tests;
mod timer;

use std::fmt;
use std::path::Path;
use std::time::SystemTime;

use self::plan::Plan;
pub use self::progress::Event;
pub use self::settings::Settings;
use self::timer::EngineTimer;
use crate::error::Result;
use crate::store::folder::Folder;
use crate::store::manifest::{Build, FORMAT_VERSION, Manifest};
pub(crate) use plan::shared_values;

/// A grid of searches, ready to be timed. It displays as a summary of its size and settings.
#[derive(Debug)]
pub struct Sweep {
    plan: Plan,
}

impl Sweep {
    /// Fills in defaults and reads the positions. Nothing is searched or written.
    ///
    /// # Errors
    /// If the positions cannot be read, or the settings do not go together.
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self { plan: Plan::new(settings)? })
    }

    /// How many samples the sweep takes; for a shard, its share of them.
    pub fn samples(&self) -> usize {
        self.plan.jobs.len()
    }

    /// Takes the samples that `folder` does not hold yet. Each is on disk before it is announced,
    /// so the process may be ended at any moment, and the same call then resumes.
    ///
    /// # Errors
    /// If the folder cannot be written, is in use, or holds a different sweep, or if a search
    /// fails. The samples taken so far are kept.
    pub fn run(&self, folder: impl AsRef<Path>, notify: impl FnMut(Event) + Send) -> Result<()> {
        // What the engine refuses must not leave a manifest that blocks the corrected command.
        if let Some(widest) = self.plan.jobs.iter().max_by_key(|job| job.workers) {
            EngineTimer::default().prepare(&self.plan, widest)?;
        }
        let folder = Folder::lock(folder.as_ref())?;
        let manifest = self.manifest(signature::this_build(&self.plan.shared)?);
        let opened = folder.open(&manifest, &EngineTimer::counter_names())?;
        runner::run(&self.plan, opened, EngineTimer::default, notify)
    }

    fn manifest(&self, build: Build) -> Manifest {
        Manifest {
            format_version: FORMAT_VERSION,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            build,
            machine: self.plan.machine.clone(),
            settings: self.plan.grid.clone(),
            shard: self.plan.shard,
            samples: self.samples(),
        }
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plan.fmt(f)
    }
}
