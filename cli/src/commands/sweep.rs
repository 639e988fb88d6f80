//! `leiserchess sweep`

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction};
use leiserchess_bench_harness::{Report, Settings, Sweep};

use crate::arguments::FlagValues;
use crate::arguments::flags::{self, extend_help, number, text, under};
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
#[command(args = grid_flags(), args = sampling_flags(), args = engine_flags())]
pub(crate) struct Args {
    /// Folder for runs.csv and manifest.json; the same command resumes there
    #[arg(long, value_name = "DIR", required_unless_present_any = ["dry_run", "preset", "config"])]
    out: Option<PathBuf>,
    /// Start from a ready-made grid: quick, thesis, thesis-cilk, or advise, which says what tables to use here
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
    let positions = "A file of FENs, corpus, corpus:N, start, suite, or parts of the suite such as endgame \
         [default: start; the corpus with --precision, --budget, --vary, --engine or --warm]";
    let vary = "Compare the values of any option with its first; may be repeated";
    let engine = "Compare a program, in the words of `match`: cmd=PATH, name=NAME and any option. \
                  A lone one is compared with this build";
    let grid = vec![
        text("positions", "FILE|corpus[:N]|start|suite", positions),
        list("depth", "Depths to search to [default: 7]"),
        list("workers", "Worker counts [default: 1, 2, 4 and so on to the usable cores]"),
        list("tables", "Table configurations such as GK/GB,WK/WB [default: all]"),
        list("scheduler", &format!("Any of {} [default: steal]", flags::scheduler_names("and"))),
        list("pin", "Tie each worker to a CPU: on, off or on,off [default: on]"),
        text("vary", "NAME=A,B", vary).action(ArgAction::Append),
        text("engine", "WORDS", engine).action(ArgAction::Append).num_args(0..),
    ];
    under("Grid (lists take commas, and numbers take ranges: 1-4,8)", grid)
}

fn sampling_flags() -> Vec<Arg> {
    let seed = "Gives the repeats their seeds, and the samples their order [default: 6172]";
    let precision = "Stop once every compared time is known this well, such as 3%";
    let warm =
        "First search the mover's N previous positions, off the clock [default without N: 2]";
    let sampling = vec![
        text("precision", "PERCENT", precision),
        text("budget", "TIME", "Stop after this long, such as 10m"),
        number("warm", warm).num_args(0..=1).default_missing_value("2"),
        number(
            "repeats",
            "Samples of each point of the grid, each with its own seed [default: 6; of the corpus, 1]",
        ),
        number("warmup", "Untimed searches before the first sample [default: 1]"),
        number("seed", seed),
    ];
    under("Sampling", sampling)
}

fn engine_flags() -> Vec<Arg> {
    let engine = vec![
        flags::simulate().help("Run on this many simulated cores, in virtual time"),
        extend_help(flags::machine(), "; several, split by commas, are compared"),
        flags::rules(),
        extend_help(flags::profile(), " [default: classic]"),
        extend_help(flags::hash(), " [default: 16]"),
        flags::set().help("Set a protocol option for every sample"),
    ];
    under("Engine", engine)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut sweeps = Vec::new();
    for (name, settings) in args.settings()?.parts()? {
        sweeps.push((name, Sweep::new(&settings)?));
    }
    if args.dry_run {
        let warnings = sweeps.iter().flat_map(|(_, sweep)| sweep.warnings());
        warnings.for_each(|warning| note!("warning: {warning}"));
        return sweeps.iter().try_for_each(|(_, sweep)| say!("{sweep}"));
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

impl Args {
    fn settings(&self) -> Result<Settings, Failure> {
        let mut settings =
            self.config.as_ref().map(Settings::from_file).transpose()?.unwrap_or_default();
        for (name, value) in [("preset", &self.preset), ("shard", &self.shard)] {
            value.iter().try_for_each(|value| settings.set(name, value).map(drop))?;
        }
        // Each of these flags has the name of the setting that it gives.
        let names = "positions depth workers tables scheduler pin vary precision budget warm \
                     repeats warmup seed simulate machine rules profile hash";
        for (name, values) in self.values.given(names) {
            settings.set(name, &values.join(","))?;
        }
        for assignment in self.values.assignments() {
            let (name, value) = assignment?;
            settings.set_option(name, value)?;
        }
        for words in self.values.0.get_occurrences::<String>("engine").into_iter().flatten() {
            settings.add_engine(&Vec::from_iter(words));
        }
        Ok(settings)
    }
}

fn summarise(folders: &[PathBuf], out: &Path, is_advice: bool) -> Result<(), Failure> {
    let report = Report::load(folders)?;
    say!("{report}")?;
    note!("\nFor plots, run: {}", super::report::command_for(out));
    if is_advice { say!("\n{}", report.advice()) } else { Ok(()) }
}
