//! Patterns of access whose cost can be worked out by hand.

use std::cell::RefCell;

use leiserchess_search::Counters;
use leiserchess_search::machine::{Effort, Host, Memory, TableLock, Touch};

use crate::cores::Layout;
use crate::model::{Coherence, Costs, Model, Shape};
use crate::run::run;
use leiserchess_search::Placement;
use leiserchess_search::machine::Touch::{Atomic, Load, Store, Update};

const KILLERS: Memory = Memory::Killers(0);

/// Two sockets of two groups of two cores, with transfers of 10, 100 and 1,000 ticks, no jitter and
/// no overlap.
fn machine(change: fn(&mut Coherence)) -> Model {
    let mut coherence = Coherence {
        within_group: 10,
        between_groups: 100,
        between_sockets: 1000,
        shared_read: 1,
        load_overlap: 0,
        store_overlap: 0,
        further_miss_percent: 25,
        prefetch: 0,
        cache_kb: 1,
        look: 0,
        scheduler_line: 0,
    };
    change(&mut coherence);
    Model {
        shape: Shape { sockets: 2, groups_per_socket: 2, cores_per_group: 2 },
        costs: Costs { node: 1, jitter: 0, ..Costs::DEFAULT },
        coherence: Some(coherence),
    }
}

/// Work that takes this many ticks on that machine.
fn ticks(count: u64) -> Effort {
    Effort::Nodes { count, weight: 1 }
}

fn layout(model: Model, cores: usize) -> Layout {
    let placement = Placement::Numbered;
    Layout { model, placement, cores, workers: cores, pinned: true, seed: 0, nodes_per_turn: 64 }
}

/// At this tick, this core uses these lines so.
type Step<'a> = (u64, usize, Touch, &'a [usize]);

/// The stall of each step, and the counters.
fn stalls_on(layout: Layout, memory: Memory, steps: &[Step]) -> (Vec<u64>, Counters) {
    let stalls = RefCell::new(vec![0; steps.len()]);
    let work = |worker, host: &dyn Host| {
        let now = || host.now().as_nanos() as u64;
        for (step, &(tick, _, touch, lines)) in
            steps.iter().enumerate().filter(|it| it.1.1 == worker)
        {
            host.spend(ticks(tick - now()));
            host.touch_table(memory, touch, lines);
            stalls.borrow_mut()[step] = now() - tick;
        }
    };
    let (_, counters) = run(layout, &work).unwrap();
    (stalls.into_inner(), counters)
}

/// The stalls of steps that are too far apart in time to queue.
fn stalls_apart(model: Model, memory: Memory, steps: &[(usize, Touch, &[usize])]) -> Vec<u64> {
    let timed = (0..).zip(steps).map(|(n, &(core, touch, lines))| (n * 10_000, core, touch, lines));
    stalls_on(layout(model, 8), memory, &Vec::from_iter(timed)).0
}

fn one_line(model: Model, steps: &[(usize, Touch)]) -> Vec<u64> {
    stalls_apart(model, KILLERS, &Vec::from_iter(steps.iter().map(|it| (it.0, it.1, &[0][..]))))
}

#[test]
fn a_read_misses_once_after_each_write_and_is_served_by_the_nearest_holder() {
    let unwritten = [(0, Load), (7, Load)];
    assert_eq!(one_line(machine(|_| ()), &unwritten), [0, 0]);
    let readers = [(0, Store), (0, Load), (1, Load), (1, Load), (2, Load), (4, Load), (5, Load)];
    assert_eq!(one_line(machine(|_| ()), &readers), [0, 0, 10, 0, 100, 1000, 10]);
}

#[test]
fn a_write_waits_for_the_farthest_holder_and_takes_the_line_from_all() {
    let steps = [(0, Store), (1, Load), (4, Load), (0, Store), (0, Store), (1, Load), (0, Store)];
    assert_eq!(one_line(machine(|_| ()), &steps), [0, 10, 1000, 1000, 0, 10, 10]);
}

#[test]
fn other_work_hides_part_of_a_load_more_of_a_store_and_none_of_an_atomic() {
    let model = machine(|costs| (costs.load_overlap, costs.store_overlap) = (30, 80));
    let steps = [(0, Store), (2, Load), (2, Store), (0, Atomic), (2, Update), (3, Update)];
    assert_eq!(one_line(model, &steps), [0, 70, 20, 100, 70 + 20, 0]);
}

#[test]
fn misses_that_are_under_way_together_cost_a_share_each() {
    let steps: [(_, _, &[_]); 2] = [(0, Store, &[0, 1, 2]), (2, Load, &[0, 0, 1, 2, 2, 3])];
    assert_eq!(stalls_apart(machine(|_| ()), Memory::History(0), &steps), [0, 100 + 25 + 25]);
}

#[test]
fn transfers_of_one_line_queue_and_those_of_different_lines_do_not() {
    let writers = |lines: [&'static [usize]; 3]| {
        let [a, b, c] = lines;
        let steps = [
            (0, 0, Store, &[0, 1, 2][..]),
            (50, 2, Atomic, a),
            (51, 1, Atomic, b),
            (52, 3, Atomic, c),
        ];
        stalls_on(layout(machine(|_| ()), 8), KILLERS, &steps)
    };
    let (stalls, counters) = writers([&[0]; 3]);
    assert_eq!(stalls, [0, 100, 199, 298]);
    assert_eq!((counters.killer_transfers, counters.killer_stall_ns), (3, 597));
    assert_eq!(writers([&[0], &[1], &[2]]).0, [0, 100, 10, 100]);
}

#[test]
fn readers_queue_for_the_first_fetch_and_then_only_briefly() {
    let steps = [(0, 0, Store), (50, 2, Load), (51, 3, Load), (52, 1, Load)];
    let steps = steps.map(|(tick, core, touch)| (tick, core, touch, &[0][..]));
    assert_eq!(
        stalls_on(layout(machine(|_| ()), 8), KILLERS, &steps).0,
        [0, 100, 99 + 10, 99 + 10]
    );
}

#[test]
fn a_hot_line_serves_one_core_at_a_time_however_many_there_are() {
    for cores in [4, 64, 100] {
        let shape = Shape { sockets: 1, groups_per_socket: 1, cores_per_group: 100 };
        let work = |_, host: &dyn Host| {
            for _ in 0..50 {
                host.spend(ticks(15));
                host.touch_table(KILLERS, Atomic, &[0]);
            }
        };
        let (ticks, counters) =
            run(layout(Model { shape, ..machine(|_| ()) }, cores), &work).unwrap();
        // The first write is free, and from then on the line is never idle.
        assert_eq!(counters.killer_transfers, 50 * cores as u64 - 1);
        assert_eq!(ticks, 15 + 10 * counters.killer_transfers);
    }
}

#[test]
fn placement_sets_the_distance_between_two_workers() {
    let steps = [(0, 0, Store, &[0][..]), (50, 1, Load, &[0])];
    for (placement, latency) in [(Placement::Compact, 10), (Placement::Spread, 1000)] {
        let layout = Layout { placement, ..layout(machine(|_| ()), 2) };
        assert_eq!(stalls_on(layout, KILLERS, &steps).0, [0, latency]);
    }
}

#[test]
fn a_probe_is_prefetched_and_an_evicted_line_is_no_transfer() {
    // Eight caches of 1 KB have room for 128 lines.
    let steps: [(_, _, &[_]); 5] = [
        (0, Update, &[5, 6]),
        (2, Load, &[5]),
        (2, Update, &[5]),
        (0, Load, &[134]),
        (2, Load, &[6]),
    ];
    let stalls = stalls_apart(machine(|costs| costs.prefetch = 60), Memory::Transpositions, &steps);
    assert_eq!(stalls, [0, 40, 100, 0, 0]);
}

#[test]
fn a_lock_is_held_while_its_holder_stalls_for_the_table() {
    let (lock, waits) = (TableLock::default(), RefCell::new(Vec::new()));
    let work = |worker: usize, host: &dyn Host| {
        let Some(tick) = [Some(0), None, Some(1000), Some(1001)][worker] else { return };
        host.spend(ticks(tick));
        let (_guard, wait) = host.lock(&lock, KILLERS, 3);
        host.touch_table(KILLERS, Store, &[0]);
        waits.borrow_mut().push(wait.map(|wait| wait.as_nanos()));
    };
    let (ticks, counters) = run(layout(machine(|_| ()), 4), &work).unwrap();
    // Core 2 fetches the lock (100), takes it (5), uses three cells (6) and stalls for them (100).
    assert_eq!(waits.into_inner(), [None, None, Some(210)]);
    assert_eq!(ticks, 1211 + 10 + 5 + 10);
    assert_eq!((counters.lock_transfers, counters.lock_stall_ns), (2, 110));
}

#[test]
fn a_look_through_more_workers_costs_more_but_not_on_flat() {
    let look = |model, workers| {
        let work = |worker, host: &dyn Host| match worker {
            0 => {
                host.spend(ticks(1));
                host.spend(Effort::Steal);
                host.touch(Memory::Offers, Load, 0..workers);
            }
            _ => host.touch(Memory::Offers, Atomic, worker..worker + 1),
        };
        run(layout(model, workers), &work).unwrap().0 - 1
    };
    let model = machine(|costs| (costs.look, costs.scheduler_line) = (50, 2));
    assert_eq!(look(model, 2), 50 + 2 * 2 + 10);
    assert_eq!(look(model, 4), 50 + 4 * 2 + 100 + (100 + 10) / 4);
    let flat = Model { coherence: None, ..model };
    assert_eq!([2, 8].map(|workers| look(flat, workers)), [500; 2]);
}

#[test]
fn a_signal_moves_its_line_there_and_back() {
    let work = |worker, host: &dyn Host| {
        for _ in 0..2 {
            match worker {
                0 => {
                    host.spend(ticks(5000));
                    host.signal(2);
                }
                2 => host.wait(),
                _ => {}
            }
        }
    };
    // The first signal finds the line in no cache.
    assert_eq!(run(layout(machine(|_| ()), 3), &work).unwrap().0, 10_000 + 100 + 100);
}

#[test]
fn nodes_slow_down_towards_the_ceiling_as_more_cores_are_busy() {
    let mut model = machine(|_| ());
    (model.costs.ceiling_percent, model.shape.groups_per_socket) = (25, 1);
    let ticks = |cores| run(layout(model, cores), &|_, host| host.spend(ticks(100))).unwrap().0;
    assert_eq!([1, 2, 4].map(ticks), [100, 200, 400]);
}
