//! `leiserchess calibrate`

mod check;

use std::path::{Path, PathBuf};
use std::time::Duration;

use leiserchess_bench_harness::LoadMonitor;
use leiserchess_engine::{Cpus, calibrate};
use leiserchess_support::{file, shell};

use crate::arguments::parse_time;
use crate::failure::Failure;
use crate::progress;

const MAX_TIME: Duration = Duration::from_secs(600);

/// How a machine's file ends the line of a figure that was measured.
const MEASURED: &str = " # Measured.";

/// Where a check keeps the machine that it measured, among its samples.
const MACHINE_FILE: &str = "calibrated.toml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write this machine's figures to a file, for `--machine`
    #[arg(long, value_name = "FILE", required_unless_present = "check")]
    out: Option<PathBuf>,

    /// Measure for about this long
    #[arg(long, value_parser = parse_time, default_value = "30s", allow_hyphen_values = true)]
    time: Duration,

    /// Set the simulator's predictions beside real searches on all cores
    #[arg(long)]
    check: bool,

    /// Check this machine, in place of one that is measured first
    #[arg(long, value_name = "NAME|FILE", requires = "check", conflicts_with_all = ["out", "time"])]
    machine: Option<String>,

    /// Check on so many positions of the corpus
    #[arg(long, value_name = "N", default_value_t = 200, requires = "check")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=2000))]
    positions: u32,

    /// Keep the check's sweeps in this folder; the same command resumes there
    #[arg(long, value_name = "DIR", requires = "check")]
    samples: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    match args.out {
        Some(out) if !args.check => measure(&out, args.time),
        _ => check(args),
    }
}

fn check(args: Args) -> Result<(), Failure> {
    let cores = check::cores()?;
    let no_folder = |cause| Failure::Other(format!("cannot make a temporary folder: {cause}"));
    let temporary =
        args.samples.is_none().then(tempfile::tempdir).transpose().map_err(no_folder)?;
    let folder = args.samples.or(temporary.as_ref().map(|it| it.path().into())).unwrap_or_default();
    let machine = match args.machine {
        Some(machine) => machine,
        None => {
            file::create_folder(&folder)?;
            let is_resumed = args.out.is_none() && folder.join(MACHINE_FILE).exists();
            let path = args.out.unwrap_or_else(|| folder.join(MACHINE_FILE));
            if !is_resumed {
                measure(&path, args.time)?;
            }
            path.to_string_lossy().into_owned()
        }
    };
    check::run(&machine, cores, args.positions, &folder)
}

fn measure(path: &Path, time: Duration) -> Result<(), Failure> {
    if time > MAX_TIME {
        return Err(Failure::bad_input("--time must be at most 10min"));
    }
    if path.is_dir() {
        let path = shell::argument(path);
        return Err(Failure::BadInput(format!("--out needs a file, and {path} is a folder")));
    }
    file::check_output(path)?;
    let spinner = progress::spinner("Measuring this machine, which should be idle");
    let monitor = LoadMonitor::start(Cpus::detect().ids());
    let mut calibration = calibrate(time)?;
    spinner.finish_and_clear();
    let mut label = MEASURED.to_owned();
    if let Some(load) = monitor.heavy_load() {
        let why = format!("other programs kept {load:.1} CPUs busy");
        calibration
            .warnings
            .push(format!("{why}, which spoils the figures; calibrate again without that load"));
        label = format!(" # Unreliable: {why}.");
        calibration.file = calibration.file.replace(MEASURED, &label);
    }
    calibration.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    file::write_output(path, &|out| out.write_all(calibration.file.as_bytes()))?;

    let (cores, [classic, strong]) = (calibration.cores, calibration.ceilings);
    let mut measured = calibration.file.lines().filter_map(|line| line.strip_suffix(&label));
    measured.try_for_each(|figure| say!("{figure}"))?;
    say!(
        "ceiling: {cores} lone searches side by side do {classic:.2} times the work of one \
         (classic), and {strong:.2} times (strong)"
    )?;
    say!("wrote it for `--simulate {cores} --machine {}`", shell::argument(path))
}
