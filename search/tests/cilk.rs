//! The `cilk` scheduler on simulated cores, with tasks of known lengths in place of a search. Its
//! interface is private, so its source files are compiled into this test.

#![allow(dead_code, unreachable_pub, reason = "the scripts use only parts of these files")]

#[path = "../src/schedule/abort.rs"]
mod abort;
#[path = "../src/schedule/cilk.rs"]
mod cilk;
#[path = "../src/schedule/idle_cores.rs"]
mod idle_cores;
#[path = "../src/schedule/interface.rs"]
mod interface;
#[path = "../src/trace/recorder.rs"]
mod recorder;
#[path = "../src/schedule/split_point.rs"]
mod split_point;

// The paths by which those files find each other and the rest of the crate.
use std::sync::atomic as sync;

use leiserchess_search::{self as bounds, self as counters, machine as host, random};

use crate as machine;
use crate as trace;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use Task::{CutOff, Run, Split};
use abort::{AbortCheck, AbortFlag, Aborted};
use cilk::Cilk;
use host::{Crew, Effort, Host, VirtualMachine};
use interface::{Context, Scheduler, Search, Splitting, TaskResult, TaskRunner};
use leiserchess_search::{Counters, Placement};
use leiserchess_simulator::Machine;
use recorder::Recorder;
use split_point::{Flow, SplitPoint};

/// Each has a letter for its name. Lengths are in thousands of nodes, far above any scheduling cost.
#[derive(Clone, Copy)]
enum Task {
    Run(char, u64),
    CutOff(char, u64),
    Split(char, &'static [Task]),
}

/// The start or the end of a task.
struct Event {
    task: char,
    worker: usize,
    time: Duration,
}

struct Script {
    root: &'static [Task],
    abort: Arc<AbortFlag>,
    recorder: Recorder,
    starts: Mutex<Vec<Event>>,
    ends: Mutex<Vec<Event>>,
}

impl Script {
    /// Runs a root named `*` that splits into `root`.
    fn run(root: &'static [Task], [workers, cores]: [usize; 2], halving: bool, seed: u64) -> Self {
        let (recorder, starts, ends) = Default::default();
        let abort = Arc::new(AbortFlag::new(workers, workers));
        let script = Self { root, abort, recorder, starts, ends };
        let scheduler = Cilk::new(workers, Splitting { halving, ..Splitting::default() }, seed);
        let placement = Placement::Numbered;
        let crew = Crew { placement, cores, workers, pinned: false, seed, nodes_per_turn: 64 };
        Machine::default().run(crew, &|id, host| scheduler.work(&script, id, host)).unwrap();
        script
    }

    /// The tasks that a worker began, in order.
    fn begun_by(&self, worker: usize) -> String {
        let starts = self.starts.lock().unwrap();
        starts.iter().filter(|it| it.worker == worker).map(|it| it.task).collect()
    }

    fn end_of(&self, task: char) -> (usize, Duration) {
        let ends = self.ends.lock().unwrap();
        ends.iter().find(|it| it.task == task).map(|it| (it.worker, it.time)).unwrap()
    }

    fn runner<'a>(&'a self, context: Context<'a>) -> Runner<'a> {
        let abort = AbortCheck::new(Arc::clone(&self.abort), context.id);
        Runner { script: self, context, abort, counters: Counters::default() }
    }
}

const NO_ROUNDS: &str = "`cilk` has no rounds";

impl Search for Script {
    fn commit_parts(&self) -> usize {
        unreachable!("{NO_ROUNDS}")
    }
    fn commit(&self, _: usize, _: &dyn Host) {
        unreachable!("{NO_ROUNDS}")
    }
    fn check_limits(&self, _: &dyn Host) {
        unreachable!("{NO_ROUNDS}")
    }
    fn abort_flag(&self) -> &AbortFlag {
        &self.abort
    }
    fn recorder(&self) -> &Recorder {
        &self.recorder
    }
    fn deepen(&self, context: Context) {
        self.runner(context).run(Split('*', self.root)).unwrap();
    }
    fn with_runner(&self, context: Context, body: &mut dyn FnMut(&mut dyn TaskRunner)) {
        body(&mut self.runner(context));
    }
    fn inherit(&self, _: usize, _: &dyn Host, _: &SplitPoint, _: &mut dyn FnMut()) {
        unreachable!("a thief has no work to go back to");
    }
    fn adopt(&self, _: usize, _: &dyn Host, _: &SplitPoint) {}
}

struct Runner<'a> {
    script: &'a Script,
    context: Context<'a>,
    abort: AbortCheck,
    counters: Counters,
}

impl Runner<'_> {
    fn run(&mut self, task: Task) -> Result<Flow, Aborted> {
        let (Run(name, _) | CutOff(name, _) | Split(name, _)) = task;
        self.note(&self.script.starts, name);
        match task {
            Run(_, length) | CutOff(_, length) => (0..length)
                .take_while(|_| self.abort.poll().is_ok())
                .for_each(|_| self.context.host.spend(Effort::Nodes { count: 1000, weight: 1 })),
            Split(_, tasks) => {
                let (owner, parent) = (self.context.id, self.abort.as_parent());
                let point = SplitPoint::new(Box::new(tasks), tasks.len(), (0, 1), owner, parent);
                self.context.splitter.unwrap().split(self, &Arc::new(point));
            }
        }
        self.note(&self.script.ends, name);
        self.abort.poll()?;
        Ok(if matches!(task, CutOff(..)) { Flow::Cutoff } else { Flow::Continue })
    }

    fn note(&self, events: &Mutex<Vec<Event>>, task: char) {
        let (worker, time) = (self.context.id, self.context.host.now());
        events.lock().unwrap().push(Event { task, worker, time });
    }
}

impl TaskRunner for Runner<'_> {
    fn search_task(&mut self, _: &SplitPoint, _: usize) -> Result<TaskResult, Aborted> {
        unreachable!("{NO_ROUNDS}")
    }
    fn end_round(&mut self) {
        unreachable!("{NO_ROUNDS}")
    }
    fn abort_check(&mut self) -> &mut AbortCheck {
        &mut self.abort
    }
    fn counters(&mut self) -> &mut Counters {
        &mut self.counters
    }
    fn join(&mut self, _: &SplitPoint) {}
    fn move_to(&mut self, worker: usize) {
        self.context.id = worker;
    }
    fn run_task(&mut self, point: &SplitPoint, task: usize) -> Result<Flow, Aborted> {
        self.run(point.node::<&[Task]>()[task])
    }
}

fn on_two(root: &'static [Task]) -> Script {
    Script::run(root, [2, 2], false, 0)
}

#[test]
fn a_thief_takes_the_rest_of_the_loop_and_with_halving_its_later_half() {
    let tasks = &[Run('a', 50), Run('b', 1), Run('c', 1), Run('d', 1), Run('e', 1), Run('f', 1)];
    let [spawned, halved] = [false, true].map(|halving| Script::run(tasks, [2, 2], halving, 0));
    assert_eq!([spawned.begun_by(0), spawned.begun_by(1)], ["*a", "bcdef"]);
    assert_eq!([halved.begun_by(0), halved.begun_by(1)], ["*a", "defbc"]);
}

#[test]
fn a_thief_takes_the_oldest_frame_first() {
    const INNER: Task = Split('b', &[Run('c', 50), Run('d', 1)]);
    let script = on_two(&[Split('a', &[INNER, Run('e', 1)]), Run('f', 1)]);
    assert_eq!([script.begun_by(0), script.begun_by(1)], ["*abc", "fed"]);
}

#[test]
fn the_last_child_to_finish_carries_on_with_the_parent() {
    assert_eq!(on_two(&[Run('a', 5), Run('b', 50)]).end_of('*').0, 1);
    assert_eq!(on_two(&[Run('a', 50), Run('b', 5)]).end_of('*').0, 0);
}

/// Worker 0 reaches the sync of `a` while `c` runs. The work that it finds is not below `a`, and it
/// is still at that when `a` ends.
#[test]
fn a_worker_at_a_sync_steals_anything_and_keeps_no_frame_waiting() {
    const ELSEWHERE: Task = Split('d', &[Run('e', 3), Split('f', &[Run('g', 90), Run('h', 90)])]);
    const LATE: Task = Split('x', &[Split('a', &[Run('b', 20), Run('c', 40)])]);
    let is_as_described = |seed| {
        let script = Script::run(&[LATE, ELSEWHERE], [3, 3], false, seed);
        let [(by, a), (_, c), (_, h)] = ['a', 'c', 'h'].map(|task| script.end_of(task));
        assert!(a - c < Duration::from_micros(10) && by == script.end_of('c').0);
        script.begun_by(0) == "*xabh" && a < h
    };
    // Who gets `c` and who `h` depends on the victims.
    assert!((0..20).any(is_as_described));
}

#[test]
fn after_a_cutoff_the_parent_waits_for_its_aborted_children_and_spawns_no_more() {
    let script = on_two(&[CutOff('a', 5), Run('b', 1000), Run('c', 1)]);
    let [(_, cutoff), (_, aborted), (by, parent)] = ['a', 'b', '*'].map(|it| script.end_of(it));
    assert_eq!([script.begun_by(0), script.begun_by(1)], ["*a", "b"]);
    assert!(cutoff <= aborted && aborted <= parent && parent < 2 * cutoff && by == 1);
}

#[test]
fn victims_are_chosen_evenly_and_by_the_seed() {
    let scheduler = Cilk::new(4, Splitting::default(), 0);
    let mut counts = [0_u32; 4];
    (0..3000).for_each(|_| counts[scheduler.random_victim(1)] += 1);
    assert!(counts[1] == 0 && [0, 2, 3].iter().all(|&it| counts[it].abs_diff(1000) < 100));

    let thief = |seed| Script::run(&[Run('a', 9), Run('b', 9)], [4, 4], false, seed).end_of('b').0;
    assert_eq!(BTreeSet::from_iter((0..30).map(thief)), BTreeSet::from([1, 2, 3]));
}

#[test]
fn a_thief_that_finds_nothing_gives_up_its_core() {
    let time = |workers| Script::run(&[Run('a', 300)], [workers, 1], false, 0).end_of('*').1;
    assert!(time(8) < time(2).mul_f64(1.05));
}
