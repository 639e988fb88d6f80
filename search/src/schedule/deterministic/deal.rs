//! The leader's job at the barrier: recording the last round's results, and dealing out the next
//! round's tasks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::state::{Frame, WorkerState};
use crate::schedule::abort::AbortFlag;
use crate::schedule::policy::Policy;
use crate::schedule::split_point::SplitPoint;

/// A *quantum* is the number of nodes that a worker searches in one round, and these are its
/// bounds. With shorter rounds, most of the time goes to the barrier. With longer ones, a worker
/// that runs out of tasks waits too long, and the others get its results too late.
const LEAST_QUANTUM: u64 = 192;
const MOST_QUANTUM: u64 = 4096;

type States<'a, 's> = &'a mut [&'s mut WorkerState];

/// A worker, and the index of one of its frames.
#[derive(Clone, Copy)]
struct Place {
    worker: usize,
    frame: usize,
}

/// A split point that is not aborted.
struct Open {
    point: Arc<SplitPoint>,
    owner: Place,
    helpers: Vec<Place>,
    /// How many of its tasks nobody has begun, less one for each worker that has been assigned to
    /// it.
    spare: usize,
}

/// The open split points, by owner and ply.
type Opens = BTreeMap<(usize, u8), Open>;

/// Returns the workers that take part in the next round.
pub(super) fn next_round(states: States, policy: &Policy, abort: &AbortFlag) -> Vec<usize> {
    let were_busy = states.iter().filter(|state| !state.is_idle).count();
    record_results(states, abort, policy.splitting.restarts);
    let mut opens = recall_tasks(states);
    let mut starting = vec![false; states.len()];
    for worker in 0..states.len() {
        if states[worker].is_idle {
            starting[worker] = find_work(states, worker, &mut opens, policy);
        }
    }
    opens.values().for_each(|open| deal(states, open, &starting));
    for (state, starts) in states.iter_mut().zip(starting) {
        state.is_idle &= !starts;
    }
    let quantum = next_quantum(states, were_busy);
    release(states, quantum)
}

/// Records the finished tasks in the order of their moves, which is the order in which a single
/// worker would have found them.
fn record_results(states: States, abort: &AbortFlag, restarts: bool) {
    let mut finished = Vec::from_iter(states.iter_mut().flat_map(|it| it.finished.drain(..)));
    finished.sort_by_key(|finished| finished.task);
    finished.into_iter().for_each(|finished| finished.record(abort, restarts));
}

/// Gives each owner back the tasks that its helpers have not begun.
fn recall_tasks(states: States) -> Opens {
    let (mut opens, mut helpers) = (Opens::new(), Vec::new());
    for (worker, state) in states.iter().enumerate() {
        let frames = state.frames.iter().enumerate().filter(|(_, it)| !it.point.is_aborted());
        for (frame, Frame { point, .. }) in frames {
            let place = Place { worker, frame };
            if point.owner == worker {
                let point = Arc::clone(point);
                let (key, helpers) = ((worker, point.ply), Vec::new());
                opens.insert(key, Open { point, owner: place, helpers, spare: 0 });
            } else {
                helpers.push(((point.owner, point.ply), place));
            }
        }
    }
    for (key, place) in helpers {
        let open = opens.get_mut(&key).expect("an owner stays until its helpers' tasks have ended");
        let tasks = take_tasks(frame(states, place));
        frame(states, open.owner).put_off.extend(tasks);
        open.helpers.push(place);
    }
    for mut left in Vec::from_iter(states.iter_mut().flat_map(|state| state.left.drain(..))) {
        let open = opens.get(&(left.point.owner, left.point.ply));
        if let Some(open) = open.filter(|open| Arc::ptr_eq(&open.point, &left.point)) {
            frame(states, open.owner).put_off.extend(take_tasks(&mut left));
        }
    }
    opens.values_mut().for_each(|open| open.spare = frame(states, open.owner).tasks_left());
    opens
}

fn frame<'a>(states: States<'a, '_>, place: Place) -> &'a mut Frame {
    &mut states[place.worker].frames[place.frame]
}

fn take_tasks(frame: &mut Frame) -> Vec<usize> {
    frame.put_tasks_off();
    std::mem::take(&mut frame.put_off)
}

/// Assigns an idle worker to a split point if it can, and returns whether the worker has something
/// to do. An owner helps only below its own split point.
fn find_work(states: States, worker: usize, opens: &mut Opens, policy: &Policy) -> bool {
    let own = states[worker].innermost_point();
    if own.as_ref().is_some_and(|own| own.is_settled() || own.is_aborted()) {
        return true;
    }
    let is_open_to_it = |open: &&mut Open| {
        let has_room = open.owner.worker == worker || open.helpers.len() < policy.splitting.helpers;
        open.spare > 0
            && has_room
            && own.as_ref().is_none_or(|own| open.point.is_at_or_below(own))
            && !open.point.is_held()
    };
    let rank = |open: &&mut Open| (Reverse(open.point.depth), open.point.ply);
    let Some(open) = opens.values_mut().filter(is_open_to_it).min_by_key(rank) else {
        return false;
    };
    open.spare -= 1;
    if open.owner.worker != worker {
        let frames = &mut states[worker].frames;
        open.helpers.push(Place { worker, frame: frames.len() });
        frames.push(Frame::new(&open.point, 0..0));
    }
    true
}

/// Deals a split point's tasks round its workers like cards, beginning with those who can start at
/// once.
fn deal(states: States, open: &Open, starting: &[bool]) {
    let (is_shared, owner) = (!open.helpers.is_empty(), frame(states, open.owner));
    owner.is_shared = is_shared;
    if !is_shared && owner.put_off.is_empty() {
        return;
    }
    let mut tasks = take_tasks(owner);
    tasks.sort_unstable();
    open.helpers.iter().for_each(|&place| frame(states, place).is_shared = true);
    let members = open.helpers.iter().copied().chain([open.owner]);
    let awake = members.filter(|it| starting[it.worker] || !states[it.worker].is_idle);
    let mut takers = Vec::from_iter(awake);
    let starts_here =
        |it: &Place| starting[it.worker] && it.frame + 1 == states[it.worker].frames.len();
    takers.sort_by_key(|place| !starts_here(place));
    if takers.is_empty() || is_shared && open.point.is_held() {
        return frame(states, open.owner).put_off = tasks;
    }
    for (task, &place) in tasks.into_iter().zip(takers.iter().cycle()) {
        frame(states, place).tasks.push_back(task);
    }
}

/// Chooses the next round's length. It is the shortest while any worker has nothing to do. It grows
/// if all workers stayed busy to the end of the last round, and otherwise shrinks according to how
/// many did not.
fn next_quantum(states: States, were_busy: usize) -> u64 {
    let (last, busy, all) = (states[0].quantum, were_busy as u64, states.len() as u64);
    let quantum = match states.iter().any(|state| state.is_idle) {
        true => 0,
        false if busy == all => last * 3 / 2,
        false => last * busy.pow(2) / all.pow(2),
    };
    quantum.clamp(LEAST_QUANTUM, MOST_QUANTUM)
}

/// Gets the workers ready for the next round, and returns those that are not idle.
fn release(states: States, quantum: u64) -> Vec<usize> {
    let idle =
        Vec::from_iter(states.iter().filter(|state| state.is_idle).map(|it| it.innermost_point()));
    for state in states.iter_mut() {
        let innermost = state.frames.last().map(|frame| &frame.point);
        let can_help = |own: &Option<Arc<SplitPoint>>| {
            own.as_ref().is_none_or(|own| innermost.is_some_and(|it| it.is_at_or_below(own)))
        };
        state.has_idle_taker = idle.iter().any(can_help);
        state.quantum = quantum;
    }
    (0..states.len()).filter(|&worker| !states[worker].is_idle).collect()
}
