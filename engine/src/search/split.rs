//! Young siblings wait: once its first moves bring no cutoff, a node offers the rest to others.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use leiserchess_board::kernel::{Cpu, Ruleset, State};

use super::heritage::{Heritage, Visit};
use super::ledger::add_parallel;
use super::node::{
    Candidates, Hints, Kind, KindValue, Lineage, Node, Pv, Root, Scout, Tally, Variation, Window,
};
use super::ordering::MoveSource;
use super::walk::Turn;
use super::{ForkJoin, Searcher, Style};
use crate::schedule::{Aborted, Effort, Flow, Hand, Host, SplitPoint, Team, Watch, Worker};
use crate::{Score, WorkSpan};

/// Who runs the moves of a searcher's split points.
pub(crate) enum Splitter<'a> {
    /// It never splits.
    Serial,
    /// It splits, and runs every move itself, in order, to measure the span.
    Alone,
    /// The work-stealing team.
    Steal(&'a Team<Job>, Hand<Job>),
    /// rayon.
    ForkJoin(&'a ForkJoin<'a>),
}

impl Splitter<'_> {
    #[inline(always)]
    fn has_work_on_offer(&self) -> bool {
        match self {
            Self::Steal(_, hand) => hand.has_tickets(),
            Self::ForkJoin(fork_join) => fork_join.threads.has_forks_pending(),
            Self::Serial | Self::Alone => false,
        }
    }
}

/// A shallower node puts off its split while its worker has older work on offer, which thieves
/// would take first anyway. Splitting all of them would cost a tenth of the search's time.
const ALWAYS_SPLIT_DEPTH: u8 = 5;

/// See `is_on_trial`. Four workers already lose more by waiting for these replies than they save.
const REPLIES_ON_TRIAL: usize = 4;
const SMALL_TEAM: usize = 2;

/// A node's remaining moves, with all that another worker needs to search them.
pub(crate) struct Job {
    // Fixed.
    kind: KindValue,
    state: State,
    stand_pat: Score,
    ply: u8,
    depth: u8,
    lineage: Lineage,
    hints: Hints,
    pub(super) heritage: Heritage,
    /// The keys from the root to the node.
    path: Vec<u64>,
    moves: Candidates,
    /// The moves that the owner searched before it split.
    elders: usize,
    /// The window at the split. Only a PV node's narrows afterwards.
    window: Window,

    // Mutable.
    results: Mutex<Results>,
}

struct Results {
    tally: Tally,
    variation: Variation,
    /// The measure of the subtrees in `tally` that were searched since the split.
    searched: WorkSpan,
}

impl Job {
    pub(super) fn path(&self) -> &[u64] {
        &self.path
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        // After a panic the search is thrown away, so what the lock held doesn't matter.
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A PV node's window now. A cutoff closes it, and then any open one will do until the abort
    /// is noticed.
    fn pv_window(&self) -> Window {
        Some(self.results().tally.window).filter(|now| now.alpha < now.beta).unwrap_or(self.window)
    }
}

impl<R: Ruleset, C: Cpu, S: Style> Searcher<'_, R, C, S> {
    #[inline(always)]
    pub(super) fn should_split<K: Kind>(&self, node: &Node, searched: usize) -> bool {
        node.depth >= self.split_depth && {
            let splitting = &self.search.options.splitting;
            searched >= splitting.siblings
                && (splitting.at_pv || !K::IS_PV)
                && (node.depth >= ALWAYS_SPLIT_DEPTH || !self.splitter.has_work_on_offer())
                && (searched >= REPLIES_ON_TRIAL || !self.is_on_trial::<K>(node))
        }
    }

    /// Whether `node` is the scout of a task in a small team. If its first few replies all fail to
    /// refute the task's move, that move is taken to be an improvement.
    #[inline(always)]
    fn is_on_trial<K: Kind>(&self, node: &Node) -> bool {
        let options = &self.search.options;
        let is_small_team =
            matches!(self.splitter, Splitter::Steal(..)) && options.workers <= SMALL_TEAM;
        !K::IS_PV && is_small_team && options.splitting.holds && self.is_task(node)
    }

    /// Whether the move to `node` was taken from a split point.
    #[inline(always)]
    fn is_task(&self, node: &Node) -> bool {
        self.watch.point().is_some_and(|point| point.job.ply + 1 == node.ply)
    }

    /// The move to `node` will probably beat its parent's alpha.
    #[inline(always)]
    pub(super) fn expect_improvement(&mut self, node: &Node) {
        if self.search.options.splitting.holds && self.is_task(node) {
            self.watch.hold_siblings();
        }
    }

    /// Searches the remaining moves in parallel. Even if it is aborted, the tally and the node's
    /// variation take in the moves that were finished.
    #[inline(never)]
    pub(super) fn split<K: Kind>(
        &mut self,
        node: &Node,
        hints: &Hints,
        moves: &mut impl MoveSource,
        tally: &mut Tally,
    ) -> Result<(), Aborted> {
        if self.is_on_trial::<K>(node) {
            self.expect_improvement(node);
        }
        let job = self.cpu.call(
            #[inline(always)]
            || self.describe::<K>(node, hints, moves, tally),
        );
        let (tasks, parent) = (job.moves.len(), self.watch.point().cloned());
        let point = Arc::new(SplitPoint::new(job, tasks, node.depth, self.worker, parent));
        self.own.counters.splits += 1;
        self.spend_nodes();
        self.host.spend(Effort::Split);
        point.job.heritage.pay_for_copies(1, self.host);
        match self.splitter {
            Splitter::Steal(team, _) => self.share(team, &point),
            Splitter::ForkJoin(fork_join) => {
                fork_join.run::<R, C, S>(self.cpu, self.search, &point)
            }
            Splitter::Serial | Splitter::Alone => self.run_alone(&point),
        }
        self.take_seat();

        let mut results = point.job.results();
        tally.clone_from(&results.tally);
        if K::IS_PV {
            self.own.variations[usize::from(node.ply)] = std::mem::take(&mut results.variation);
        }
        self.own.ledger.append(results.searched);
        drop(results);
        self.watch.poll()?;
        debug_assert!(point.is_settled());
        Ok(())
    }

    #[inline(always)]
    fn describe<K: Kind>(
        &mut self,
        node: &Node,
        hints: &Hints,
        source: &mut impl MoveSource,
        tally: &Tally,
    ) -> Job {
        let mut moves = Candidates::new();
        while tally.tried.len() + moves.len() < S::quota(hints, tally)
            && let Some(candidate) = source.next(
                #[inline(always)]
                || S::merits(self, node),
            )
        {
            moves.push(candidate);
        }
        let variation = match K::IS_PV {
            true => std::mem::take(&mut self.own.variations[usize::from(node.ply)]),
            false => Variation::default(),
        };
        Job {
            kind: K::VALUE,
            state: *node.state,
            stand_pat: node.stand_pat,
            ply: node.ply,
            depth: node.depth,
            lineage: node.lineage,
            hints: *hints,
            heritage: Heritage::of(self.search, self.worker),
            path: self.own.path.up_to(node.ply).to_vec(),
            moves,
            elders: tally.tried.len(),
            window: tally.window,
            results: Mutex::new(Results {
                tally: tally.clone(),
                variation,
                searched: WorkSpan::default(),
            }),
        }
    }

    fn search_task<K: Kind>(&mut self, job: &Job, task: usize) -> Result<Score, Aborted> {
        let Job { ref state, stand_pat, ply, depth, lineage, .. } = *job;
        let (node, candidate) = (Node { state, stand_pat, ply, depth, lineage }, job.moves[task]);
        self.prefetch(&node, job.moves.get(task + 1).map(|upcoming| upcoming.made));
        let turn = Turn {
            candidate,
            number: job.elders + task + 1,
            is_killer: job.hints.is_killer(candidate.made),
        };
        self.cpu.call(
            #[inline(always)]
            || {
                self.search_move::<K>(&node, turn, || {
                    if K::IS_PV { job.pv_window() } else { job.window }
                })
            },
        )
    }

    /// Adds a move's result to the job, unless a sibling's cutoff came first.
    fn hand_in(
        &self,
        job: &Job,
        task: usize,
        score: Score,
        subtree: WorkSpan,
    ) -> Result<Flow, Aborted> {
        let (mut results, candidate) = (job.results(), job.moves[task]);
        if results.tally.flow() == Flow::Cutoff {
            return Err(Aborted);
        }
        if results.tally.record(candidate, score) && !matches!(job.kind, KindValue::Scout) {
            results.variation.lead(candidate.made, &self.own.variations[usize::from(job.ply) + 1]);
        }
        add_parallel(&mut results.searched, subtree);
        Ok(results.tally.flow())
    }
}

impl<'a, R: Ruleset, C: Cpu, S: Style> Worker<'a, Job> for Searcher<'a, R, C, S> {
    type Visit = Visit<'a>;

    fn host(&self) -> &'a dyn Host {
        self.host
    }

    fn hand(&mut self) -> &mut Hand<Job> {
        match &mut self.splitter {
            Splitter::Steal(_, hand) => hand,
            _ => unreachable!("only a member of a team is given one to work with"),
        }
    }

    fn watch(&mut self) -> &mut Watch<'a, Job> {
        &mut self.watch
    }

    fn adopt(&mut self, job: &Job) -> Visit<'a> {
        job.heritage.pay_for_copies(Visit::COPIES, self.host);
        self.own.path.follow(&job.path);
        self.take_seat();
        job.heritage.lend(self.search, self.worker)
    }

    fn run_task(&mut self, job: &Job, task: usize) -> Result<Flow, Aborted> {
        let mark = self.own.ledger.tree();
        let score = match job.kind {
            KindValue::Root => self.search_task::<Root>(job, task),
            KindValue::Pv => self.search_task::<Pv>(job, task),
            KindValue::Scout => self.search_task::<Scout>(job, task),
        };
        // A depth ends with the tasks of PV nodes, and its report should have their nodes.
        if matches!(job.kind, KindValue::Scout) {
            self.spend_nodes()
        } else {
            self.checkpoint()
        }
        self.host.spend(Effort::Task);
        let subtree = self.own.ledger.detach_since(mark);
        let flow = score.and_then(|score| self.hand_in(job, task, score, subtree));
        self.own.counters.aborts += u64::from(flow.is_err());
        flow
    }
}
