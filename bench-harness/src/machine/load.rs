//! Other programs' use of a sweep's CPUs, as Linux counts it in `/proc`.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// From this many CPUs kept busy by others, a timing is in doubt. The counts are in hundredths of a
/// second, and a quiet machine shows up to about half of this.
pub(crate) const HEAVY_LOAD: f64 = 0.25;

/// The least time between two readings, and the time over which the load is averaged.
const INTERVAL: Duration = Duration::from_millis(500);
const WINDOW: Duration = Duration::from_secs(2);

/// Clock ticks since the machine started.
#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    /// Summed over the CPUs, as are the next two.
    all: u64,
    busy: u64,
    /// Of this process and its descendants, on any CPU.
    own: u64,
}

/// Watches how busy other programs keep some CPUs.
pub struct LoadMonitor {
    proc: PathBuf,
    cpus: Vec<usize>,
    readings: VecDeque<Reading>,
}

impl LoadMonitor {
    /// Starts to watch the CPUs with these ids.
    pub fn start(cpus: &[usize]) -> Self {
        let mut monitor =
            Self { proc: "/proc".into(), cpus: cpus.into(), readings: VecDeque::new() };
        monitor.readings.extend(monitor.read());
        monitor
    }

    /// How many of the CPUs others kept busy lately. It is not known for the first half second,
    /// nor on other systems.
    pub(crate) fn load(&mut self) -> Option<f64> {
        if self.readings.back()?.at.elapsed() >= INTERVAL {
            self.readings.extend(self.read());
        }
        let last = *self.readings.back()?;
        while self.readings.get(1).is_some_and(|next| last.at - next.at >= WINDOW) {
            self.readings.pop_front();
        }
        self.between(*self.readings.front()?, last)
    }

    /// How many of the CPUs others have kept busy since the start, if that is enough to spoil a timing.
    pub fn heavy_load(self) -> Option<f64> {
        let first = self.readings.front().filter(|first| first.at.elapsed() >= INTERVAL)?;
        self.between(*first, self.read()?).filter(|&load| load >= HEAVY_LOAD)
    }

    fn between(&self, first: Reading, last: Reading) -> Option<f64> {
        let all = last.all.checked_sub(first.all).filter(|&ticks| ticks > 0)?;
        let own = last.own.saturating_sub(first.own);
        let others = last.busy.saturating_sub(first.busy).saturating_sub(own);
        Some(self.cpus.len() as f64 * others as f64 / all as f64)
    }

    fn read(&self) -> Option<Reading> {
        let (mut all, mut busy) = (0, 0);
        for line in fs::read_to_string(self.proc.join("stat")).ok()?.lines() {
            let (name, times) = line.split_once(' ').unwrap_or_default();
            let cpu = name.strip_prefix("cpu").and_then(|number| number.parse().ok());
            if cpu.is_some_and(|cpu| self.cpus.contains(&cpu)) {
                // User, nice, system, idle, I/O wait, interrupts, soft ones, and other guests'.
                let times: Vec<u64> = times.split(' ').take(8).flat_map(str::parse).collect();
                all += times.iter().sum::<u64>();
                busy += times.iter().sum::<u64>() - times.get(3..5)?.iter().sum::<u64>();
            }
        }
        Some(Reading { at: Instant::now(), all, busy, own: own_ticks(&self.proc)? })
    }
}

/// The engines that a sweep starts, and whatever they start, are no other load.
fn own_ticks(proc: &Path) -> Option<u64> {
    let own: u64 = fs::read_link(proc.join("self")).ok()?.to_str()?.parse().ok()?;
    let processes = fs::read_dir(proc).ok()?.flatten().filter_map(|entry| {
        let id: u64 = entry.file_name().to_str()?.parse().ok()?;
        Some((id, parent_and_ticks(&fs::read_to_string(entry.path().join("stat")).ok()?)?))
    });
    let processes: HashMap<u64, (u64, u64)> = processes.collect();
    let is_ours = |id: u64| {
        let ancestors = std::iter::successors(Some(id), |id| Some(processes.get(id)?.0));
        ancestors.take(processes.len()).any(|id| id == own)
    };
    Some(processes.iter().filter(|&(&id, _)| is_ours(id)).map(|(_, (_, ticks))| ticks).sum())
}

/// A process's parent, and its user and system time with that of the children it has waited for.
fn parent_and_ticks(stat: &str) -> Option<(u64, u64)> {
    // The program's name comes before these, and may hold anything.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let ticks = fields.get(11..15)?.iter().flat_map(|field| field.parse::<u64>()).sum();
    Some((fields[1].parse().ok()?, ticks))
}

#[cfg(unix)]
#[test]
fn only_other_programs_on_our_cpus_count() {
    let proc = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("10", proc.path().join("self")).unwrap();
    let monitor = LoadMonitor { proc: proc.path().into(), cpus: vec![0, 2], readings: [].into() };
    let read = |cpus: &str, ticks: [u64; 4]| {
        fs::write(proc.path().join("stat"), cpus).unwrap();
        for ((id, parent), ticks) in [(10, 1), (11, 10), (12, 11), (13, 1)].into_iter().zip(ticks) {
            fs::create_dir_all(proc.path().join(id.to_string())).unwrap();
            let stat = format!("{id} (a) b) S {parent} 0 0 0 0 0 0 0 0 0 {ticks} 0 0 0 20");
            fs::write(proc.path().join(format!("{id}/stat")), stat).unwrap();
        }
        monitor.read().unwrap()
    };
    let first = read("cpu0 0 0 0 0 0 0 0 0\ncpu2 0 0 0 0 0 0 0 0\n", [0; 4]);
    let cpus = "cpu  9 9 9 9 9 9 9 9\ncpu0 90 0 10 0 0 0 0 0 7\ncpu1 100 0 0 0 0 0 0 0\n\
                cpu2 40 0 0 30 20 0 0 10\n";
    assert_eq!(monitor.between(first, read(cpus, [10, 20, 70, 140])), Some(0.5));
}
