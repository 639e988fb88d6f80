//! The workers' deques of split points, and the choice of whom to steal from.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, PoisonError};

use crossbeam_deque::Steal;
use crossbeam_utils::CachePadded;

use crate::machine::host::{Host, Memory, Touch};
use crate::random::{self, Purpose, Random};
use crate::schedule::split_point::SplitPoint;
use crate::schedule::sync::{AtomicU8, AtomicUsize, Deque, Mutex, Stealer, fence};

/// How many of a deque's entries have their depths published for thieves. Any further entries share
/// the last place.
const VISIBLE: usize = 16;

pub(super) struct Deques {
    victims: Box<[CachePadded<Victim>]>,
    /// The owner's end of each deque. A worker takes its own out when it starts.
    locals: std::sync::Mutex<Vec<Option<Deque<Arc<SplitPoint>>>>>,
    seed: u64,
}

/// What thieves can see of a worker.
struct Victim {
    id: usize,
    stealer: Stealer<Arc<SplitPoint>>,
    /// The innermost split point at which this worker is helping. An owner holds this lock while it
    /// steals from the worker, so that the worker can't move to another split point meanwhile.
    joined: Mutex<Option<Arc<SplitPoint>>>,
    /// The depths of the worker's offers, oldest first. They are copied here because a thief can't
    /// look into a deque, and even reading a deque's length costs a fence.
    depths: [AtomicU8; VISIBLE],
    /// The number of offers that the worker has made and not withdrawn.
    offered: AtomicUsize,
    /// How many of those offers are still in the deque. It may be too high for a moment, but never
    /// too low.
    unclaimed: AtomicUsize,
}

/// A worker's own end of its deque.
pub(super) struct LocalDeque<'a> {
    all: &'a Deques,
    id: usize,
    host: &'a dyn Host,
    deque: Deque<Arc<SplitPoint>>,
    random: RefCell<Random>,
    /// Split points that the worker has left or passed over because their tasks were held back.
    held: RefCell<Vec<Arc<SplitPoint>>>,
}

impl Deques {
    pub(super) fn new(workers: usize, seed: u64) -> Self {
        let locals: Vec<_> = (0..workers).map(|_| Some(Deque::new_lifo())).collect();
        let victim = |(id, deque): (usize, &Deque<_>)| {
            let (joined, depths, offered, unclaimed) = Default::default();
            Victim { id, stealer: deque.stealer(), joined, depths, offered, unclaimed }
        };
        let victims =
            locals.iter().flatten().enumerate().map(victim).map(CachePadded::new).collect();
        Self { victims, locals: locals.into(), seed }
    }

    pub(super) fn take_local<'a>(&'a self, id: usize, host: &'a dyn Host) -> LocalDeque<'a> {
        let deque = self.locals.lock().unwrap_or_else(PoisonError::into_inner)[id].take();
        let random = RefCell::new(random::stream(self.seed, Purpose::Victims, id));
        let deque = deque.expect("each worker starts once");
        LocalDeque { all: self, id, host, deque, random, held: RefCell::default() }
    }

    /// The one of these workers whose oldest offer has the most depth left. A tie goes to the first one
    /// found by counting down from `start`, and wrapping around.
    fn best_victim(
        &self,
        among: Range<usize>,
        start: usize,
        below: Option<&SplitPoint>,
    ) -> Option<usize> {
        let (mut best, mut best_depth) = (None, None);
        for id in (start..among.end).chain(among.start..start).rev() {
            let victim = &self.victims[id];
            let depth = victim.oldest_depth();
            // A split point has no more depth left than its ancestors, so comparing depths rules out
            // most victims without a lock.
            let may_be_below = below.is_none_or(|point| depth <= Some(point.depth));
            if depth > best_depth
                && may_be_below
                && victim.if_below(below, || !victim.stealer.is_empty()) == Some(true)
            {
                (best, best_depth) = (Some(id), depth);
            }
        }
        best
    }
}

impl Victim {
    fn oldest_depth(&self) -> Option<u8> {
        let unclaimed = self.unclaimed.load(Relaxed);
        let oldest = || self.offered.load(Relaxed).saturating_sub(unclaimed).min(VISIBLE - 1);
        (unclaimed > 0).then(|| self.depths[oldest()].load(Relaxed))
    }

    /// Runs `action` if all of this worker's offers are at or below `point`. That stays true until
    /// `action` returns.
    fn if_below<T>(&self, point: Option<&SplitPoint>, action: impl FnOnce() -> T) -> Option<T> {
        let Some(point) = point else { return Some(action()) };
        let joined = self.joined.lock().unwrap_or_else(PoisonError::into_inner);
        joined.as_ref().is_some_and(|joined| joined.is_at_or_below(point)).then(action)
    }
}

impl LocalDeque<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.deque.is_empty()
    }

    /// Pushes a split point. The caller must then look for a worker that waits for it.
    pub(super) fn offer(&self, point: &Arc<SplitPoint>) {
        self.touch_deque(self.id);
        point.touch_ancestors(self.host);
        let own = &self.all.victims[self.id];
        let offered = own.offered.load(Relaxed);
        own.depths[offered.min(VISIBLE - 1)].store(point.depth, Relaxed);
        own.offered.store(offered + 1, Relaxed);
        own.unclaimed.fetch_add(1, Relaxed);
        self.deque.push(Arc::clone(point));
        // This pairs with the fence of a worker that is about to wait. Either it sees our offer, or
        // we see that it is waiting.
        fence(SeqCst);
    }

    /// Takes back the last offer, unless it was stolen.
    pub(super) fn withdraw(&self) {
        self.touch_deque(self.id);
        let own = &self.all.victims[self.id];
        if self.deque.pop().is_some() {
            own.unclaimed.fetch_sub(1, Relaxed);
        }
        own.offered.store(own.offered.load(Relaxed) - 1, Relaxed);
    }

    /// Steals a split point that still has tasks, and returns it with the victim's number. It looks at
    /// a `group` of workers at a time, starting with its own, and takes the group's offer with the most
    /// depth left. If `below` is given, only a split point under that one is taken.
    pub(super) fn steal(
        &self,
        below: Option<&SplitPoint>,
        group: usize,
    ) -> Option<(Arc<SplitPoint>, usize)> {
        let workers = self.all.victims.len();
        let (own, groups) = (self.id / group, workers.div_ceil(group));
        let members = |index: usize| index * group..workers.min((index + 1) * group);
        (own..groups).chain(0..own).find_map(|index| self.steal_among(members(index), below))
    }

    fn steal_among(
        &self,
        among: Range<usize>,
        below: Option<&SplitPoint>,
    ) -> Option<(Arc<SplitPoint>, usize)> {
        loop {
            let start = among.start + self.random.borrow_mut().below(among.len());
            self.host.touch(Memory::Offers, Touch::Load, among.clone());
            let id = self.all.best_victim(among.clone(), start, below)?;
            let victim = &self.all.victims[id];
            // If we lose a race for the offer, or it has no task left, we look again for another.
            if let Some(Steal::Success(point)) = victim.if_below(below, || victim.stealer.steal()) {
                victim.unclaimed.fetch_sub(1, Relaxed);
                self.touch_deque(id);
                if point.has_task_to_take() {
                    return Some((point, victim.id));
                }
                self.keep_if_held(&point);
            }
        }
    }

    /// Remembers a split point whose tasks are held back, in case this worker finds no other work.
    pub(super) fn keep_if_held(&self, point: &Arc<SplitPoint>) {
        if point.has_task_left() {
            let mut held = self.held.borrow_mut();
            held.retain(|it| it.has_task_left() && !it.is_aborted() && !Arc::ptr_eq(it, point));
            held.push(Arc::clone(point));
        }
    }

    /// Takes the remembered split point with the most depth left. If `below` is given, it must be
    /// at or under that one.
    pub(super) fn take_held(&self, below: Option<&SplitPoint>) -> Option<Arc<SplitPoint>> {
        let mut held = self.held.borrow_mut();
        held.retain(|it| it.has_task_left() && !it.is_aborted());
        let allowed =
            (0..held.len()).filter(|&at| below.is_none_or(|it| held[at].is_at_or_below(it)));
        let deepest = allowed.max_by_key(|&at| held[at].depth)?;
        Some(held.swap_remove(deepest))
    }

    /// Says which split point this worker has joined, and returns the one before.
    pub(super) fn set_joined(&self, point: Option<Arc<SplitPoint>>) -> Option<Arc<SplitPoint>> {
        self.host.touch(Memory::Offers, Touch::Atomic, self.id..self.id + 1);
        let joined = self.all.victims[self.id].joined.lock();
        std::mem::replace(&mut joined.unwrap_or_else(PoisonError::into_inner), point)
    }

    /// Charges a simulated machine for a change to a worker's deque, and to what thieves see of it.
    fn touch_deque(&self, id: usize) {
        self.host.touch(Memory::Deques, Touch::Atomic, id..id + 1);
        self.host.touch(Memory::Offers, Touch::Atomic, id..id + 1);
    }
}
