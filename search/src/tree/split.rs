//! Splitting a node. If its first moves bring no cutoff, it offers the rest to other workers. This
//! rule is known as "young siblings wait".

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::history::History;
use super::node::CurrentMove;
use super::node::{Hints, MoveResults, Node, Window};
use super::node_counter::add_parallel;
use super::profile::{NodeOf, Profile};
use super::pv::Variation;
use super::snapshot::Snapshot;
use super::worker::Worker;
use crate::counters::Counters;
use crate::game::{Candidate, Game, Move};
use crate::machine::host::{Effort, Host, Touch};
use crate::report::WorkSpan;
use crate::schedule::abort::{AbortCheck, Aborted};
use crate::schedule::interface::{Splittable, TaskResult, TaskRunner};
use crate::schedule::split_point::{Flow, Part, SplitPoint};
use crate::score::Score;
use crate::trace::recorder::Activity;

/// Whether a node at this ply and depth should split now, after it has `searched` this many moves.
#[inline(always)]
pub(super) fn should_split<H: History>(
    worker: &mut Worker<H>,
    is_pv: bool,
    (ply, depth): (u8, u8),
    searched: usize,
) -> bool {
    let is_wanted = worker.sees_idle_core() || depth >= worker.split_depth;
    is_wanted && may_split(worker, is_pv, (ply, depth), searched)
}

/// Whether a scout node that will probably need every move should split before it has searched any.
#[inline(always)]
pub(super) fn should_split_at_once<H: History>(worker: &mut Worker<H>, depth: u8) -> bool {
    depth >= worker.split_depth
        && worker.shared.config.splitting.siblings == 1
        && worker.context.splitter.is_some_and(|by| worker.read_shared(|| by.has_idle_core()))
}

/// Like [`should_split`], but it ignores the minimum depth.
#[inline(always)]
pub(super) fn may_split<H: History>(
    worker: &mut Worker<H>,
    is_pv: bool,
    (ply, depth): (u8, u8),
    searched: usize,
) -> bool {
    let (splitting, node) =
        (&worker.shared.config.splitting, Splittable { is_pv, ply, depth, searched });
    searched >= splitting.siblings
        && (splitting.at_pv || !is_pv)
        && worker.context.splitter.is_some_and(|by| {
            worker.catch_up_if_watched();
            by.should_split(node, &mut worker.local.abort)
        })
}

/// Notes that the move to the node at `ply` will probably beat alpha. If that move is a task, its
/// siblings are held back.
#[inline(always)]
pub(super) fn expect_improvement<H: History>(worker: &mut Worker<H>, ply: u8) {
    if worker.shared.config.splitting.holds && worker.local.abort.task_starts_at(ply) {
        worker.catch_up_if_watched();
        worker.local.abort.hold_siblings();
    }
}

/// A split point's node, with all that another worker needs to search its remaining moves.
pub(super) struct SplitNode<G: Game, S, H> {
    // These fields never change.
    pub(super) is_pv: bool,
    position: G::Position,
    ply: u8,
    depth: u8,
    stack: S,
    hints: Hints,
    pub(super) snapshot: Snapshot<H>,
    /// The keys from the root to the node.
    path: Vec<u64>,
    moves: Vec<Candidate>,
    /// How many moves the owner searched before it split.
    searched: usize,
    /// The window at the time of the split. Only a PV node's window narrows afterwards.
    pub(super) window: Window,
    // This changes as tasks finish.
    found: Mutex<Found>,
}

pub(super) type SplitNodeOf<P> =
    SplitNode<<P as Profile>::Game, <P as Profile>::Stack, <P as Profile>::History>;

/// What a split node's moves have yielded so far.
struct Found {
    results: MoveResults,
    pv: Variation,
    /// The work and span of the tasks that are in `results`.
    subtrees: WorkSpan,
}

impl<G: Game, S: Copy, H> SplitNode<G, S, H> {
    pub(super) fn node(&self) -> Node<'_, G, S> {
        Node { position: &self.position, ply: self.ply, depth: self.depth, stack: self.stack }
    }

    /// A task's move, and the one after it.
    pub(super) fn task(&self, task: usize) -> (CurrentMove, Option<Move>) {
        let current = self.hints.current(self.moves[task], self.searched + task + 1);
        (current, self.moves.get(task + 1).map(|upcoming| upcoming.mv))
    }

    /// A PV node's current window. A cutoff leaves alpha at or above beta, which is no valid window, so
    /// a task that has not yet noticed its abort gets the window from the time of the split.
    pub(super) fn current_window(&self) -> Window {
        Some(self.found().results.window).filter(|now| now.alpha < now.beta).unwrap_or(self.window)
    }

    /// About how many of its bytes a helper reads.
    fn fixed_bytes(&self) -> usize {
        size_of::<(G::Position, S, Hints)>() + size_of_val(&*self.path) + size_of_val(&*self.moves)
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        // After a panic the search is thrown away, so what the lock held doesn't matter.
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a task's score and the line below it, unless a sibling's cutoff came first.
    fn record(
        &self,
        task: usize,
        score: Score,
        below: &Variation,
        subtree: WorkSpan,
    ) -> Result<Flow, Aborted> {
        let (mut found, candidate) = (self.found(), self.moves[task]);
        if found.results.is_cutoff() {
            return Err(Aborted);
        }
        let flow = flow_of(score, found.results.window);
        if found.results.record(candidate, score) && self.is_pv {
            found.pv.update(candidate.mv, below);
        }
        add_parallel(&mut found.subtrees, subtree);
        Ok(flow)
    }
}

fn flow_of(score: Score, window: Window) -> Flow {
    match score > window.alpha {
        true if score >= window.beta => Flow::Cutoff,
        true => Flow::RaisedAlpha,
        false => Flow::Continue,
    }
}

/// A worker with its profile, in the form that a scheduler can call.
pub(super) struct Runner<'r, 'w, P: Profile> {
    pub(super) profile: &'r mut P,
    pub(super) worker: &'r mut Worker<'w, P::History>,
    /// The walk's function for searching a task. It is passed in, so that this file need not import
    /// the walk.
    pub(super) search_task: SearchTask<P>,
}

type SearchTask<P> = fn(
    &mut P,
    &mut Worker<<P as Profile>::History>,
    &SplitNodeOf<P>,
    usize,
) -> Result<Score, Aborted>;

impl<P: Profile> Runner<'_, '_, P> {
    /// Has the scheduler search `moves`. Even if the node is aborted, the moves that were finished
    /// are added to `results` and to the principal variation.
    #[inline(never)]
    pub(super) fn split(
        &mut self,
        is_pv: bool,
        node: &NodeOf<P>,
        hints: &Hints,
        moves: &[Candidate],
        results: &mut MoveResults,
    ) -> Result<(), Aborted> {
        let (context, local, ply) =
            (self.worker.context, &mut self.worker.local, usize::from(node.ply));
        let pv = if is_pv { std::mem::take(&mut local.pv[ply]) } else { Variation::default() };
        let split = Box::new(SplitNodeOf::<P> {
            is_pv,
            position: node.position.clone(),
            ply: node.ply,
            depth: node.depth,
            stack: node.stack,
            hints: *hints,
            snapshot: Snapshot::of(self.worker.tables, context.id),
            path: local.path.up_to(node.ply).to_vec(),
            moves: moves.to_vec(),
            searched: results.tried.len(),
            window: results.window,
            found: Mutex::new(Found {
                results: results.clone(),
                pv,
                subtrees: WorkSpan::default(),
            }),
        });
        let (place, parent) = ((node.ply, node.depth), local.abort.as_parent());
        let point = Arc::new(SplitPoint::new(split, moves.len(), place, context.id, parent));
        let split = point.node::<SplitNodeOf<P>>();
        local.counters.splits += 1;
        self.worker.spend_nodes();
        context.host.spend(Effort::Split);
        split.snapshot.spend_copies(1, context.host);
        point.touch(context.host, Part::All(split.fixed_bytes()), Touch::Store);

        context.splitter.expect("only a worker with a splitter splits").split(self, &point);

        point.touch(context.host, Part::Results, Touch::Atomic);
        self.worker.select_tables();
        let (local, mut found) = (&mut self.worker.local, split.found());
        results.clone_from(&found.results);
        results.has_killer = self.worker.shared.config.splitting.finder_writes_killer;
        if is_pv {
            local.pv[ply] = std::mem::take(&mut found.pv);
        }
        local.nodes.append(found.subtrees);
        drop(found);
        local.abort.poll().inspect(|()| debug_assert!(point.is_settled()))
    }

    /// Searches a task, and calls `hand_in` with its score, the line below it, and its work and span.
    fn search_and_hand_in(
        &mut self,
        point: &SplitPoint,
        task: usize,
        hand_in: &mut dyn FnMut(Score, &Variation, WorkSpan) -> Result<Flow, Aborted>,
    ) -> Result<Flow, Aborted> {
        let (split, worker) = (point.node::<SplitNodeOf<P>>(), &mut *self.worker);
        let (mark, recorder) = (worker.local.nodes.tree(), &worker.shared.recorder);
        let started = recorder.now(worker.context.host);
        let score = (self.search_task)(self.profile, worker, split, task);
        // A depth ends with the tasks of PV nodes, so their nodes are reported at once, to be
        // included in the depth's report. With a barrier, the end of the last round does that.
        if split.is_pv && worker.buffer.is_none() {
            worker.checkpoint()
        } else {
            worker.spend_nodes()
        }
        worker.context.host.spend(Effort::Task);
        let subtree = worker.local.nodes.detach_since(mark);
        let below = &worker.local.pv[usize::from(split.ply) + 1];
        let flow = score.and_then(|score| hand_in(score, below, subtree));
        let finder_writes_killer = worker.shared.config.splitting.finder_writes_killer;
        // The root never writes a killer.
        if flow == Ok(Flow::Cutoff) && finder_writes_killer && split.ply > 0 {
            worker.record_killer(split.ply, split.moves[task].mv);
        }
        worker.local.counters.aborts += u64::from(flow.is_err());
        if worker.has_coherence && flow.is_ok() {
            touch_after_task(worker.context.host, point);
        }
        if let (Err(Aborted), Some(started)) = (flow, started) {
            let aborted = Activity::Aborted { ply: split.ply, depth: split.depth };
            let time = started..worker.context.host.now();
            recorder.add(worker.context.id, time, aborted, subtree.work);
        }
        flow
    }
}

impl<P: Profile> TaskRunner for Runner<'_, '_, P> {
    fn abort_check(&mut self) -> &mut AbortCheck {
        &mut self.worker.local.abort
    }

    fn counters(&mut self) -> &mut Counters {
        &mut self.worker.local.counters
    }

    fn join(&mut self, point: &SplitPoint) {
        let split = point.node::<SplitNodeOf<P>>();
        point.touch(self.worker.context.host, Part::Node(split.fixed_bytes()), Touch::Load);
        self.worker.local.path.follow(&split.path);
        self.worker.select_tables();
    }

    fn move_to(&mut self, worker: usize) {
        self.worker.context.id = worker;
    }

    fn run_task(&mut self, point: &SplitPoint, task: usize) -> Result<Flow, Aborted> {
        let split = point.node::<SplitNodeOf<P>>();
        self.search_and_hand_in(point, task, &mut |score, below, subtree| {
            split.record(task, score, below, subtree)
        })
    }

    fn search_task(&mut self, point: &SplitPoint, task: usize) -> Result<TaskResult, Aborted> {
        let (split, mut found) = (point.node::<SplitNodeOf<P>>(), None);
        let flow = self.search_and_hand_in(point, task, &mut |score, below, subtree| {
            found = Some((
                score,
                if split.is_pv { below.clone() } else { Variation::default() },
                subtree,
            ));
            Ok(flow_of(score, split.current_window()))
        })?;
        let (score, below, subtree) = found.ok_or(Aborted)?;
        let record = move |point: &SplitPoint| {
            point.node::<SplitNodeOf<P>>().record(task, score, &below, subtree)
        };
        Ok(TaskResult { flow, record: Box::new(record) })
    }

    fn end_round(&mut self) {
        self.worker.checkpoint();
    }
}

/// Charges for handing in a task's result, and for taking the next task.
fn touch_after_task(host: &dyn Host, point: &SplitPoint) {
    point.touch(host, Part::Results, Touch::Atomic);
    point.touch(host, Part::Counts, Touch::Atomic);
}
