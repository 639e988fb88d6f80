//! The work-stealing scheduler.
//!
//! An owner pushes one *ticket* for its split point onto its deque and starts on the moves. A thief
//! that takes the ticket joins in, and pushes the ticket again on its own deque for the next thief.
//!
//! **What a deque holds.** Thieves take the oldest ticket. So when an owner has to wait for a
//! helper, its ticket has been stolen, all older ones too, and its deque is empty. A worker thus
//! only ever joins a split point with an empty deque, and until it leaves, all of its tickets are at
//! or below that point. This lets a waiting owner pick victims whose work is all below its own.
//!
//! **Why no wait lasts for ever.** Tickets are only offers: an owner takes every task that nobody
//! else has, and waits only for tasks under way. If one of those holds the rest back, its worker
//! goes on to take them. Each helper signals the owner when it leaves, and signals are not lost.
//! Waits point down the tree, so at the end of each chain a worker is running. The one way to
//! leave without a signal is a panic, after which [`Team::dismiss`] signals everybody.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use crossbeam_deque::Steal;
use crossbeam_utils::CachePadded;

use super::sync::{AtomicU8, AtomicUsize, Deque, Mutex, Stealer, fence};
use super::{Aborted, Alarm, Effort, Flow, Host, Purpose, Random, Scope, SplitPoint, Watch};

type Ticket<J> = Arc<SplitPoint<J>>;

/// Deeper tickets than this share the last hint.
const HINTS: usize = 16;

/// What the workers of one search share.
pub(crate) struct Team<J> {
    members: Box<[CachePadded<Member<J>>]>,
    max_helpers: usize,
    /// Workers that wait for any work at all. The last is the likeliest to be still spinning.
    idle: Mutex<Vec<usize>>,
    /// The length of `idle`, to read without the lock.
    idle_count: CachePadded<AtomicUsize>,
}

/// What others can see of a worker.
struct Member<J> {
    stealer: Stealer<Ticket<J>>,
    /// The split point that it last joined and has not left. Hold the lock while you steal on the
    /// strength of it.
    joined: Mutex<Option<Ticket<J>>>,
    /// A deque can't be peeked into, and even its length costs a fence. So these hint at its oldest
    /// ticket's priority: the priorities of the tickets pushed and not withdrawn, their number, and
    /// how many are still in the deque, which is never too few.
    priorities: [AtomicU8; HINTS],
    offered: AtomicUsize,
    unclaimed: AtomicUsize,
}

/// A worker's own end of the team.
pub(crate) struct Hand<J> {
    id: usize,
    deque: Deque<Ticket<J>>,
    random: Random,
    pub(crate) steals: u64,
    pub(crate) idle: Duration,
}

impl<J> Hand<J> {
    #[inline]
    pub(crate) fn has_tickets(&self) -> bool {
        !self.deque.is_empty()
    }
}

impl<J> Team<J> {
    /// The team, and a hand for each of its workers.
    pub(crate) fn new(workers: usize, max_helpers: usize, seed: u64) -> (Self, Vec<Hand<J>>) {
        let hand = |id| {
            let random = Random::new(seed, Purpose::Victims, id);
            Hand { id, deque: Deque::new_lifo(), random, steals: 0, idle: Duration::ZERO }
        };
        let hands: Vec<_> = (0..workers).map(hand).collect();
        let member = |hand: &Hand<J>| Member {
            stealer: hand.deque.stealer(),
            joined: Mutex::new(None),
            priorities: std::array::from_fn(|_| AtomicU8::new(0)),
            offered: AtomicUsize::new(0),
            unclaimed: AtomicUsize::new(0),
        };
        let members = hands.iter().map(member).map(CachePadded::new).collect();
        let idle_count = CachePadded::new(AtomicUsize::new(0));
        (Self { members, max_helpers, idle: Mutex::new(Vec::new()), idle_count }, hands)
    }

    /// Stops the search, and wakes every worker to see that.
    pub(crate) fn dismiss(&self, alarm: &Alarm, host: &dyn Host) {
        alarm.stop();
        (0..self.members.len()).for_each(|worker| host.signal(worker));
    }

    /// Puts a ticket on offer, and wakes one worker that could take it.
    fn offer(&self, hand: &Hand<J>, ticket: &Ticket<J>, host: &dyn Host) {
        let member = &self.members[hand.id];
        let offered = member.offered.load(Relaxed);
        member.priorities[offered.min(HINTS - 1)].store(ticket.priority, Relaxed);
        member.offered.store(offered + 1, Relaxed);
        member.unclaimed.fetch_add(1, Relaxed);
        hand.deque.push(Arc::clone(ticket));
        // Pairs with the fence of a worker about to wait: it sees the ticket, or we see it.
        fence(SeqCst);
        let claim = |point: &&SplitPoint<J>| {
            point.owner_waits.load(Relaxed) && point.owner_waits.swap(false, Relaxed)
        };
        let waiting_owner = ticket.lineage().find(claim).map(|point| point.owner);
        if let Some(worker) = waiting_owner.or_else(|| self.claim_idle_worker()) {
            host.signal(worker);
        }
    }

    /// Takes back the last ticket offered, unless it was stolen.
    fn withdraw(&self, hand: &Hand<J>) {
        let member = &self.members[hand.id];
        if hand.deque.pop().is_some() {
            member.unclaimed.fetch_sub(1, Relaxed);
        }
        member.offered.store(member.offered.load(Relaxed) - 1, Relaxed);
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

    /// Steals the best ticket that still has tasks; with `below`, only one under that point.
    fn steal(&self, hand: &mut Hand<J>, below: Option<&SplitPoint<J>>) -> Option<Ticket<J>> {
        loop {
            let victim = self.best_victim(hand.random.below(self.members.len()), below)?;
            // A lost race or a spent ticket says nothing about the other tickets, so look again.
            if let Some(Steal::Success(ticket)) = victim.if_below(below, || victim.stealer.steal())
            {
                victim.unclaimed.fetch_sub(1, Relaxed);
                if ticket.has_task_to_take() {
                    return Some(ticket);
                }
            }
        }
    }

    /// Ties go to the nearest worker before `start`, counting round.
    fn best_victim(&self, start: usize, below: Option<&SplitPoint<J>>) -> Option<&Member<J>> {
        let (earlier, later) = self.members.split_at(start);
        let (mut best, mut best_priority) = (None, None);
        for member in later.iter().chain(earlier).rev() {
            let priority = member.oldest_priority();
            // Priorities never rise down the tree, which rules out most victims without a lock.
            let may_be_below = below.is_none_or(|point| priority <= Some(point.priority));
            if priority > best_priority
                && may_be_below
                && member.if_below(below, || !member.stealer.is_empty()) == Some(true)
            {
                (best, best_priority) = (Some(&**member), priority);
            }
        }
        best
    }
}

impl<J> Member<J> {
    fn oldest_priority(&self) -> Option<u8> {
        let waiting = self.unclaimed.load(Relaxed);
        let oldest = || self.offered.load(Relaxed).saturating_sub(waiting).min(HINTS - 1);
        (waiting > 0).then(|| self.priorities[oldest()].load(Relaxed))
    }

    /// Runs `action` if, and while, all of this worker's tickets are at or below `point`.
    fn if_below<T>(&self, point: Option<&SplitPoint<J>>, action: impl FnOnce() -> T) -> Option<T> {
        let Some(point) = point else { return Some(action()) };
        let joined = self.joined.lock().unwrap_or_else(PoisonError::into_inner);
        joined.as_ref().is_some_and(|joined| joined.is_at_or_below(point)).then(action)
    }

    fn set_joined(&self, point: Option<Ticket<J>>) -> Option<Ticket<J>> {
        std::mem::replace(&mut self.joined.lock().unwrap_or_else(PoisonError::into_inner), point)
    }
}

/// A member of a team. The search supplies the type and the first five methods, and gets the scheduler.
pub(crate) trait Worker<'a, J: 'a> {
    /// Undoes, when it is dropped, what `adopt` did.
    type Visit;

    fn host(&self) -> &'a dyn Host;
    fn hand(&mut self) -> &mut Hand<J>;
    fn watch(&mut self) -> &mut Watch<'a, J>;

    /// Gets ready to run tasks of another worker's job.
    fn adopt(&mut self, job: &J) -> Self::Visit;

    /// Runs a task, and puts its result in the job.
    fn run_task(&mut self, job: &J, task: usize) -> Result<Flow, Aborted>;

    /// As the owner: shares the tasks with the team until the split point is settled or aborted.
    fn share(&mut self, team: &Team<J>, point: &Ticket<J>) {
        let outer = self.watch().enter(Scope::of(point));
        self.run_tasks_on_offer(team, point);
        while !point.is_settled() && self.watch().poll().is_ok() {
            if point.has_task_to_take() {
                self.run_tasks_on_offer(team, point);
            } else {
                self.help_or_wait(team, Some(point), |waits| {
                    point.owner_waits.store(waits, Relaxed)
                });
            }
        }
        self.watch().enter(outer);
    }

    /// As the owner, with no team: runs the tasks in order.
    fn run_alone(&mut self, point: &Ticket<J>) {
        let outer = self.watch().enter(Scope::of(point));
        while self.run_tasks(point) {}
        self.watch().enter(outer);
    }

    /// As a worker with no search of its own: helps the others until the search is stopped.
    fn serve(&mut self, team: &Team<J>) {
        let id = self.hand().id;
        while !self.watch().alarm().is_stopped() {
            self.help_or_wait(team, None, |waits| {
                team.edit_idle(
                    |idle| if waits { idle.push(id) } else { idle.retain(|&w| w != id) },
                );
            });
        }
    }

    /// Helps at one split point, or else waits for a signal. `announce` tells others of the wait.
    fn help_or_wait(
        &mut self,
        team: &Team<J>,
        below: Option<&SplitPoint<J>>,
        announce: impl Fn(bool),
    ) {
        let host = self.host();
        let idle_since = host.now();
        host.spend(Effort::Steal);
        announce(true);
        fence(SeqCst);
        let stolen = team.steal(self.hand(), below);
        if stolen.is_none() {
            host.wait();
        }
        announce(false);
        self.hand().idle += host.now().saturating_sub(idle_since);
        if let Some(ticket) = stolen {
            self.help(team, &ticket);
        }
    }

    fn help(&mut self, team: &Team<J>, point: &Ticket<J>) {
        let (host, member) = (self.host(), &team.members[self.hand().id]);
        debug_assert!(!self.hand().has_tickets());
        self.hand().steals += 1;
        let outer_joined = member.set_joined(Some(Arc::clone(point)));
        let outer_scope = self.watch().enter(Scope::of(point));
        point.helpers.fetch_add(1, Relaxed);
        let visit = self.adopt(&point.job);
        self.run_tasks_on_offer(team, point);
        drop(visit);
        point.helpers.fetch_sub(1, Relaxed);
        self.watch().enter(outer_scope);
        member.set_joined(outer_joined);
        host.signal(point.owner);
    }

    /// Runs tasks with the ticket on offer, if there is room for another helper. A hold sends the
    /// others away, so whoever ends one calls the owner back and offers the ticket anew.
    fn run_tasks_on_offer(&mut self, team: &Team<J>, point: &Ticket<J>) {
        let host = self.host();
        loop {
            let has_room = point.helpers.load(Relaxed) < team.max_helpers;
            if has_room {
                team.offer(self.hand(), point, host);
            }
            let ended_a_hold = self.run_tasks(point);
            if has_room {
                team.withdraw(self.hand());
            }
            if !(ended_a_hold && point.has_task_to_take()) {
                return;
            }
            host.signal(point.owner);
        }
    }

    /// Runs tasks while any can be taken. Returns early, with `true`, if one ends its hold.
    fn run_tasks(&mut self, point: &SplitPoint<J>) -> bool {
        while self.watch().poll().is_ok()
            && let Some(task) = point.take()
            && let Ok(flow) = self.run_task(&point.job, task)
        {
            point.finish(flow, self.watch().alarm());
            // An aborted task's hold never ends, but then its siblings are aborted too.
            if self.watch().end_hold() {
                return true;
            }
        }
        false
    }
}
