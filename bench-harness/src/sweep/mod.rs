//! Times fixed-depth searches over a grid.
//!
//! The [`settings`] become a [`plan`], whose samples [`order`] shuffles. The
//! [`runner`] has the [`sampler`] take those that the folder lacks, until [`stopping`] says enough.

mod depths;
mod estimate;
mod order;
mod plan;
mod progress;
mod runner;
mod sampler;
mod settings;
mod stopping;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, SystemTime};

use leiserchess_engine::{Cpus, SIMULATOR_COSTS};
use leiserchess_support::fingerprint::WatchedFile;

use self::order::PlannedSample;
use self::plan::{Plan, Stop};
pub use self::progress::Event;
pub use self::settings::Settings;
use crate::error::{Error, Result};
use crate::leiserchess::engine::Leiserchess;
use crate::leiserchess::programs::Programs;
use crate::store::folder::Folder;
use crate::store::manifest::{Build, FORMAT_VERSION, Manifest};
use crate::subject::Subject;

/// The hash of the running program's file, if that can be read.
static OWN_PROGRAM: LazyLock<Option<String>> =
    LazyLock::new(|| WatchedFile::at(&std::env::current_exe().ok()?)?.fingerprint().ok());

/// A grid of searches, ready to be timed. It displays as a summary of its size and settings.
pub struct Sweep {
    plan: Plan,
    /// `None` for the Leiserchess engine.
    subject_name: Option<String>,
}

impl Sweep {
    /// A sweep of the Leiserchess engine. It fills in defaults, reads the positions, and starts any
    /// other engines once to check them. Nothing is searched or written.
    ///
    /// # Errors
    /// If the positions cannot be read, or the settings do not go together.
    pub fn new(settings: &Settings) -> Result<Self> {
        let settings = settings.of_one_sweep()?.with_positions_read()?;
        if !settings.engines().0.is_empty() {
            let sweep = Self { plan: plan_for_engines(settings)?, subject_name: None };
            return sweep.check_requests().map(|()| sweep);
        }
        let plan = Plan::new(settings, Arc::new(|| Box::<Leiserchess>::default()), true)?;
        let sweep = Self { plan, subject_name: None };
        for sample in sweep.widest_samples() {
            let (plan, mut engine) = (&sweep.plan, Leiserchess::default());
            engine.configure(&plan.options(sample.variant))?;
            engine.check_scheduler(plan.scheduler(sample), plan.grid.simulate)?;
        }
        Ok(sweep)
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
        if !settings.engines().0.is_empty() {
            return Err(Error::input(format!("engines can't be compared with {name}")));
        }
        let plan =
            Plan::new(settings.of_one_sweep()?, Arc::new(move || Box::new(new_subject())), false)?;
        Ok(Self { plan, subject_name: Some(name.to_owned()) })
    }

    /// How many samples the sweep takes; for a shard, its share of them; with a precision or a
    /// budget, the most that it may take.
    pub fn samples(&self) -> usize {
        self.plan.samples.len()
    }

    /// Roughly how long all its samples would take here. It makes short searches for about a second, and
    /// writes nothing. There is no estimate if even those are too slow.
    ///
    /// # Errors
    /// If one of those searches fails.
    pub fn estimate(&self) -> Result<Option<Duration>> {
        estimate::time(&self.plan)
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
        // Check first: a manifest left by a refused command would block the corrected one.
        self.check_requests()?;
        let (folder, manifest) = (Folder::lock(folder.as_ref())?, self.manifest()?);
        let runs = folder.open(&manifest, &self.plan.subject(0)?.counter_names())?;
        let (cpus, wanted) = (Cpus::detect(), self.plan.machine.affinity.len());
        // This has a thread of its own, so that the caller keeps all its CPUs.
        let confined = || match wanted >= cpus.ids().len() || cpus.keep_to_first(wanted) {
            true => runner::run(&self.plan, &manifest, runs, &mut notify),
            false => Err(Error::failure(format!(
                "the system can't keep the sweep to {wanted} CPUs; give --cores {}",
                cpus.ids().len()
            ))),
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, confined);
            let thread =
                thread.map_err(|cause| Error::failure(cause).context("cannot start a thread"))?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// The sample with the most workers of each configuration, scheduler and pinning.
    fn widest_samples(&self) -> Vec<&PlannedSample> {
        let mut widest = HashMap::new();
        for sample in &self.plan.samples {
            let kind = (sample.variant, sample.scheduler, sample.pin, sample.tables);
            let known = widest.entry(kind).or_insert(sample);
            *known = std::cmp::max_by_key(*known, sample, |it| it.workers);
        }
        BTreeMap::from_iter(widest).into_values().collect()
    }

    fn check_requests(&self) -> Result<()> {
        for samples in self.widest_samples().chunk_by(|a, b| a.variant == b.variant) {
            let (mut subject, stop) = (self.plan.subject(samples[0].variant)?, Stop::default());
            samples.iter().try_for_each(|it| subject.check(&self.plan.request(it, &stop)?))?;
        }
        Ok(())
    }

    /// The signature of each variant after the first, where its options differ from that one's.
    fn varied_signatures(&self) -> Result<BTreeMap<String, u64>> {
        let (plan, mut signatures) = (&self.plan, BTreeMap::new());
        let shared = plan.options(0);
        for variant in (1..plan.grid.variants()).filter(|_| plan.grid.engines.is_empty()) {
            let own = plan.options(variant).into_iter().filter(|option| !shared.contains(option));
            let name =
                Vec::from_iter(own.map(|(name, level)| format!("{name}={level}"))).join(", ");
            if !name.is_empty() && !signatures.contains_key(&name) {
                signatures.insert(name, plan.subject(variant)?.signature(false)?);
            }
        }
        Ok(signatures)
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
        let plan = &self.plan;
        let mut subject = plan.subject(0)?;
        let build = Build {
            subject: self.subject_name.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            commit: Some(env!("LEISERCHESS_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
            program: OWN_PROGRAM.clone(),
            debug: cfg!(debug_assertions),
            signature: subject.signature(false)?,
            simulator_signature: plan.grid.simulate.map(|_| subject.signature(true)).transpose()?,
            varied_signatures: self.varied_signatures()?,
            simulator_costs: self.simulator_costs()?,
        };
        let mut manifest = Manifest {
            format_version: FORMAT_VERSION,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            build,
            machine: plan.machine.clone(),
            settings: plan.grid.clone(),
            simulated_machines: Leiserchess::simulated_machines(&plan.grid)?,
            shard: plan.shard,
            samples: self.samples(),
            stopping: plan.stopping(),
        };
        // A manifest gets these when it is read, and this one must compare equal to its stored copy.
        manifest.fill_in_implied_values();
        Ok(manifest)
    }
}

/// A plan whose last axis is the engines of `settings`.
fn plan_for_engines(mut settings: Settings) -> Result<Plan> {
    let (words, rules) = settings.engines();
    let (engines, warnings) = Programs::start(words, rules)?;
    let programs = engines.iter().map(Programs::describe).collect::<Result<Vec<_>>>()?;
    let levels = programs.iter().map(|program| program.name.clone()).collect();
    settings.vary_engines(levels, warnings);
    let new_subject = move || Box::new(Programs::new(Arc::clone(&engines))) as Box<dyn Subject>;
    let mut plan = Plan::new(settings, Arc::new(new_subject), true)?;
    plan.grid.engines = programs;
    Ok(plan)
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
