use std::sync::Arc;
use std::time::Duration;

use super::abort::{AbortCheck, AbortFlag};
use super::idle_cores::IdleCores;
use super::idle_workers::IdleWorkers;
use super::split_point::{Flow, SplitPoint};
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

#[test]
fn a_cutoff_reaches_the_groups_that_work_anywhere_below_it_and_no_other() {
    let flag = Arc::new(AbortFlag::new(32, 8));
    let point = |parent| Arc::new(SplitPoint::new(Box::new(()), 2, (0, 1), 0, (parent, 0)));
    let (above, apart) = (point(None), point(None));
    let below = point(Some(Arc::clone(&above)));
    let mut checks = [(0, &above), (9, &below), (31, &apart)].map(|(worker, point)| {
        let mut check = AbortCheck::new(Arc::clone(&flag), worker);
        check.enter(point, &TestHost);
        check.poll().unwrap();
        check
    });
    // Nobody announces this one, so only a worker that is made to look notices it.
    apart.cut_off();
    flag.finish_task(&above, Flow::Cutoff);
    assert_eq!(checks.each_mut().map(|it| it.poll().is_err()), [true, true, false]);
    flag.stop();
    assert!(checks[2].poll().is_err());
}
