//! `leiserchess sweep`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction};
use indicatif::{HumanDuration, ProgressBar};
use leiserchess_bench_harness::{Event, Report, Settings, Sweep};

use crate::arguments::FlagValues;
use crate::arguments::flags::{self, extend_help, number, text, under};
use crate::failure::Failure;
use crate::progress;

/// How often a line of progress is printed when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(args = grid_flags(), args = sampling_flags(), args = engine_flags())]
pub(crate) struct Args {
    /// Folder for runs.csv and manifest.json; the same command resumes there
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Start from a ready-made grid: quick or thesis
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Read settings from a TOML file; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Show the grid and its size, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Run only the Ith of N parts of the grid
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,

    #[command(flatten)]
    values: FlagValues,
}

fn grid_flags() -> Vec<Arg> {
    let list = |name, help: &str| text(name, "LIST", help).action(ArgAction::Append);
    let positions =
        "A file of FENs, start, suite, or parts of the suite such as endgame [default: start]";
    let grid = vec![
        text("positions", "FILE|start|suite", positions),
        list("depth", "Depths to search to [default: 7]"),
        list("workers", "Worker counts [default: 1, 2, 4 and so on to the usable cores]"),
        list("tables", "Table configurations such as GK/GB,WK/WB [default: all]"),
        list("scheduler", &format!("Any of {} [default: steal]", flags::scheduler_names("and"))),
        list("pin", "Tie each worker to a CPU: on, off or on,off [default: on]"),
    ];
    under("Grid (lists take commas, and numbers take ranges: 1-4,8)", grid)
}

fn sampling_flags() -> Vec<Arg> {
    let seed = "Gives the repeats their seeds, and the samples their order [default: 6172]";
    let sampling = vec![
        number("repeats", "Samples of each point of the grid, each with its own seed [default: 6]"),
        number("warmup", "Untimed searches before the first sample [default: 1]"),
        number("seed", seed),
    ];
    under("Sampling", sampling)
}

fn engine_flags() -> Vec<Arg> {
    let engine = vec![
        flags::simulate().help("Run on this many simulated cores, in virtual time"),
        flags::rules(),
        extend_help(flags::profile(), " [default: classic]"),
        extend_help(flags::hash(), " [default: 16]"),
        flags::set().help("Set a protocol option for every sample"),
    ];
    under("Engine", engine)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let sweep = Sweep::new(&args.settings()?)?;
    match args.out.filter(|_| !args.dry_run) {
        Some(folder) => take_samples(&sweep, &folder),
        None => {
            sweep.warnings().iter().for_each(|warning| note!("warning: {warning}"));
            say!("{sweep}")
        }
    }
}

impl Args {
    fn settings(&self) -> Result<Settings, Failure> {
        let mut settings =
            self.config.as_ref().map(Settings::from_file).transpose()?.unwrap_or_default();
        for (name, value) in [("preset", &self.preset), ("shard", &self.shard)] {
            value.iter().try_for_each(|value| settings.set(name, value).map(drop))?;
        }
        // Each of these flags has the name of the setting that it gives.
        let names = "positions depth workers tables scheduler pin \
                     repeats warmup seed simulate rules profile hash";
        for (name, values) in self.values.given(names) {
            settings.set(name, &values.join(","))?;
        }
        for assignment in self.values.assignments() {
            let (name, value) = assignment?;
            settings.set_option(name, value)?;
        }
        Ok(settings)
    }
}

fn take_samples(sweep: &Sweep, folder: &Path) -> Result<(), Failure> {
    let mut display = ProgressDisplay::new(sweep);
    sweep.run(folder, move |event| display.show(event))?;
    if sweep.samples() > 0 {
        say!("{}", Report::load(&[folder])?)?;
        note!("\nFor plots, run: {}", super::report::command_for(folder));
    }
    Ok(())
}

struct ProgressDisplay<'a> {
    sweep: &'a Sweep,
    bar: ProgressBar,
    last_logged: Option<Instant>,
}

impl<'a> ProgressDisplay<'a> {
    fn new(sweep: &'a Sweep) -> Self {
        let bar = progress::bar(sweep.samples() as u64, "{wide_bar} {pos}/{len} samples{msg}");
        Self { sweep, bar, last_logged: None }
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Progress { done, total, time_left, .. } => self.advance(done, total, time_left),
            Event::Warning(warning) => progress::warn(&self.bar, &warning),
            _ => {}
        }
    }

    fn advance(&mut self, done: usize, total: usize, time_left: Option<Duration>) {
        let left = time_left.map(|left| format!(", about {} left", HumanDuration(left)));
        let left = left.unwrap_or_default();
        match self.last_logged {
            // Print the grid at the first event, so that a refused sweep prints only its error.
            None => {
                note!("{}\n", self.sweep);
                if done > 0 {
                    note!("Resuming: {done} of {total} samples are already taken.\n");
                }
                self.last_logged = Some(Instant::now());
            }
            Some(last) if last.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() => {
                note!("{done}/{total} samples{left}");
                self.last_logged = Some(Instant::now());
            }
            Some(_) => {}
        }
        self.bar.set_message(left);
        self.bar.set_position(done as u64);
    }
}
