//! `leiserchess sweep`

use std::path::{Path, PathBuf};

use indicatif::HumanDuration;
use leiserchess_bench_harness::{Report, Settings, Sweep};

use crate::failure::Failure;
use crate::sweep_progress;

/// Where `--preset advise` keeps its samples, so that it needs no other argument.
const ADVICE_FOLDER: &str = "leiserchess-advice";

const EXAMPLES: &str = "\
Examples:
  leiserchess sweep --preset advise
  leiserchess sweep --vary split_depth=2,3 --simulate 12 --workers 12 --precision 3% --out split
  leiserchess sweep --engine cmd=./old --depth 6 --precision 1% --budget 10m --out builds";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Folder for runs.csv and manifest.json; the same command resumes there
    #[arg(long, value_name = "DIR", required_unless_present_any = ["dry_run", "preset", "config"])]
    out: Option<PathBuf>,
    /// Read settings from a TOML file; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Show the grid, its size and roughly how long it would take, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let from_file = args.config.map(Settings::from_file).transpose()?.unwrap_or_default();
    let mut sweeps = Vec::new();
    for (name, settings) in args.settings.over(from_file).parts()? {
        sweeps.push((name, Sweep::new(&settings)?));
    }
    if args.dry_run {
        let warnings = sweeps.iter().flat_map(|(_, sweep)| sweep.warnings());
        warnings.for_each(|warning| note!("warning: {warning}"));
        return sweeps.iter().try_for_each(|(_, sweep)| describe(sweep));
    }
    let is_advice = sweeps.iter().all(|(name, _)| !name.is_empty());
    let out = args.out.or_else(|| is_advice.then(|| ADVICE_FOLDER.into()));
    let out =
        out.ok_or_else(|| Failure::bad_input("give --out DIR, the folder for the samples"))?;
    let mut folders = Vec::new();
    for (name, sweep) in &sweeps {
        let folder = if is_advice { out.join(name) } else { out.clone() };
        sweep_progress::run(sweep, &folder)?;
        folders.extend((sweep.samples() > 0).then_some(folder));
    }
    if folders.is_empty() { Ok(()) } else { summarise(&folders, &out, is_advice) }
}

fn describe(sweep: &Sweep) -> Result<(), Failure> {
    say!("{sweep}")?;
    let Some(time) = sweep.estimate()? else { return Ok(()) };
    say!("  {:<15} roughly {}, by a few short searches", "time", HumanDuration(time))
}

fn summarise(folders: &[PathBuf], out: &Path, is_advice: bool) -> Result<(), Failure> {
    let report = Report::load(folders)?;
    say!("{report}")?;
    note!("\nFor plots, run: {}", super::report::command_for(out));
    if is_advice { say!("\n{}", report.advice()) } else { Ok(()) }
}
