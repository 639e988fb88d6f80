//! The workers' deques of split points, and the choice of whom to steal from.

use std::cell::RefCell;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, PoisonError};

use crossbeam_deque::Steal;
use crossbeam_utils::CachePadded;

use crate::random::{self, Purpose, Random};
use crate::schedule::split_point::SplitPoint;
use crate::schedule::sync::{AtomicU8, AtomicUsize, Deque, Mutex, Stealer, fence};

/// The entries of a deque whose depths thieves can see. Newer ones share the last place.
const VISIBLE: usize = 16;

pub(super) struct Deques {
    victims: Box<[CachePadded<Victim>]>,
    /// Each worker's own end, until it starts.
    locals: std::sync::Mutex<Vec<Option<Deque<Arc<SplitPoint>>>>>,
    seed: u64,
    /// Workers that wait for any work at all. The last is the likeliest to be still spinning.
    idle: Mutex<Vec<usize>>,
    /// The length of `idle`, to read without the lock.
    idle_count: CachePadded<AtomicUsize>,
}

/// What thieves can see of a worker.
struct Victim {
    id: usize,
    stealer: Stealer<Arc<SplitPoint>>,
    /// The split point that it last joined and has not left. An owner holds this lock while it
    /// steals, so that the victim can't move elsewhere meanwhile.
    joined: Mutex<Option<Arc<SplitPoint>>>,
    /// The depths of the entries pushed and not withdrawn, oldest first. They are copied here as a
    /// deque can't be peeked into, and even its length costs a fence.
    depths: [AtomicU8; VISIBLE],
    /// The number of those entries.
    offered: AtomicUsize,
    /// How many of them are still in the deque. It may be too high for a moment, but never too low.
    unclaimed: AtomicUsize,
}

/// A worker's own end of its deque.
pub(super) struct LocalDeque<'a> {
    all: &'a Deques,
    id: usize,
    deque: Deque<Arc<SplitPoint>>,
    random: RefCell<Random>,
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
        let (idle, idle_count) = Default::default();
        Self { victims, locals: locals.into(), seed, idle, idle_count }
    }

    pub(super) fn take_local(&self, id: usize) -> LocalDeque<'_> {
        let deque = self.locals.lock().unwrap_or_else(PoisonError::into_inner)[id].take();
        let random = RefCell::new(random::stream(self.seed, Purpose::Victims, id));
        LocalDeque { all: self, id, deque: deque.expect("each worker starts once"), random }
    }

    fn claim_idle_worker(&self) -> Option<usize> {
        if self.idle_count.load(Relaxed) == 0 { None } else { self.edit_idle(Vec::pop) }
    }

    fn edit_idle<T>(&self, edit: impl FnOnce(&mut Vec<usize>) -> T) -> T {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let result = edit(&mut idle);
        self.idle_count.store(idle.len(), Relaxed);
        result
    }

    /// The worker whose oldest offer has most depth left. Ties go to the nearest before `start`, counting round.
    fn best_victim(&self, start: usize, below: Option<&SplitPoint>) -> Option<&Victim> {
        let (earlier, later) = self.victims.split_at(start);
        let (mut best, mut best_depth) = (None, None);
        for victim in later.iter().chain(earlier).rev() {
            let depth = victim.oldest_depth();
            // A split point has no more depth left than its ancestors, so comparing depths rules out
            // most victims without a lock.
            let may_be_below = below.is_none_or(|point| depth <= Some(point.depth));
            if depth > best_depth
                && may_be_below
                && victim.if_below(below, || !victim.stealer.is_empty()) == Some(true)
            {
                (best, best_depth) = (Some(&**victim), depth);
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

    /// Runs `action` if, and while, all of this worker's offers are at or below `point`.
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

    /// Pushes a split point. Returns a waiting worker that could take it, for the caller to signal.
    pub(super) fn offer(&self, point: &Arc<SplitPoint>) -> Option<usize> {
        let own = &self.all.victims[self.id];
        let offered = own.offered.load(Relaxed);
        own.depths[offered.min(VISIBLE - 1)].store(point.depth, Relaxed);
        own.offered.store(offered + 1, Relaxed);
        own.unclaimed.fetch_add(1, Relaxed);
        self.deque.push(Arc::clone(point));
        // Pairs with the fence of a worker about to wait: it sees the offer, or we see it.
        fence(SeqCst);
        let claim = |point: &&SplitPoint| {
            point.owner_waits.load(Relaxed) && point.owner_waits.swap(false, Relaxed)
        };
        let waiting_owner = point.ancestors().find(claim).map(|point| point.owner);
        waiting_owner.or_else(|| self.all.claim_idle_worker())
    }

    /// Takes back the last offer, unless it was stolen.
    pub(super) fn withdraw(&self) {
        let own = &self.all.victims[self.id];
        if self.deque.pop().is_some() {
            own.unclaimed.fetch_sub(1, Relaxed);
        }
        own.offered.store(own.offered.load(Relaxed) - 1, Relaxed);
    }

    /// Steals the split point with most depth left that still has tasks; with `below`, only one
    /// under that point. Gives the worker that it was stolen from too.
    pub(super) fn steal(&self, below: Option<&SplitPoint>) -> Option<(Arc<SplitPoint>, usize)> {
        loop {
            let start = self.random.borrow_mut().below(self.all.victims.len());
            let victim = self.all.best_victim(start, below)?;
            // After a lost race, or an offer with no task left, there may be others: look again.
            if let Some(Steal::Success(point)) = victim.if_below(below, || victim.stealer.steal()) {
                victim.unclaimed.fetch_sub(1, Relaxed);
                if point.has_task_to_take() {
                    return Some((point, victim.id));
                }
            }
        }
    }

    /// Says whether this worker waits for any work at all.
    pub(super) fn set_idle(&self, waits: bool) {
        let id = self.id;
        self.all.edit_idle(|idle| if waits { idle.push(id) } else { idle.retain(|&w| w != id) });
    }

    /// Says which split point this worker has joined, and returns the one before.
    pub(super) fn set_joined(&self, point: Option<Arc<SplitPoint>>) -> Option<Arc<SplitPoint>> {
        let joined = self.all.victims[self.id].joined.lock();
        std::mem::replace(&mut joined.unwrap_or_else(PoisonError::into_inner), point)
    }
}
