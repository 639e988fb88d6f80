//! The workers of one search. They are created, and lent to the scheduler, as it asks for them.

use std::sync::{Mutex, PoisonError};

use crossbeam_utils::CachePadded;

use super::deepening::{Deepening, Root};
use super::node::{Hints, MoveResults, Node, Pv, Window};
use super::profile::Profile;
use super::pv::Variation;
use super::split::{Runner, SplitNodeOf};
use super::tables::Tables;
use super::walk::{search_moves, search_task};
use super::worker::{Local, Worker};
use crate::counters::Counters;
use crate::game::{Candidate, Game, Move, Played};
use crate::machine::host::Host;
use crate::report::{Line, WorkSpan};
use crate::schedule::abort::{AbortFlag, Aborted};
use crate::schedule::interface::{Context, Search, TaskRunner};
use crate::schedule::split_point::SplitPoint;
use crate::score::Score;
use crate::shared::Shared;
use crate::trace::recorder::Recorder;

pub(crate) struct Workers<'a, P: Profile> {
    shared: &'a Shared,
    tables: Tables<'a, P::History>,
    profile: &'a P,
    root: &'a <P::Game as Game>::Position,
    root_moves: Vec<Candidate>,
    /// The keys of the game's positions before the root that can still recur.
    earlier_keys: Vec<u64>,
    spare: Vec<CachePadded<Spare<P>>>,
}

/// The states that a worker is not using at the moment. It needs more than one only if its tasks
/// nest, or if it changes stacks.
type Spare<P> = Mutex<Vec<(P, Local)>>;

impl<'a, P: Profile> Workers<'a, P> {
    pub(crate) fn new(
        shared: &'a Shared,
        tables: Tables<'a, P::History>,
        profile: &'a P,
        root: &'a <P::Game as Game>::Position,
        wanted_moves: &[Move],
        earlier_keys: &[u64],
    ) -> Self {
        let mut root_moves = Vec::new();
        P::Game::legal_moves(root, |candidate| root_moves.push(candidate));
        if root_moves.iter().any(|legal| wanted_moves.contains(&legal.mv)) {
            root_moves.retain(|legal| wanted_moves.contains(&legal.mv));
        }
        let mut earlier_keys = earlier_keys.to_vec();
        earlier_keys.sort_unstable();
        earlier_keys.dedup();
        let spare = (0..shared.config.workers).map(|_| CachePadded::default()).collect();
        Self { shared, tables, profile, root, root_moves, earlier_keys, spare }
    }

    /// The nodes and the counters of all workers.
    pub(crate) fn into_totals(self) -> (u64, Counters) {
        let (mut nodes, mut counters) = (0, Counters::default());
        for spare in self.spare {
            for (_, local) in spare.lock().unwrap_or_else(PoisonError::into_inner).iter() {
                nodes += local.nodes.count;
                counters += local.counters;
            }
        }
        (nodes, counters)
    }

    fn with_worker(&self, context: Context, body: &mut dyn FnMut(Runner<P>)) {
        let spare = || self.spare[context.id].lock().unwrap_or_else(PoisonError::into_inner);
        let new = || {
            (
                self.profile.clone(),
                Local::new(self.shared, context.id, &self.earlier_keys, P::NODE_WEIGHT),
            )
        };
        let (mut profile, local) = spare().pop().unwrap_or_else(new);
        let mut worker = Worker::new(context, self.shared, &self.tables, local);
        body(Runner { profile: &mut profile, worker: &mut worker, search_task });
        spare().push((profile, worker.local));
    }
}

impl<P: Profile> Search for Workers<'_, P> {
    fn abort_flag(&self) -> &AbortFlag {
        &self.shared.abort
    }

    fn recorder(&self) -> &Recorder {
        &self.shared.recorder
    }

    fn deepen(&self, context: Context) {
        self.with_worker(context, &mut |Runner { profile, worker, .. }| {
            AtRoot { profile, worker, position: self.root }.deepen(self.root_moves.clone());
        });
    }

    fn with_runner(&self, context: Context, body: &mut dyn FnMut(&mut dyn TaskRunner)) {
        self.with_worker(context, &mut |mut runner| body(&mut runner));
    }

    fn inherit(&self, id: usize, host: &dyn Host, point: &SplitPoint, body: &mut dyn FnMut()) {
        let snapshot = &point.node::<SplitNodeOf<P>>().snapshot;
        // There are three copies: saving the worker's own tables, loading the split point's, and
        // restoring its own.
        snapshot.spend_copies(3, host);
        snapshot.lend(&self.tables, id, body);
    }

    fn adopt(&self, id: usize, host: &dyn Host, point: &SplitPoint) {
        let snapshot = &point.node::<SplitNodeOf<P>>().snapshot;
        snapshot.spend_copies(1, host);
        snapshot.restore(&self.tables, id);
    }

    fn commit_parts(&self) -> usize {
        self.tables.commit_parts()
    }

    fn commit(&self, part: usize, host: &dyn Host) {
        self.tables.commit(part, host);
    }

    fn check_limits(&self, host: &dyn Host) {
        self.shared.check_limits(0, host.now());
    }
}

struct AtRoot<'r, 'w, P: Profile> {
    profile: &'r mut P,
    worker: &'r mut Worker<'w, P::History>,
    position: &'r <P::Game as Game>::Position,
}

impl<P: Profile> AtRoot<'_, '_, P> {
    fn deepen(&mut self, mut moves: Vec<Candidate>) {
        let (shared, context) = (self.worker.shared, self.worker.context);
        self.worker.local.path.enter(0, P::Game::key(self.position));
        Deepening { root: self, shared, context }.run(&mut moves);

        let (mut progress, tree) = (shared.progress(), self.worker.local.nodes.tree());
        // Under lazy SMP each worker adds a tree of its own, so none of their nodes counts as wasted.
        progress.tree = WorkSpan { work: progress.tree.work + tree.work, ..tree };
        // If the search was stopped before depth 1 ended, we fall back on the move with the best
        // evaluation.
        if progress.lines.is_empty() {
            let line = |candidate: &Candidate| {
                let score = match P::Game::play(self.position, candidate.mv) {
                    Played::GoesOn(next, _) => -self.profile.evaluate(&next),
                    Played::Ended(result) => self.worker.score_of(result, 0),
                };
                Line::new(score, vec![candidate.mv])
            };
            progress.lines.extend(moves.iter().map(line).max_by_key(|line| line.score));
        }
    }
}

impl<P: Profile> Root for AtRoot<'_, '_, P> {
    fn order(&mut self, moves: &mut [Candidate]) {
        self.profile.order_root(self.position, moves);
    }

    fn search(
        &mut self,
        moves: &[Candidate],
        depth: u8,
        window: Window,
    ) -> (Score, Variation, Result<(), Aborted>) {
        let Self { profile, worker, position } = self;
        let root = Node { position: *position, ply: 0, depth, stack: profile.root_stack(position) };
        let (hints, mut results) = (Hints::default(), MoveResults::new(window));
        worker.local.nodes.count += 1;
        worker.local.pv[0].clear();
        let finished =
            search_moves::<Pv, P>(profile, worker, &root, &hints, &mut moves.iter(), &mut results);
        (results.best_score, std::mem::take(&mut worker.local.pv[0]), finished)
    }

    fn checkpoint(&mut self) -> Result<(), Aborted> {
        self.worker.checkpoint();
        self.worker.local.abort.poll()
    }

    fn end_span(&mut self) {
        let (recorder, Context { id, host, .. }) =
            (&self.worker.shared.recorder, self.worker.context);
        // Only an aborted depth has nodes that were not yet counted in the trace, and no depth
        // follows it.
        recorder.count_nodes(id, self.worker.local.nodes.unspent());
        recorder.end(id, host);
    }

    fn worker(&self) -> usize {
        self.worker.id()
    }
}
