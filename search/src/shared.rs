//! The state that all workers of one search share, apart from the tables: its limits and its result
//! so far.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_utils::CachePadded;

use crate::config::Config;
use crate::game::Move;
use crate::machine::host::Host;
use crate::report::{Iteration, Line, WorkSpan};
use crate::schedule::abort::AbortFlag;
use crate::time_manager::{RootPolicy, TimeManager};
use crate::trace::recorder::Recorder;

/// A search may overrun its limits to finish depth 1, but only up to this many nodes.
const NODES_OF_GRACE: u64 = 50_000;

/// A verbose search reports its extra progress only after this long. Earlier reports would come too
/// fast to read.
const VERBOSE_AFTER: Duration = Duration::from_secs(1);

pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) policy: RootPolicy,
    pub(crate) time_manager: TimeManager,
    pub(crate) abort: Arc<AbortFlag>,
    pub(crate) recorder: Recorder,
    reported_nodes: CachePadded<AtomicU64>,
    endgame_hits: AtomicU64,
    seldepth: AtomicU32,
    /// `progress.depth`, to read without the lock.
    completed_depth: AtomicU32,
    progress: Mutex<Progress>,
}

/// What the workers have found so far.
#[derive(Default)]
pub(crate) struct Progress {
    /// The greatest depth that is complete.
    pub(crate) depth: u32,
    pub(crate) lines: Vec<Line<Move>>,
    /// The work and span of the nodes that were not abandoned.
    pub(crate) tree: WorkSpan,
    /// The first panic's message.
    pub(crate) panic: Option<String>,
    /// The channel to which each iteration is sent. Dropping it tells the caller that the search is
    /// over.
    pub(crate) listener: Option<Sender<Iteration<Move>>>,
}

impl Shared {
    pub(crate) fn new(
        config: Config,
        policy: RootPolicy,
        time_manager: TimeManager,
        recorder: Recorder,
        abort: AbortFlag,
    ) -> Self {
        let (reported_nodes, endgame_hits, seldepth, completed_depth, progress) =
            Default::default();
        Self {
            config,
            policy,
            time_manager,
            abort: Arc::new(abort),
            recorder,
            reported_nodes,
            endgame_hits,
            seldepth,
            completed_depth,
            progress,
        }
    }

    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        // A panic is recorded here, so this must stay reachable after one.
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a worker's new nodes to the total, and returns the total.
    pub(crate) fn report_nodes(&self, new_nodes: u64) -> u64 {
        self.reported_nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    /// Adds a worker's new endgame hits, and the greatest ply of its PV nodes.
    pub(crate) fn report_reach(&self, new_endgame_hits: u64, seldepth: u32) {
        // We write only if something has changed, which is rare, so that the cache line can stay in
        // every core's cache.
        if new_endgame_hits > 0 {
            self.endgame_hits.fetch_add(new_endgame_hits, Relaxed);
        }
        if seldepth > self.seldepth.load(Relaxed) {
            self.seldepth.fetch_max(seldepth, Relaxed);
        }
    }

    /// Adds a worker's new nodes, and stops the search if a limit is reached. Returns how many
    /// more that worker may search before it must ask again.
    pub(crate) fn check_limits(&self, new_nodes: u64, now: Duration) -> u64 {
        let nodes = self.report_nodes(new_nodes);
        let is_at_depth_1 = self.completed_depth.load(Relaxed) == 0;
        let grace = if is_at_depth_1 { NODES_OF_GRACE.saturating_sub(nodes) } else { 0 };
        let left = self.time_manager.nodes_left(nodes, now).max(grace);
        if left == 0 {
            self.abort.stop();
        }
        left.div_ceil(self.config.workers as u64)
    }

    /// Takes a depth's lines as the result so far, unless another worker got as deep first.
    pub(crate) fn publish(&self, iteration: Iteration<Move>, now: Duration) {
        let mut progress = self.progress();
        if iteration.depth <= progress.depth {
            return;
        }
        if iteration.complete {
            progress.depth = iteration.depth;
            self.completed_depth.store(iteration.depth, Relaxed);
            self.recorder.end_depth(now, iteration.lines[0].score.centipawns());
        }
        progress.lines.clone_from(&iteration.lines);
        self.send(&progress, iteration, now);
    }

    /// Sends a verbose search's listener a note of progress, which does not change the result.
    pub(crate) fn mention(&self, host: &dyn Host, iteration: impl FnOnce() -> Iteration<Move>) {
        if self.time_manager.control.is_verbose() && host.now() >= VERBOSE_AFTER {
            let (progress, iteration) = (self.progress(), iteration());
            if iteration.depth > progress.depth {
                self.send(&progress, iteration, host.now());
            }
        }
    }

    fn send(&self, progress: &Progress, iteration: Iteration<Move>, elapsed: Duration) {
        let Some(listener) = &progress.listener else { return };
        let (nodes, endgame_hits) =
            (self.reported_nodes.load(Relaxed), self.endgame_hits.load(Relaxed));
        // A move that ends the game is not counted as a node, so a line can be longer than the
        // deepest node.
        let plies = iteration.lines.iter().map(|line| line.moves.len() as u32);
        let seldepth = plies.fold(self.seldepth.load(Relaxed), u32::max);
        // If the listener has gone, it has stopped the search too, so the error can be ignored.
        let _ = listener.send(Iteration { nodes, elapsed, seldepth, endgame_hits, ..iteration });
    }
}
