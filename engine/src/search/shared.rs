//! What all the workers of a search share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_utils::CachePadded;
use leiserchess_board::kernel::State;
use leiserchess_board::{Edition, Position};
use leiserchess_tables::{
    ContinuationTable, Copies, HistoryTable, KillerTable, Locality, TranspositionTable,
};

use super::Totals;
use super::access::Locks;
use super::budget::Budget;
use crate::eval::Evaluator;
use crate::learned::Weights;
use crate::schedule::{Alarm, Host};
use crate::{Control, Error, Iteration, Limits, Line, Options, Profile, Report, WorkSpan, endgame};

/// Limits wait for depth 1 to end, but no longer than this many nodes.
const NODES_OF_GRACE: u64 = 50_000;

/// What an engine keeps from one search to the next.
pub(crate) struct Tables {
    pub(crate) transpositions: TranspositionTable,
    pub(crate) killers: Copies<KillerTable>,
    pub(crate) history: Copies<HistoryTable>,
    /// The strong profile's history.
    pub(crate) continuations: Copies<ContinuationTable>,
    pub(crate) evaluator: Evaluator,
    /// If there is one, it is for the rules of the search.
    pub(crate) endgames: Option<endgame::Table>,
}

impl Tables {
    pub(crate) fn new(options: &Options, transpositions: TranspositionTable, cores: usize) -> Self {
        let (killers, history, continuations) = Self::copies(options, cores);
        Self {
            transpositions,
            killers,
            history,
            continuations,
            evaluator: Evaluator::new(options),
            endgames: None,
        }
    }

    /// Replaces the tables that have a locality with empty ones.
    pub(crate) fn share(&mut self, options: &Options, cores: usize) {
        (self.killers, self.history, self.continuations) = Self::copies(options, cores);
    }

    fn copies(
        options: &Options,
        cores: usize,
    ) -> (Copies<KillerTable>, Copies<HistoryTable>, Copies<ContinuationTable>) {
        let Options { tables, workers, profile, .. } = *options;
        // They are large, and one copy is the fewest.
        let continuations = if profile == Profile::Strong { tables.history } else { Locality::Off };
        (
            Copies::new(tables.killers, workers, cores),
            Copies::new(tables.history, workers, cores),
            Copies::new(continuations, workers, cores),
        )
    }
}

/// One search: its question, its limits, and its answer so far.
pub(crate) struct Search {
    pub(crate) options: Options,
    pub(crate) edition: Edition,
    /// `None` for the classic evaluation.
    pub(super) learned: Option<Arc<Weights>>,
    pub(super) tables: Arc<Tables>,
    pub(super) locks: Locks,
    pub(super) root: State,
    /// The positions of the game before the root that can still recur.
    pub(super) earlier_keys: Vec<u64>,
    pub(super) budget: Budget,
    pub(crate) alarm: CachePadded<Alarm>,
    reported_nodes: CachePadded<AtomicU64>,
    /// `findings.depth`, to read without the lock.
    completed_depth: AtomicU32,
    findings: Mutex<Findings>,
}

/// What the workers have handed in.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) depth: u32,
    pub(crate) lines: Vec<Line>,
    pub(crate) totals: Totals,
    /// The part of the workers' nodes that was not abandoned.
    pub(crate) tree: WorkSpan,
    /// The first panic's message.
    pub(crate) panic: Option<String>,
    /// Hears of each depth. It is dropped to say that the search is over.
    pub(crate) listener: Option<Sender<Iteration>>,
}

impl Search {
    /// `earlier` holds the positions before the root.
    pub(crate) fn new(
        options: &Options,
        tables: Arc<Tables>,
        root: &Position,
        earlier: &[Position],
        limits: &Limits,
        control: &Control,
    ) -> Result<Self, Error> {
        let edition = root.rules().edition;
        let learned = match options.profile {
            Profile::Classic => None,
            Profile::Strong => options.appraisal.weights(edition)?,
        };
        let mut earlier_keys: Vec<u64> = earlier.iter().map(Position::key).collect();
        earlier_keys.sort_unstable();
        earlier_keys.dedup();
        let overhead = Duration::from_millis(options.move_overhead_ms);
        Ok(Self {
            options: options.clone(),
            edition,
            learned,
            locks: Locks {
                killers: options.tables.locks_killers().then(|| tables.killers.alike()),
                history: options.tables.locks_history().then(|| tables.history.alike()),
            },
            tables,
            root: *root.state(),
            earlier_keys,
            budget: Budget::new(limits, control.clone(), overhead, options.profile),
            alarm: CachePadded::default(),
            reported_nodes: CachePadded::default(),
            completed_depth: AtomicU32::new(0),
            findings: Mutex::default(),
        })
    }

    pub(crate) fn findings(&self) -> MutexGuard<'_, Findings> {
        // A panic is recorded in the findings, so they must stay reachable after one.
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_totals(&self, totals: Totals) {
        self.findings().totals += totals;
    }

    /// The result, without its times, once all workers have retired.
    pub(crate) fn conclude(&self) -> Result<(Report, WorkSpan), Error> {
        let Findings { depth, lines, mut totals, tree, panic, .. } =
            std::mem::take(&mut *self.findings());
        if let Some(message) = panic {
            return Err(Error::WorkerPanicked(message));
        }
        totals.counters.wasted_nodes = totals.nodes - tree.work;
        let report =
            Report { nodes: totals.nodes, counters: totals.counters, ..Report::of(depth, lines) };
        Ok((report, tree))
    }

    fn completed_depth(&self) -> u32 {
        self.completed_depth.load(Relaxed)
    }

    /// Adds a worker's new nodes, and stops the search if a limit is reached. Returns how many
    /// more that worker may search before it must ask again.
    pub(super) fn check_limits(&self, new_nodes: u64, host: &dyn Host) -> u64 {
        let nodes = self.reported_nodes.fetch_add(new_nodes, Relaxed) + new_nodes;
        let grace =
            if self.completed_depth() == 0 { NODES_OF_GRACE.saturating_sub(nodes) } else { 0 };
        let left = self.budget.nodes_left(nodes, host.now()).max(grace);
        if left == 0 {
            self.alarm.stop();
        }
        left.div_ceil(self.options.workers as u64)
    }

    /// Takes a depth's lines as the answer so far, unless another worker got as deep first.
    pub(super) fn publish(&self, depth: u32, complete: bool, lines: Vec<Line>, elapsed: Duration) {
        let mut findings = self.findings();
        if depth <= findings.depth {
            return;
        }
        if complete {
            findings.depth = depth;
            self.completed_depth.store(depth, Relaxed);
        }
        findings.lines.clone_from(&lines);
        if let Some(listener) = &findings.listener {
            let nodes = self.reported_nodes.load(Relaxed);
            // A listener that has gone has also stopped the search.
            let _ = listener.send(Iteration { depth, complete, lines, nodes, elapsed });
        }
    }
}
