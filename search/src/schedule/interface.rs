//! What a scheduler does, and what it may ask of the search.
//!
//! Nothing here is generic, so a scheduler is compiled once, whatever the games and profiles.

use std::sync::Arc;

use super::abort::{AbortCheck, AbortFlag, Aborted};
use super::idle_cores::IdleCores;
use super::split_point::{Flow, SplitPoint};
use crate::bounds::MAX_WORKERS;
use crate::counters::Counters;
use crate::machine::host::Host;
use crate::trace::recorder::Recorder;

/// A way to share one search among its workers.
pub(crate) trait Scheduler: Sync {
    /// Runs worker `id` for the whole search. Some worker must call [`Search::deepen`]. When that
    /// returns, it must stop the search and make sure that the other workers return too.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host);

    /// Wakes every worker that waits, so that it sees that the search has stopped. It is called
    /// after a panic.
    fn wake_all(&self, _host: &dyn Host) {}

    /// Returns whatever the scheduler counted outside the workers' own counters, and adds its last
    /// spans to the trace.
    fn finish(self: Box<Self>, _: &Recorder) -> Counters {
        Counters::default()
    }
}

/// One worker's side of a scheduler that splits nodes. Its methods are called recursively, because
/// a task can split in turn.
pub(crate) trait Splitter {
    /// Whether a node should split now, given that [`Splitting`] lets it. It is asked after each move.
    fn should_split(&self, node: Splittable, abort: &mut AbortCheck) -> bool;

    /// Whether a core is idle, as far as this scheduler wants to give it doubtful work.
    fn has_idle_core(&self) -> bool {
        false
    }

    /// The idle cores, if this scheduler also wants to split nodes at depth 1 while one of them is
    /// idle.
    fn frontier(&self) -> Option<&IdleCores> {
        None
    }

    /// The barrier, if this scheduler works in rounds. Its workers then write to the shared tables
    /// only between rounds.
    fn barrier(&self) -> Option<&dyn Barrier> {
        None
    }

    /// Gets the tasks of the worker's new split point run. It returns when the split point has its
    /// result or is aborted.
    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>);
}

/// Where the workers meet at the end of a round.
pub(crate) trait Barrier {
    /// Waits for the worker's next round, and returns how many nodes of weight 1 it may search in
    /// that round.
    fn wait(&self, counters: &mut Counters) -> u64;
}

/// A search, as a scheduler sees it.
pub(crate) trait Search: Sync {
    fn abort_flag(&self) -> &AbortFlag;

    /// The recorder for the trace, to which a scheduler reports its steals, waits and stolen work.
    fn recorder(&self) -> &Recorder;

    /// Searches the root, one depth after another, until a limit is reached.
    fn deepen(&self, context: Context);

    /// Calls `body` with a runner for tasks. Calls may nest on one worker.
    fn with_runner(&self, context: Context, body: &mut dyn FnMut(&mut dyn TaskRunner));

    /// Calls `body` with the worker's inherited tables replaced by the copies that were made at
    /// `point`, and then restores them.
    fn inherit(&self, id: usize, host: &dyn Host, point: &SplitPoint, body: &mut dyn FnMut());

    /// Like [`Self::inherit`], but the worker keeps the copies. This is for a worker that has no
    /// earlier work to go back to.
    fn adopt(&self, id: usize, host: &dyn Host, point: &SplitPoint);

    /// The number of parts into which a round's writes are divided. The parts can be committed in
    /// any order, or at the same time.
    fn commit_parts(&self) -> usize;

    /// Makes one part of a round's writes. Every worker must be at the [`Barrier`].
    fn commit(&self, part: usize, host: &dyn Host);

    /// Stops the search if the rounds so far have reached a limit.
    fn check_limits(&self, host: &dyn Host);
}

/// Which worker is to search, on what machine, and how it splits.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) id: usize,
    pub(crate) host: &'a dyn Host,
    /// This is `None` for a worker that never splits.
    pub(crate) splitter: Option<&'a dyn Splitter>,
}

/// A worker, as a scheduler sees it. A *task* is one of a split point's moves, by its index.
pub(crate) trait TaskRunner {
    fn abort_check(&mut self) -> &mut AbortCheck;

    fn counters(&mut self) -> &mut Counters;

    /// Gets ready for the tasks of a split point that it does not own.
    fn join(&mut self, point: &SplitPoint);

    /// Changes the runner's worker number, because `worker` has taken over its stack.
    fn move_to(&mut self, worker: usize);

    /// Searches a task's move, and adds its score to the split point's node.
    fn run_task(&mut self, point: &SplitPoint, task: usize) -> Result<Flow, Aborted>;

    /// Like [`Self::run_task`], but it returns the score instead of adding it to the node.
    fn search_task(&mut self, point: &SplitPoint, task: usize) -> Result<TaskResult, Aborted>;

    /// Hands in the worker's writes and nodes, and waits at the [`Barrier`].
    fn end_round(&mut self);
}

impl dyn TaskRunner + '_ {
    /// Runs a task of the current split point. Each time that the split point restarts, the task
    /// starts again.
    pub(super) fn until_not_restarted<T>(
        &mut self,
        task: impl Fn(&mut Self) -> Result<T, Aborted>,
    ) -> Result<T, Aborted> {
        loop {
            self.abort_check().begin_attempt();
            let result = task(self);
            let was_restarted = self.abort_check().end_attempt();
            if result.is_ok() || !was_restarted {
                return result;
            }
            self.abort_check().poll()?;
        }
    }
}

/// A task's score that has not been added to its split point yet.
pub(crate) struct TaskResult {
    /// What the score means for the task's siblings, unless one of their scores is recorded first.
    pub(crate) flow: Flow,
    pub(crate) record: RecordResult,
}

/// Adds a score to its split point's node. It fails if a sibling's cutoff came first.
type RecordResult = Box<dyn FnOnce(&SplitPoint) -> Result<Flow, Aborted> + Send>;

/// A node that may split.
#[derive(Clone, Copy)]
pub(crate) struct Splittable {
    pub(crate) is_pv: bool,
    pub(crate) ply: u8,
    pub(crate) depth: u8,
    /// How many of its moves have been searched.
    pub(crate) searched: usize,
}

impl Splittable {
    /// Whether the node has enough depth left to be always worth splitting. A shallower node splits
    /// only if its worker has no earlier split point waiting for a thief, because splitting them
    /// all takes a tenth more time.
    pub(super) fn is_deep(self) -> bool {
        self.depth >= 5
    }
}

/// Where a search may run in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splitting {
    /// The least depth that a node must have left.
    pub min_depth: u8,
    /// How many moves a node searches alone before it splits. If that is one, a node that needs every
    /// move may skip the wait while a core is idle.
    pub siblings: usize,
    /// The most workers that may join one split point's owner.
    pub helpers: usize,
    /// Whether PV nodes, the root among them, split too.
    pub at_pv: bool,
    /// Whether a move that looks like an improvement holds its later siblings back.
    pub holds: bool,
    /// Whether `steal` shares work that will probably be wasted only while a core is idle.
    pub speculation: bool,
    /// Whether `steal` restarts the running moves of a PV node when its alpha rises.
    pub restarts: bool,
    /// Whether `cilk` halves a node's moves, in place of spawning them one by one.
    pub halving: bool,
    /// Whether the killer for a cutoff at a split point is written by the worker that found the
    /// cutoff. Otherwise the worker that finishes the node writes it.
    pub finder_writes_killer: bool,
}

impl Default for Splitting {
    fn default() -> Self {
        Self {
            min_depth: 2,
            siblings: 1,
            helpers: MAX_WORKERS,
            at_pv: true,
            holds: true,
            speculation: true,
            restarts: true,
            halving: false,
            finder_writes_killer: false,
        }
    }
}
