//! `leiserchess sweep`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use leiserchess_bench_harness::{Event, Report, Settings, Sweep};

use crate::arguments::name_and_value;
use crate::failure::Failure;

const GRID: &str = "Grid (lists take commas, and numbers take ranges: 1-4,8)";
const SAMPLING: &str = "Sampling";
const ENGINE: &str = "Engine";

/// How often progress is written to a log, which cannot show a bar.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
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

    /// A file of FENs, start, suite, or parts of the suite such as endgame [default: start]
    #[arg(long, value_name = "FILE|start|suite", help_heading = GRID)]
    positions: Option<String>,
    /// Depths to search to [default: 7]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    depth: Vec<String>,
    /// Worker counts [default: 1, 2, 4 and so on to the usable cores]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    workers: Vec<String>,
    /// Table configurations such as GK/GB,WK/WB [default: all]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    tables: Vec<String>,
    /// Any of steal, rayon and lazy-smp [default: steal]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    scheduler: Vec<String>,
    /// Tie each worker to a CPU: on, off or on,off [default: on]
    #[arg(long, value_name = "LIST", help_heading = GRID)]
    pin: Vec<String>,

    /// Samples of each point of the grid, each with its own seed [default: 6]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    repeats: Option<String>,
    /// Untimed searches before the first sample [default: 1]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    warmup: Option<String>,
    /// Gives the repeats their seeds, and the samples their order [default: 6172]
    #[arg(long, value_name = "N", help_heading = SAMPLING)]
    seed: Option<String>,

    /// Run on this many simulated cores, in virtual time
    #[arg(long, value_name = "CORES", help_heading = ENGINE)]
    simulate: Option<String>,
    /// Edition of the game [default: 2013]
    #[arg(long, value_name = "YEAR", help_heading = ENGINE)]
    rules: Option<String>,
    /// Evaluation and pruning [default: classic]
    #[arg(long, value_name = "NAME", help_heading = ENGINE)]
    profile: Option<String>,
    /// Size of the transposition table [default: 16]
    #[arg(long, value_name = "MB", help_heading = ENGINE)]
    hash: Option<String>,
    /// Set a protocol option for every sample
    #[arg(long, value_name = "NAME=VALUE", help_heading = ENGINE)]
    set: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let sweep = Sweep::new(&args.settings()?)?;
    match args.out.filter(|_| !args.dry_run) {
        Some(folder) => take_samples(&sweep, &folder),
        None => say!("{sweep}"),
    }
}

impl Args {
    fn settings(&self) -> Result<Settings, Failure> {
        let mut settings =
            self.config.as_ref().map(Settings::from_file).transpose()?.unwrap_or_default();
        let flags = [
            ("preset", self.preset.as_slice()),
            ("shard", self.shard.as_slice()),
            ("positions", self.positions.as_slice()),
            ("depth", &self.depth),
            ("workers", &self.workers),
            ("tables", &self.tables),
            ("scheduler", &self.scheduler),
            ("pin", &self.pin),
            ("repeats", self.repeats.as_slice()),
            ("warmup", self.warmup.as_slice()),
            ("seed", self.seed.as_slice()),
            ("simulate", self.simulate.as_slice()),
            ("rules", self.rules.as_slice()),
            ("profile", self.profile.as_slice()),
            ("hash", self.hash.as_slice()),
        ];
        for (name, values) in flags.into_iter().filter(|(_, values)| !values.is_empty()) {
            settings.set(name, &values.join(","))?;
        }
        for assignment in &self.set {
            let (name, value) = name_and_value(assignment)?;
            settings.set_option(name, value)?;
        }
        Ok(settings)
    }
}

fn take_samples(sweep: &Sweep, folder: &Path) -> Result<(), Failure> {
    let mut display = ProgressDisplay::new(sweep);
    let outcome = sweep.run(folder, |event| display.show(event));
    display.bar.finish_and_clear();
    outcome?;
    if sweep.samples() > 0 {
        say!("{}", Report::load(&[folder])?)?;
        note!("\nFor plots, run: leiserchess report {}", folder.display());
    }
    Ok(())
}

struct ProgressDisplay<'a> {
    sweep: &'a Sweep,
    /// Draws itself only on a terminal.
    bar: ProgressBar,
    last_logged: Option<Instant>,
}

impl<'a> ProgressDisplay<'a> {
    fn new(sweep: &'a Sweep) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} samples{msg}");
        let bar = ProgressBar::new(sweep.samples() as u64);
        Self {
            sweep,
            bar: bar.with_style(style.expect("the template is valid")),
            last_logged: None,
        }
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Progress { done, total, time_left, .. } => self.advance(done, total, time_left),
            Event::Warning(warning) => self.bar.suspend(|| note!("warning: {warning}")),
            _ => {}
        }
    }

    fn advance(&mut self, done: usize, total: usize, time_left: Option<Duration>) {
        let left = time_left.map(|left| format!(", about {} left", HumanDuration(left)));
        let left = left.unwrap_or_default();
        match self.last_logged {
            // The grid is shown only now, so that a refusal is the one message.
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
