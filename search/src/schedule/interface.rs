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
    /// All that worker `id` does. Some worker must call [`Search::deepen`], and when that returns,
    /// stop the search and see that the others return too.
    fn work(&self, search: &dyn Search, id: usize, host: &dyn Host);

    /// Wakes every worker that waits, so that it sees that the search has stopped. It is called
    /// after a panic.
    fn wake_all(&self, _host: &dyn Host) {}

    /// What the scheduler counted outside the workers' own counters. It adds its last spans too.
    fn finish(self: Box<Self>, _: &Recorder) -> Counters {
        Counters::default()
    }
}

/// One worker's part of a scheduler that splits nodes. Its methods are re-entered, as tasks split.
pub(crate) trait Splitter {
    /// Whether a node should split now, given that [`Splitting`] lets it. It is asked after each move.
    fn should_split(&self, node: Splittable, abort: &mut AbortCheck) -> bool;

    /// If it has these, it is also asked about nodes at depth 1, while a core is idle.
    fn frontier(&self) -> Option<&IdleCores> {
        None
    }

    /// If it has one, its workers search in rounds, and write the shared tables only between those.
    fn barrier(&self) -> Option<&dyn Barrier> {
        None
    }

    /// Has the tasks of the worker's new split point run, until it is settled or aborted.
    fn split(&self, runner: &mut dyn TaskRunner, point: &Arc<SplitPoint>);
}

/// Where the workers meet at the end of a round.
pub(crate) trait Barrier {
    /// Waits for the worker's next round. Returns how many plain nodes it may search in that. A
    /// profile whose nodes cost more gets fewer.
    fn wait(&self, counters: &mut Counters) -> u64;
}

/// A search, as a scheduler sees it.
pub(crate) trait Search: Sync {
    fn abort_flag(&self) -> &AbortFlag;

    /// Takes the spans of a scheduler's steals, waits and stolen work.
    fn recorder(&self) -> &Recorder;

    /// Searches the root, one depth after another, until a limit is reached.
    fn deepen(&self, context: Context);

    /// Calls `body` with the means to run tasks. Calls may nest on one worker.
    fn with_runner(&self, context: Context, body: &mut dyn FnMut(&mut dyn TaskRunner));

    /// Calls `body` while the worker's inherited tables, if it has any, are those of `point`.
    fn inherit(&self, id: usize, host: &dyn Host, point: &SplitPoint, body: &mut dyn FnMut());

    /// Like [`Self::inherit`], for a worker with no work to go back to: it keeps those of `point`.
    fn adopt(&self, id: usize, host: &dyn Host, point: &SplitPoint);

    /// Into how many parts the writes of a round fall. They can be made in any order, or at once.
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
    /// `None` for a worker that never splits.
    pub(crate) splitter: Option<&'a dyn Splitter>,
}

/// A worker, as a scheduler sees it. A *task* is one of a split point's moves, by its index.
pub(crate) trait TaskRunner {
    fn abort_check(&mut self) -> &mut AbortCheck;

    fn counters(&mut self) -> &mut Counters;

    /// Gets ready for the tasks of a split point that it does not own.
    fn join(&mut self, point: &SplitPoint);

    /// Goes on as `worker`, which has taken up this runner's stack.
    fn move_to(&mut self, worker: usize);

    /// Searches a task's move, and adds its score to the split point's node.
    fn run_task(&mut self, point: &SplitPoint, task: usize) -> Result<Flow, Aborted>;

    /// Like [`Self::run_task`], but leaves the node as it is.
    fn search_task(&mut self, point: &SplitPoint, task: usize) -> Result<TaskResult, Aborted>;

    /// Hands in the worker's writes and nodes, and waits at the [`Barrier`].
    fn end_round(&mut self);
}

impl dyn TaskRunner + '_ {
    /// Runs a task of the current split point, from the start again after each restart.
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

/// A task's score, on its way to its split point.
pub(crate) struct TaskResult {
    /// What it means for its siblings, unless one of theirs is recorded first.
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
    /// Whether it has enough depth left to split in any case. A node with less splits only if its
    /// worker has no earlier split point waiting for a thief: always splitting costs a tenth more time.
    pub(super) fn is_deep(self) -> bool {
        self.depth >= 5
    }
}

/// Where a search may run in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splitting {
    /// The least remaining depth.
    pub min_depth: u8,
    /// The moves that a node searches alone first.
    pub siblings: usize,
    /// The most workers that may join one split point's owner.
    pub helpers: usize,
    /// Whether PV nodes, the root among them, split too.
    pub at_pv: bool,
    /// Whether a move that looks like an improvement holds its later siblings back.
    pub holds: bool,
    /// Whether `steal` keeps speculative work for the times when a core is idle.
    pub speculation: bool,
    /// Whether `steal` begins a PV node's running moves again when alpha rises.
    pub restarts: bool,
    /// Whether `cilk` halves a node's moves, in place of spawning them one by one.
    pub halving: bool,
    /// Whether the worker that searched a split point's cutting move writes the killer, and not the
    /// one that ends the node.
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
