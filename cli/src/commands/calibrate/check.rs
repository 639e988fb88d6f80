//! `leiserchess calibrate --check`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use leiserchess_bench_harness::{Event, Report, Settings, Sweep};
use leiserchess_engine::{Machine, calibrate_transfers, calibrated_cores};
use leiserchess_support::file;

use crate::failure::Failure;
use crate::progress;

const TIME_FOR_TRANSFERS: Duration = Duration::from_millis(50);

/// The cores to check with, which are those that a calibration describes.
pub(super) fn cores() -> Result<u32, Failure> {
    match calibrated_cores() {
        1 => Err(Failure::bad_input("--check needs two physical cores or more, and one is usable")),
        cores => Ok(cores as u32),
    }
}

/// A virtual machine's CPUs move between near and far cores. So each block of real samples is simulated
/// with the transfer times that were measured just before it.
pub(super) fn run(machine: &str, cores: u32, positions: u32, folder: &Path) -> Result<(), Failure> {
    let (machine, blocks) = (read(Path::new(machine))?, Settings::model_check(cores, positions)?);
    let bar = progress::bar(2 * blocks.len() as u64, "{wide_bar} {pos}/{len} blocks");
    let (mut folders, mut warnings) = (Vec::new(), BTreeSet::new());
    let mut take = |name: String, sweep: Sweep| {
        sweep.run(folder.join(&name), |event| match event {
            Event::Warning(it) if warnings.insert(it.clone()) => progress::warn(&bar, &it),
            _ => {}
        })?;
        bar.inc(1);
        folders.push(folder.join(name));
        Ok::<_, Failure>(())
    };
    let transfers = |name: &str| folder.join(format!("transfers-{name}.toml"));
    file::create_folder(folder)?;
    for (name, settings) in &blocks {
        let sweep = Sweep::new(settings)?;
        if !transfers(name).exists() {
            write(transfers(name), &calibrate_transfers(TIME_FOR_TRANSFERS)?)?;
        }
        take(format!("real-{name}"), sweep)?;
    }
    for (name, mut settings) in blocks {
        let text = machine.with_transfers_of(&read(&transfers(&name))?).to_toml();
        let path = write(folder.join(format!("simulated-{name}.toml")), &text)?;
        settings.set("simulate", &cores.to_string())?;
        settings.set_option("machine", &path.to_string_lossy())?;
        take(format!("simulated-{name}"), Sweep::new(&settings)?)?;
    }
    bar.finish_and_clear();
    say!("{}", Report::load(&folders)?.predictions())?;
    say!("\nThis tests the model on {cores} cores of this machine, and says nothing of more.")
}

fn read(machine: &Path) -> Result<Machine, Failure> {
    machine.to_string_lossy().parse().map_err(|cause| Failure::BadInput(format!("{cause}")))
}

fn write(path: PathBuf, text: &str) -> Result<PathBuf, Failure> {
    file::write_output(&path, &|out| out.write_all(text.as_bytes()))?;
    Ok(path)
}
