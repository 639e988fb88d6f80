//! Times fixed-depth searches over a grid.
//!
//! [`settings`] become a [`plan`], whose samples [`order`] shuffles. The [`runner`] asks the
//! subject for those that the folder lacks.

mod order;
mod plan;
mod progress;
mod runner;
mod settings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use leiserchess_engine::SIMULATOR_COSTS;

use self::plan::Plan;
pub use self::progress::Event;
pub use self::settings::Settings;
use crate::error::Result;
use crate::leiserchess::Leiserchess;
use crate::store::folder::Folder;
use crate::store::manifest::{Build, FORMAT_VERSION, Manifest};
use crate::subject::Subject;
use crate::words::{listed_briefly, quoted};

/// A grid of searches, ready to be timed. It displays as a summary of its size and settings.
pub struct Sweep {
    plan: Plan,
    /// `None` for the Leiserchess engine.
    subject_name: Option<String>,
}

impl Sweep {
    /// A sweep of the Leiserchess engine. It fills in defaults and reads the positions. Nothing is
    /// searched or written.
    ///
    /// # Errors
    /// If the positions cannot be read, or the settings do not go together.
    pub fn new(settings: &Settings) -> Result<Self> {
        let plan = Plan::new(settings, Arc::new(|| Box::<Leiserchess>::default()))?;
        let mut engine = Leiserchess::default();
        engine.configure(&plan.options)?;
        for scheduler in &plan.grid.scheduler {
            engine.check_scheduler(scheduler, plan.grid.simulate)?;
        }
        Ok(Self { plan, subject_name: None })
    }

    /// A sweep of another program, of which `new_subject` makes instances. The manifest records
    /// `name`, and samples under different names are never pooled.
    ///
    /// # Errors
    /// If the subject refuses the options or the positions, or the grid is too large.
    pub fn of<S: Subject + 'static>(
        name: &str,
        settings: &Settings,
        new_subject: impl Fn() -> S + Send + Sync + RefUnwindSafe + 'static,
    ) -> Result<Self> {
        let plan = Plan::new(settings, Arc::new(move || Box::new(new_subject())))?;
        Ok(Self { plan, subject_name: Some(name.to_owned()) })
    }

    /// How many samples the sweep takes; for a shard, its share of them.
    pub fn samples(&self) -> usize {
        self.plan.samples.len()
    }

    /// Warnings about settings and positions that the sweep doesn't follow, such as an option given
    /// twice. [`run`](Self::run) announces them too.
    pub fn warnings(&self) -> &[String] {
        &self.plan.warnings
    }

    /// Takes the samples that `folder` does not hold yet. Each is on disk before it is announced,
    /// so the process may be ended at any moment, and the same call then resumes.
    ///
    /// # Errors
    /// If the folder cannot be written, is in use, or holds a different sweep, or if a search
    /// fails. The samples taken so far are kept.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        mut notify: impl FnMut(Event) + Send,
    ) -> Result<()> {
        self.run_in(folder.as_ref(), &mut notify)
    }

    fn run_in(&self, folder: &Path, notify: runner::Notify) -> Result<()> {
        // Check first: a manifest left by a refused command would block the corrected one.
        for scheduler in 0..self.plan.grid.scheduler.len() {
            let samples = self.plan.samples.iter().filter(|sample| sample.scheduler == scheduler);
            if let Some(widest) = samples.max_by_key(|sample| sample.workers) {
                self.plan.subject()?.check(&self.plan.request(widest)?)?;
            }
        }
        let folder = Folder::lock(folder)?;
        let (plan, mut manifest) = (self.plan_to_resume(folder.manifest()?), self.manifest()?);
        manifest.settings.positions.clone_from(&plan.grid.positions);
        let runs = folder.open(&manifest, &plan.subject()?.counter_names())?;
        runner::run(&plan, runs, notify)
    }

    /// The plan, but with the stored positions if an older release read them from the same file.
    fn plan_to_resume(&self, stored: Option<Manifest>) -> Cow<'_, Plan> {
        let mut plan = Cow::Borrowed(&self.plan);
        let Some(stored) = stored.filter(|_| self.subject_name.is_none()) else { return plan };
        let (stored, read) = (stored.settings.positions, &self.plan.grid.positions);
        let changed = || stored.iter().zip(read).filter(|(stored, read)| stored != read);
        let names = listed_briefly(changed().map(|(_, read)| quoted(&read.name)));
        let is_same_file = stored.len() == read.len()
            && changed().all(|(stored, read)| Leiserchess::is_older_reading(stored, read));
        if is_same_file && !names.is_empty() {
            plan.to_mut().warnings.push(format!(
                "this folder was begun without the last move or the name of {names}, and goes on \
                 so; to follow the positions file, choose another folder"
            ));
            plan.to_mut().grid.positions = stored;
        }
        plan
    }

    fn simulator_costs(&self) -> Result<BTreeMap<String, u64>> {
        let mut costs = BTreeMap::new();
        if self.plan.grid.simulate.is_some() {
            costs.extend(SIMULATOR_COSTS.map(|(name, cost)| (name.to_owned(), cost)));
            if self.subject_name.is_none() {
                costs.extend(Leiserchess::probe_simulator()?);
            }
        }
        Ok(costs)
    }

    fn manifest(&self) -> Result<Manifest> {
        let (plan, mut subject) = (&self.plan, self.plan.subject()?);
        let build = Build {
            subject: self.subject_name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            commit: Some(env!("LEISERCHESS_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
            debug: cfg!(debug_assertions),
            signature: subject.signature(false)?,
            simulator_signature: plan.grid.simulate.map(|_| subject.signature(true)).transpose()?,
            simulator_costs: self.simulator_costs()?,
        };
        let mut manifest = Manifest {
            format_version: FORMAT_VERSION,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            build,
            machine: plan.machine.clone(),
            settings: plan.grid.clone(),
            shard: plan.shard,
            samples: self.samples(),
        };
        // Such as a probe that this build can't run, which must compare as it will when read back.
        manifest.fill_in_implied_values();
        Ok(manifest)
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plan.fmt(f)
    }
}

impl fmt::Debug for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep").field("grid", &self.plan.grid).finish_non_exhaustive()
    }
}
