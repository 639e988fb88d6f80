//! What a sweep will do: its grid, its samples in order, and when it stops.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use leiserchess_engine::{Control, Pinning, Scheduler, TableChoice, TableConfig};
use leiserchess_support::fingerprint::WatchedFile;
use leiserchess_support::switch;

use super::depths::Depths;
use super::order::{self, PlannedSample};
use super::settings::{Resolved, Settings};
use crate::error::{Error, Result};
use crate::leiserchess::engine::Leiserchess;
use crate::machine::Machine;
use crate::store::grid::{Grid, MAX_CONFIGURATIONS, WARM};
use crate::store::manifest::{MAX_SAMPLES, Shard, Stopping};
use crate::store::sample::Point;
use crate::store::tables::TablesName;
use crate::subject::{Request, Subject};
use crate::words::{counted, listed, listed_briefly};

/// The axes that change a [`Request`]. Any other is an option of the subject.
const REQUEST_AXES: [&str; 3] = ["scheduler", "pin", WARM];

/// The most positions that a summary lists, which is the size of the suite.
const MOST_NAMES: usize = 13;

/// The bounds let a `Sweep` cross threads and `catch_unwind`.
type NewSubject = Arc<dyn Fn() -> Box<dyn Subject> + Send + Sync + RefUnwindSafe>;

/// Stops the searches of a sweep, in this process and in others.
#[derive(Default)]
pub(super) struct Stop(Control, AtomicBool);

impl Stop {
    pub(super) fn set(&self) {
        self.1.store(true, Relaxed);
        self.0.stop();
    }

    pub(super) fn is_set(&self) -> bool {
        self.1.load(Relaxed) || self.0.is_stopped()
    }
}

pub(super) struct Plan {
    pub(super) grid: Grid,
    pub(super) shard: Shard,
    pub(super) machine: Machine,
    /// The samples in running order. A sweep with a precision or a budget may stop before their end.
    pub(super) samples: Vec<PlannedSample>,
    pub(super) precision: Option<f64>,
    pub(super) budget: Option<Duration>,
    pub(super) depths: Depths,
    new_subject: NewSubject,
    /// The options that the user set, in order.
    options: Vec<(String, String)>,
    default_options: BTreeMap<String, String>,
    /// Warnings about settings and positions that the sweep doesn't follow.
    pub(super) warnings: Vec<String>,
    /// The files that the options name. They are read again for each variant.
    files: Vec<WatchedFile>,
}

impl Plan {
    /// Plans a sweep from `settings` whose preset has already been applied.
    pub(super) fn new(
        settings: Settings,
        new_subject: NewSubject,
        has_corpus: bool,
    ) -> Result<Self> {
        let (machine, mut subject) = (settings.real_machine(), new_subject());
        let Resolved { mut grid, shard, precision, budget, options, warnings } =
            settings.resolve(&mut *subject, &machine, has_corpus)?;
        check_size(&grid)?;
        let weights = Leiserchess::weights_files(&grid);
        let fingerprint =
            |file: &WatchedFile| Ok((file.path().display().to_string(), file.fingerprint()?));
        grid.files = Some(weights.iter().map(fingerprint).collect::<Result<_>>()?);
        let files = [weights, Leiserchess::machine_files(&grid)].concat();
        Ok(Self {
            samples: order::samples(&grid, shard),
            depths: Depths::unknown(grid.positions.len()),
            default_options: new_subject().configure(&[])?,
            options,
            warnings,
            precision,
            budget,
            grid,
            shard,
            machine,
            new_subject,
            files,
        })
    }

    /// Fails if a file that the options name has changed, as the samples would then be of two engines.
    pub(super) fn check_files(&self) -> Result<()> {
        let changed = self.files.iter().find(|file| file.has_changed());
        changed.map_or(Ok(()), |file| {
            let path = file.path().display();
            Err(Error::failure(format!("{path} has changed during the sweep; put it back")))
        })
    }

    /// What the manifest says of when to stop, if the sweep stops by itself.
    pub(super) fn stopping(&self) -> Option<Stopping> {
        let (precision, budget_seconds) = (self.precision, self.budget.map(|it| it.as_secs_f64()));
        let stopping = Stopping { precision, budget_seconds, reason: None, reached: None };
        (precision.is_some() || budget_seconds.is_some()).then_some(stopping)
    }

    /// The subject's options in a variant.
    pub(super) fn options(&self, variant: usize) -> Vec<(String, String)> {
        let varied = self.grid.levels(variant).filter(|(name, _)| !REQUEST_AXES.contains(name));
        let varied = varied.map(|(name, level)| (name.to_owned(), level.to_owned()));
        self.options.iter().cloned().chain(varied).collect()
    }

    /// A new instance of the subject, with a variant's options set.
    pub(super) fn subject(&self, variant: usize) -> Result<Box<dyn Subject>> {
        let mut subject = (self.new_subject)();
        subject.configure(&self.options(variant)).map(|_| subject)
    }

    fn level(&self, planned: &PlannedSample, axis: &str) -> Option<&str> {
        self.grid.levels(planned.variant).find(|&(name, _)| name == axis).map(|(_, level)| level)
    }

    pub(super) fn scheduler(&self, planned: &PlannedSample) -> &str {
        self.level(planned, "scheduler").unwrap_or(&self.grid.scheduler[planned.scheduler])
    }

    pub(super) fn pin(&self, planned: &PlannedSample) -> bool {
        self.level(planned, "pin").map_or(planned.pin, |level| level == switch::name(true))
    }

    /// A position whose depth has not been found yet gets the least, which will do for checks.
    fn depth(&self, planned: &PlannedSample) -> u32 {
        planned.depth.or_else(|| self.depths.get(planned.position)).unwrap_or(1)
    }

    /// Finds the depth of the sample's position, if it needs one. That takes a search by one worker
    /// under the first variant. It has a seed that no sample has, because the depth would otherwise
    /// select the one-worker searches that happen to be small.
    pub(super) fn settle_depth(&self, planned: &PlannedSample, stop: &Stop) -> Result<()> {
        let (None, Some(size)) = (planned.depth, self.grid.size) else { return Ok(()) };
        let request = Request {
            previous: &[],
            workers: 1,
            tables: TableConfig::default(),
            chooses_tables: false,
            scheduler: Scheduler::Steal,
            pin: Pinning::Off,
            seed: self.grid.seed | 1 << 31,
            simulate: None,
            ..self.request(planned, stop)?
        };
        self.depths.settle(planned.position, || {
            let depth = self.subject(0)?.depth_within(&request, size)?;
            Ok((!stop.is_set()).then_some(depth.max(1)))
        })
    }

    /// How many samples are taken at once. Simulated ones can't disturb each other.
    pub(super) fn threads(&self) -> usize {
        self.grid.simulate.map_or(1, |_| self.machine.usable_cpus() as usize)
    }

    pub(super) fn request<'a>(
        &'a self,
        planned: &PlannedSample,
        stop: &'a Stop,
    ) -> Result<Request<'a>> {
        let position = &self.grid.positions[planned.position];
        let warm = self.level(planned, WARM).and_then(|level| level.parse().ok());
        let warm = warm.unwrap_or(self.grid.warm) as usize;
        let tables = self.grid.tables[planned.tables].parse().map_err(Error::input)?;
        Ok(Request {
            position: &position.fen,
            previous: &position.previous[position.previous.len().saturating_sub(warm)..],
            depth: self.depth(planned),
            workers: planned.workers as usize,
            tables: if let TableChoice::Fixed(it) = tables { it } else { TableConfig::default() },
            chooses_tables: tables == TableChoice::Auto,
            scheduler: self.scheduler(planned).parse().map_err(Error::input)?,
            pin: if self.pin(planned) { Pinning::On } else { Pinning::Off },
            seed: planned.seed,
            simulate: self.grid.simulate.map(|cores| cores as usize),
            control: &stop.0,
            is_stopped: &stop.1,
        })
    }

    pub(super) fn point(&self, planned: &PlannedSample) -> Point {
        let tables = TablesName::parse(&self.grid.tables[planned.tables]);
        let levels = self.grid.levels(planned.variant);
        Point {
            position: self.grid.positions[planned.position].name.clone(),
            depth: self.depth(planned),
            workers: planned.workers,
            tables: tables.expect("the engine names its configurations like WK/PB"),
            repeat: planned.repeat,
            scheduler: Some(self.scheduler(planned).to_owned()),
            pin: Some(self.pin(planned)),
            seed: Some(planned.seed),
            simulated_cores: self.grid.simulate,
            levels: levels.map(|(name, level)| (name.to_owned(), level.to_owned())).collect(),
        }
    }

    /// The cores, real or simulated. More workers than this are oversubscribed.
    pub(super) fn cores(&self) -> u32 {
        self.grid.simulate.unwrap_or_else(|| self.machine.usable_cpus())
    }

    /// The CPUs on which another program would disturb a timing.
    pub(super) fn cpus(&self) -> &[usize] {
        let is_pinned = self.samples.iter().all(|planned| self.pin(planned));
        let is_in_order = self.grid.values_of("placement").all(|it| it == "numbered");
        let most = self.grid.workers.iter().max().filter(|_| is_pinned && is_in_order);
        let mask = &self.machine.affinity;
        most.and_then(|&count| mask.get(..count as usize)).unwrap_or(mask)
    }

    fn goal(&self) -> String {
        let precision = self.precision.map(|it| format!("at ±{}%", (it * 1e8).round() / 1e6));
        let budget = self.budget.map(|it| format!("after {}", humantime::format_duration(it)));
        Vec::from_iter(precision.into_iter().chain(budget)).join(", or ")
    }
}

fn check_size(grid: &Grid) -> Result<()> {
    let configurations = grid.variants().saturating_mul(grid.tables.len());
    if configurations > MAX_CONFIGURATIONS {
        return Err(Error::input(format!(
            "the tables and the varied levels make {configurations} configurations, and the limit \
             is {MAX_CONFIGURATIONS}"
        )));
    }
    let size = order::size(grid);
    if size > u128::from(MAX_SAMPLES) {
        return Err(Error::input(format!(
            "the grid has {size} samples, and the limit is {MAX_SAMPLES}"
        )));
    }
    Ok(())
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, goal) = (&self.grid, self.goal());
        let changed = grid.options.iter().filter(|&(n, v)| self.default_options.get(n) != Some(v));
        let crowded = grid.workers.iter().filter(|&&workers| workers > self.cores());
        let share = match self.shard {
            Shard::WHOLE => String::new(),
            shard => format!(" in shard {shard}, of {} in all", order::size(grid)),
        };
        let names = grid.positions.iter().map(|position| &position.name);
        let positions = match &grid.positions[..] {
            [first, .., last] if names.len() > MOST_NAMES => {
                format!("{}, from {} to {}", names.len(), first.name, last.name)
            }
            _ => listed(names),
        };
        let up_to = if goal.is_empty() { "" } else { "up to " };
        let warm = (grid.warm > 0).then(|| counted(grid.warm, "previous position"));
        let fixed = [
            ("positions", positions),
            ("depth", listed(&grid.depth)),
            ("size", listed(grid.size.map(|size| counted(size, "node")))),
            ("workers", listed_briefly(&grid.workers)),
            ("tables", listed(&grid.tables)),
            ("scheduler", listed(&grid.scheduler)),
            ("pin", listed(grid.pin.iter().copied().map(switch::name))),
            (WARM, listed(warm)),
        ];
        let fixed =
            fixed.into_iter().filter(|(name, _)| grid.vary.iter().all(|it| it.name != *name));
        let varied = grid.vary.iter().map(|axis| (&*axis.name, listed(&axis.levels)));
        let rest = [
            ("repeats", format!("{up_to}{}, from seed {}", grid.repeats, grid.seed)),
            ("stopping", goal),
            ("options", listed(changed.map(|(name, value)| format!("{name}={value}")))),
            ("machine", self.machine.to_string()),
            ("simulated", listed(grid.simulate.map(|cores| counted(cores, "core")))),
            ("oversubscribed", listed_briefly(crowded)),
        ];
        write!(f, "A sweep of {up_to}{}{share}:", counted(self.samples.len(), "sample"))?;
        let mut lines = fixed.chain(varied).chain(rest).filter(|(_, value)| !value.is_empty());
        lines.try_for_each(|(name, value)| write!(f, "\n  {name:<15} {value}"))
    }
}
