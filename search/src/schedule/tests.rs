use std::time::Duration;

use super::idle_cores::IdleCores;
use super::idle_workers::IdleWorkers;
use crate::machine::host::{Effort, Host};

/// A host on which nothing takes time, and nobody waits.
struct TestHost;

impl Host for TestHost {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
    fn core(&self) -> usize {
        0
    }
    fn nodes_between_checks(&self) -> u64 {
        1
    }
    fn spend(&self, _: Effort) {}
    fn wait(&self) {}
    fn signal(&self, _: usize) {}
}

#[test]
fn a_core_is_idle_only_while_all_of_its_workers_wait() {
    let idle = IdleCores::new(5, 2);
    let steps = [(0, true), (2, true), (1, true), (1, true), (3, true), (1, false)];
    let after = steps.map(|(worker, waits)| {
        idle.set_waiting(worker, waits, &TestHost);
        (idle.any(), idle.has_idle_core(1))
    });
    assert_eq!(after, [false, false, false, false, true, false].map(|it| (it, it)));
    assert!(!idle.has_idle_core(0));
}

#[test]
fn the_shared_word_changes_only_with_the_first_idle_core_and_the_last() {
    let idle = IdleCores::new(20, 20);
    let steps = [(1, true), (2, true), (19, true), (1, false), (2, false), (19, false)];
    let after = steps.map(|(worker, waits)| {
        idle.set_waiting(worker, waits, &TestHost);
        (idle.any(), idle.version() >> u32::BITS)
    });
    assert_eq!(after, [(true, 1), (true, 1), (true, 1), (true, 1), (true, 1), (false, 2)]);
}

#[test]
fn each_idle_worker_is_claimed_once_and_the_nearest_first() {
    let (idle, host) = (IdleWorkers::new(20, 8), &TestHost);
    [0, 3, 8, 11, 12, 13, 19].into_iter().for_each(|worker| idle.set_waiting(worker, true, host));
    idle.set_waiting(3, false, host);
    assert_eq!(idle.claim_earliest(9, host, |it| it != 8), Some(11));
    assert!(idle.any(0, host));
    let claimed = Vec::from_iter(std::iter::from_fn(|| idle.claim_latest(9, host)));
    assert_eq!(claimed, [13, 12, 8, 19, 0]);
    assert!(!idle.any(0, host));
}
