//! Machines that are written out as Linux lays them out in `/sys`.

use tempfile::TempDir;

use super::*;
use crate::{Copies, KillerTable, Locality, Seat};

/// The parts that a CPU belongs to. Any numbers will do that tell them apart.
#[derive(Clone, Copy)]
struct Parts {
    core: usize,
    l2: usize,
    l3: Option<usize>,
    node: usize,
    socket: usize,
}

struct Sys(TempDir, usize);

impl Sys {
    fn new(cpus: usize, parts: fn(usize) -> Parts) -> Self {
        let sys = Self(tempfile::tempdir().unwrap(), cpus);
        for cpu in 0..cpus {
            let write =
                |file: &str, text: &str| sys.write(&format!("system/cpu/cpu{cpu}/{file}"), text);
            let sharing = |part: fn(Parts) -> Option<usize>| {
                let same = (0..cpus).filter(|&other| part(parts(other)) == part(parts(cpu)));
                same.map(|other| other.to_string()).collect::<Vec<_>>().join(",")
            };
            let siblings = sharing(|it| Some(it.core));
            write("topology/thread_siblings_list", &siblings);
            write("topology/core_siblings_list", &sharing(|it| Some(it.socket)));
            write("topology/physical_package_id", &parts(cpu).socket.to_string());
            write(&format!("node{}/cpulist", parts(cpu).node), &sharing(|it| Some(it.node)));
            let private = [(1, siblings.clone()), (1, siblings), (2, sharing(|it| Some(it.l2)))];
            let shared = parts(cpu).l3.map(|_| (3, sharing(|it| it.l3)));
            for (index, (level, list)) in private.into_iter().chain(shared).enumerate() {
                write(&format!("cache/index{index}/level"), &level.to_string());
                write(&format!("cache/index{index}/shared_cpu_list"), &list);
            }
        }
        sys
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join("devices").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{text}\n")).unwrap();
    }

    fn read(&self) -> Topology {
        Topology::read(self.0.path(), &Vec::from_iter(0..self.1))
    }
}

fn cpus(topology: &Topology) -> Vec<usize> {
    topology.places().iter().map(|place| place.cpu).collect()
}

/// Two sockets of three cores, whose numbers alternate between them, with SMT.
fn two_sockets() -> Sys {
    Sys::new(12, |cpu| {
        let (core, socket) = (cpu % 6, cpu % 2);
        Parts { core, l2: core, l3: Some(socket), node: socket, socket }
    })
}

/// Two sockets, each of two NUMA nodes, each of one chiplet with two cores.
fn chiplets() -> Sys {
    Sys::new(8, |cpu| Parts {
        core: cpu,
        l2: cpu,
        l3: Some(cpu / 2),
        node: cpu / 2,
        socket: cpu / 4,
    })
}

#[test]
fn two_sockets_are_filled_one_by_one_or_in_turn() {
    let topology = two_sockets().read();
    let last = Place { cpu: 11, core: 5, group: 1, node: 1, socket: 1, capacity: 1024 };
    assert_eq!(topology.places()[11], last);
    assert_eq!(cpus(&topology.compact()), [0, 2, 4, 1, 3, 5, 6, 8, 10, 7, 9, 11]);
    assert_eq!(cpus(&topology.spread()), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
}

#[test]
fn chiplets_are_cache_groups_within_a_socket() {
    let topology = chiplets().read();
    let parts = |place: &Place| (place.group, place.node, place.socket);
    assert_eq!([3, 4].map(|slot| parts(&topology.places()[slot])), [(2, 1, 0), (4, 2, 1)]);
    assert_eq!(cpus(&topology.compact()), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(cpus(&topology.spread()), [0, 4, 2, 6, 1, 5, 3, 7]);
    assert_eq!(cpus(&Topology::uniform(2, 2, 2).spread()), cpus(&topology.spread()));
}

#[test]
fn physical_cores_come_before_their_siblings_in_every_order() {
    let sys =
        Sys::new(6, |cpu| Parts { core: cpu / 2, l2: cpu / 2, l3: Some(0), node: 0, socket: 0 });
    let topology = Topology::read(sys.0.path(), &[0, 1, 2, 3, 5]);
    for order in [topology.compact(), topology.spread(), topology] {
        assert_eq!(cpus(&order), [0, 2, 5, 1, 3]);
    }
}

#[test]
fn intels_efficient_cores_come_after_its_fast_ones() {
    // Two fast cores with SMT, two efficient ones that share an L2, and two more without the L3.
    let sys = Sys::new(8, |cpu| {
        let core = if cpu < 4 { cpu / 2 } else { cpu };
        Parts { core, l2: cpu / 2, l3: (cpu < 6).then_some(0), node: 0, socket: 0 }
    });
    sys.write("cpu_atom/cpus", "4-7");
    let topology = sys.read().compact();
    assert_eq!(cpus(&topology), [0, 2, 4, 5, 6, 7, 1, 3]);
    assert_eq!(topology.dense_groups(), [0, 0, 0, 0, 1, 1, 0, 0]);
    assert_eq!(cpus(&topology.spread())[..2], [0, 2]);
}

#[test]
fn arms_little_cores_come_after_its_big_ones() {
    let sys = Sys::new(4, |cpu| Parts { core: cpu, l2: cpu / 2, l3: None, node: 0, socket: 0 });
    for (cpu, capacity) in ["446", "446", "1024", "1024"].into_iter().enumerate() {
        sys.write(&format!("system/cpu/cpu{cpu}/cpu_capacity"), capacity);
    }
    assert_eq!(cpus(&sys.read()), [0, 1, 2, 3]);
    assert_eq!(cpus(&sys.read().compact()), [2, 3, 0, 1]);
}

#[test]
fn cores_of_many_speeds_are_taken_in_order_of_capacity() {
    let sys =
        Sys::new(6, |cpu| Parts { core: cpu, l2: cpu, l3: Some(cpu / 3), node: 0, socket: 0 });
    for (cpu, capacity) in ["718", "997", "997", "731", "1017", "1024"].into_iter().enumerate() {
        sys.write(&format!("system/cpu/cpu{cpu}/cpu_capacity"), capacity);
    }
    for order in [sys.read().compact(), sys.read().spread()] {
        assert_eq!(cpus(&order), [5, 4, 1, 2, 3, 0]);
    }
}

#[test]
fn cores_are_told_apart_although_their_ids_start_again_on_each_die() {
    let sys = chiplets();
    for cpu in 0..8 {
        sys.write(&format!("system/cpu/cpu{cpu}/topology/core_id"), &(cpu % 2).to_string());
    }
    sys.write("system/cpu/cpu8/online", "0");
    let online = Topology::of_online(sys.0.path()).unwrap();
    assert!(online.places().iter().map(|place| place.core).eq(0..8));
    assert_eq!(Topology::of_online(&sys.0.path().join("none")), None);
}

#[test]
fn without_caches_a_socket_is_a_group_and_without_anything_the_machine_is() {
    let sys = chiplets();
    for cpu in 0..8 {
        fs::remove_dir_all(sys.0.path().join(format!("devices/system/cpu/cpu{cpu}/cache")))
            .unwrap();
    }
    assert_eq!(sys.read().dense_groups(), [0, 0, 0, 0, 1, 1, 1, 1]);
    assert_eq!(Topology::read(&sys.0.path().join("none"), &[0, 1, 2]), Topology::uniform(1, 1, 3));
}

#[test]
fn a_cache_local_table_is_shared_within_the_groups_of_the_mask() {
    let topology = Topology::read(chiplets().0.path(), &[2, 3, 7]);
    let killers = Copies::on(&topology, Locality::Cache, 3, &KillerTable::default, &|_| ());
    let copy = |core| killers.index(Seat { worker: 0, core });
    assert_eq!((killers.iter().count(), [0, 1, 2].map(copy)), (2, [0, 0, 1]));
}

#[test]
fn each_copy_is_made_by_a_thread_that_will_use_it() {
    use std::thread;

    let topology = two_sockets().read().compact().first(6);
    let name = || thread::current().name().unwrap().to_owned();
    let on_each_worker = |work: &(dyn Fn(usize) + Sync)| {
        for worker in 0..4 {
            let named = thread::Builder::new().name(worker.to_string());
            thread::scope(|scope| drop(named.spawn_scoped(scope, || work(worker)).unwrap()));
        }
    };
    for (locality, expected) in [
        (Locality::Worker, vec!["0", "1", "2", "3"]),
        (Locality::Cache, vec!["0", "3"]),
        (Locality::Processor, vec!["0", "1", "2", "3", &name(), &name()]),
    ] {
        let makers = Copies::on(&topology, locality, 4, &name, &on_each_worker);
        assert_eq!(Vec::from_iter(makers.iter()), expected);
    }
}
