//! Which CPUs each of the concurrent games gets.

use std::io;

/// What the games need of the machine.
pub(super) struct Demand {
    pub(super) concurrency: usize,
    /// A game's engines think in turn, so it needs the CPUs of the larger.
    pub(super) cpus_a_game: usize,
    pub(super) wants_pinning: bool,
}

impl Demand {
    /// A set of CPUs for each concurrent game, or none if they run unpinned. `mask` has physical
    /// cores before their siblings, and `usable` is less than its length under a CPU quota.
    pub(super) fn place(
        &self,
        mask: &[usize],
        usable: usize,
        warnings: &mut Vec<String>,
    ) -> Vec<Vec<usize>> {
        let &Self { concurrency, cpus_a_game, wants_pinning } = self;
        let needed = concurrency * cpus_a_game;
        if needed > usable {
            warnings.push(format!(
                "the match oversubscribes the machine: it needs {needed} CPUs ({concurrency} at a \
                 time × {cpus_a_game} a game) and may use {usable}, so timed games are not to be \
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
            return mask[..needed].chunks(cpus_a_game).map(Vec::from).collect();
        };
        warnings.push(format!("the games run unpinned, as {obstacle}"));
        Vec::new()
    }
}

/// Confines the calling thread, and so every process that it starts from now on.
#[cfg(target_os = "linux")]
pub(super) fn confine(cpus: &[usize]) -> io::Result<()> {
    use rustix::thread::{CpuSet, sched_setaffinity};
    let mut set = CpuSet::new();
    cpus.iter().filter(|&&cpu| cpu < CpuSet::MAX_CPU).for_each(|&cpu| set.set(cpu));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn confine(_: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[test]
#[cfg(target_os = "linux")]
fn pinned_games_get_disjoint_cpus_or_none() {
    let place = |concurrency, wants_pinning, usable| {
        let (demand, mut warnings) =
            (Demand { concurrency, cpus_a_game: 2, wants_pinning }, vec![]);
        (demand.place(&[2, 4, 6, 3, 5], usable, &mut warnings), warnings.len())
    };
    assert_eq!(place(2, true, 5), (vec![vec![2, 4], vec![6, 3]], 0));
    assert_eq!(place(2, true, 3), (vec![vec![2, 4], vec![6, 3]], 1));
    assert_eq!(place(3, true, 5), (vec![], 2));
    assert_eq!([place(2, false, 4), place(3, false, 5)], [(vec![], 0), (vec![], 1)]);
}
