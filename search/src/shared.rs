//! What all the workers of one search share besides the tables: its limits and its result so far.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_utils::CachePadded;

use crate::config::Config;
use crate::game::Move;
use crate::report::{Iteration, Line, WorkSpan};
use crate::schedule::abort::AbortFlag;
use crate::time_manager::{RootPolicy, TimeManager};
use crate::trace::recorder::Recorder;

/// Limits wait for depth 1 to end, but no longer than this many nodes.
const NODES_OF_GRACE: u64 = 50_000;

pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) policy: RootPolicy,
    pub(crate) time_manager: TimeManager,
    pub(crate) abort: Arc<AbortFlag>,
    pub(crate) recorder: Recorder,
    reported_nodes: CachePadded<AtomicU64>,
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
    /// Is sent each iteration. It is dropped to say that the search is over.
    pub(crate) listener: Option<Sender<Iteration<Move>>>,
}

impl Shared {
    pub(crate) fn new(
        config: Config,
        policy: RootPolicy,
        time_manager: TimeManager,
        recorder: Recorder,
    ) -> Self {
        let (abort, reported_nodes, completed_depth, progress) = Default::default();
        Self {
            config,
            policy,
            time_manager,
            abort,
            recorder,
            reported_nodes,
            completed_depth,
            progress,
        }
    }

    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        // A panic is recorded here, so this must stay reachable after one.
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a worker's new nodes, and returns those of all.
    pub(crate) fn report_nodes(&self, new_nodes: u64) -> u64 {
        self.reported_nodes.fetch_add(new_nodes, Relaxed) + new_nodes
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
    pub(crate) fn publish(
        &self,
        depth: u32,
        complete: bool,
        lines: Vec<Line<Move>>,
        now: Duration,
    ) {
        let mut progress = self.progress();
        if depth <= progress.depth {
            return;
        }
        if complete {
            progress.depth = depth;
            self.completed_depth.store(depth, Relaxed);
            self.recorder.end_depth(now, lines[0].score.centipawns());
        }
        progress.lines.clone_from(&lines);
        if let Some(listener) = &progress.listener {
            let nodes = self.reported_nodes.load(Relaxed);
            // A listener that has gone has also stopped the search.
            let _ = listener.send(Iteration { depth, complete, lines, nodes, elapsed: now });
        }
    }
}
