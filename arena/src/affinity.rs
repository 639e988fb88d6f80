//! Which CPUs each of the concurrent games gets.

use std::io;

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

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

/// Checks that the calling thread may use all of `cpus`. Beyond 1,024 CPUs its mask can't be read,
/// and then no list of them is to be trusted.
#[cfg(target_os = "linux")]
pub(crate) fn check_allowed(cpus: &[usize]) -> io::Result<()> {
    let mask = sched_getaffinity(None)
        .map_err(|cause| io::Error::other(format!("the affinity mask can't be read: {cause}")))?;
    match cpus.iter().find(|&&cpu| cpu >= CpuSet::MAX_CPU || !mask.is_set(cpu)) {
        Some(cpu) => Err(io::Error::other(format!("CPU {cpu} is not in the affinity mask"))),
        None => Ok(()),
    }
}

/// Pins the calling thread to all of `cpus`, and so every process that it starts afterwards.
#[cfg(target_os = "linux")]
pub(crate) fn pin_thread(cpus: &[usize]) -> io::Result<()> {
    check_allowed(cpus)?;
    let mut set = CpuSet::new();
    cpus.iter().for_each(|&cpu| set.set(cpu));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn check_allowed(_: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn pin_thread(cpus: &[usize]) -> io::Result<()> {
    check_allowed(cpus)
}

#[test]
#[cfg(target_os = "linux")]
fn a_thread_is_never_pinned_outside_its_mask_or_to_fewer_cpus() {
    let own = rustix::thread::sched_getcpu();
    let pinned = std::thread::spawn(move || {
        let before = sched_getaffinity(None).unwrap();
        assert!(pin_thread(&[own, CpuSet::MAX_CPU]).is_err());
        assert_eq!(sched_getaffinity(None).unwrap(), before);
        pin_thread(&[own]).unwrap();
        assert!(pin_thread(&[own ^ 1]).is_err());
        sched_getaffinity(None).unwrap()
    });
    let mask = pinned.join().unwrap();
    assert!(mask.count() == 1 && mask.is_set(own));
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
