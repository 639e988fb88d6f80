//! Which CPUs each of the concurrent games gets.

use std::io;

/// What the games need of the machine.
pub(crate) struct CpuDemand {
    pub(crate) concurrency: usize,
    /// The CPUs of the engine with more workers, as a game's engines search in turn.
    pub(crate) cpus_per_game: usize,
    pub(crate) wants_pinning: bool,
}

impl CpuDemand {
    /// A set of CPUs for each concurrent game, or none if they run unpinned. `mask` has physical
    /// cores before their siblings, and `usable` is less than its length under a CPU quota.
    pub(crate) fn assign_cpus(
        &self,
        mask: &[usize],
        usable: usize,
        warnings: &mut Vec<String>,
    ) -> Vec<Vec<usize>> {
        let &Self { concurrency, cpus_per_game, wants_pinning } = self;
        let needed = concurrency * cpus_per_game;
        if needed > usable {
            warnings.push(format!(
                "the match oversubscribes the machine: it needs {needed} CPUs ({concurrency} at a \
                 time × {cpus_per_game} a game) and may use {usable}, so timed games are not to be \
                 trusted"
            ));
        }
        if !wants_pinning {
            return Vec::new();
        }
        let obstacle = if !cfg!(target_os = "linux") {
            "this system can't pin them"
        } else if needed > mask.len() {
            "there are too few CPUs to give each its own"
        } else {
            return mask[..needed].chunks(cpus_per_game).map(Vec::from).collect();
        };
        warnings.push(format!("the games run unpinned, as {obstacle}"));
        Vec::new()
    }
}

/// Pins the calling thread, and so every process that it starts afterwards.
#[cfg(target_os = "linux")]
pub(crate) fn pin_thread(cpus: &[usize]) -> io::Result<()> {
    use rustix::thread::{CpuSet, sched_setaffinity};
    let mut set = CpuSet::new();
    cpus.iter().filter(|&&cpu| cpu < CpuSet::MAX_CPU).for_each(|&cpu| set.set(cpu));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn pin_thread(_: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[test]
#[cfg(target_os = "linux")]
fn pinned_games_get_disjoint_cpus_or_none() {
    let assign_cpus = |concurrency, wants_pinning, usable| {
        let (demand, mut warnings) =
            (CpuDemand { concurrency, cpus_per_game: 2, wants_pinning }, vec![]);
        (demand.assign_cpus(&[2, 4, 6, 3, 5], usable, &mut warnings), warnings.len())
    };
    assert_eq!(assign_cpus(2, true, 5), (vec![vec![2, 4], vec![6, 3]], 0));
    assert_eq!(assign_cpus(2, true, 3), (vec![vec![2, 4], vec![6, 3]], 1));
    assert_eq!(assign_cpus(3, true, 5), (vec![], 2));
    assert_eq!([assign_cpus(2, false, 4), assign_cpus(3, false, 5)], [(vec![], 0), (vec![], 1)]);
}
