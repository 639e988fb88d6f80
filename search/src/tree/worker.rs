//! One worker of a search: its counters, its place in the tree, and its checks for an abort.

use std::sync::Arc;

use leiserchess_tables::{KillerTable, Seat, TranspositionTable};

use super::history::History;
use super::merging::{Merges, merge};
use super::node::Node;
use super::node::{CurrentMove, Kind};
use super::node_counter::NodeCounter;
use super::path::Path;
use super::pv::Variation;
use super::tables::{Access, Tables};
use super::write_buffer::WriteBuffer;
use crate::bounds::MAX_PLY;
use crate::counters::Counters;
use crate::game::{Game, GameResult, Move};
use crate::machine::host::{Effort, Memory, Touch};
use crate::report::Iteration;
use crate::schedule::abort::{AbortCheck, Aborted};
use crate::schedule::idle_cores::IdleCores;
use crate::schedule::interface::{Barrier, Context, Splitter};
use crate::score::Score;
use crate::shared::Shared;

/// The part of a worker's state that no other worker reads.
pub(super) struct Local {
    pub(super) abort: AbortCheck,
    pub(super) path: Path,
    /// For each ply, the best line of the PV node there.
    pub(super) pv: Vec<Variation>,
    pub(super) nodes: NodeCounter,
    pub(super) counters: Counters,
    /// The greatest ply of a PV node.
    pub(super) seldepth: u8,
    /// The endgame hits since the last checkpoint.
    endgame_hits: u64,
    /// The profile's `NODE_WEIGHT`.
    node_weight: u64,
    /// The version of the idle cores for which a simulated machine was last charged.
    idle_cores_seen: u64,
    merges: Merges,
}

impl Local {
    pub(super) fn new(shared: &Shared, id: usize, earlier_keys: &[u64], node_weight: u64) -> Self {
        Self {
            abort: AbortCheck::new(Arc::clone(&shared.abort), id),
            path: Path::new(earlier_keys),
            pv: vec![Variation::default(); MAX_PLY + 1],
            nodes: NodeCounter::default(),
            counters: Counters::default(),
            seldepth: 0,
            endgame_hits: 0,
            node_weight,
            idle_cores_seen: 0,
            merges: Merges::default(),
        }
    }
}

/// One worker, whose profile has the history table `H`.
pub struct Worker<'a, H: History> {
    pub(super) context: Context<'a>,
    pub(super) shared: &'a Shared,
    pub(super) tables: &'a Tables<'a, H>,
    /// The least depth at which this worker splits. It is `u8::MAX` if the worker never does.
    pub(super) split_depth: u8,
    /// While one of these cores is idle, nodes at depth 1 may split too.
    frontier: Option<&'a IdleCores>,
    // The next three are copied from `tables` and `shared`, which saves a load at every node.
    pub(super) transpositions: &'a TranspositionTable,
    /// Whether the transposition table is switched on, and is neither buffered nor watched.
    pub(super) transpositions_are_plain: bool,
    pub(super) has_coherence: bool,
    // A table's locality only decides which copies these two point to.
    pub(super) killers: Access<'a, KillerTable>,
    pub(super) history: Access<'a, H>,
    /// The writes of the current round, under a scheduler with a barrier.
    pub(super) buffer: Option<WriteBuffer<H>>,
    pub(super) local: Local,
}

impl<'a, H: History> Worker<'a, H> {
    pub(super) fn new(
        context: Context<'a>,
        shared: &'a Shared,
        tables: &'a Tables<'a, H>,
        local: Local,
    ) -> Self {
        let seat = Seat { worker: context.id, core: context.host.core() };
        let buffer =
            context.splitter.and_then(Splitter::barrier).map(|_| tables.uncommitted.new_buffer());
        Self {
            context,
            shared,
            tables,
            split_depth: context.splitter.map_or(u8::MAX, |_| shared.config.splitting.min_depth),
            frontier: context
                .splitter
                .and_then(Splitter::frontier)
                .filter(|_| shared.config.splitting.min_depth == 2),
            transpositions: tables.transpositions,
            transpositions_are_plain: shared.config.use_transpositions
                && !shared.config.has_coherence()
                && buffer.is_none(),
            has_coherence: shared.config.has_coherence(),
            killers: tables.killers.at(seat),
            history: tables.history_at(seat),
            buffer,
            local,
        }
    }

    /// The worker's number, from 0.
    pub fn id(&self) -> usize {
        self.context.id
    }

    /// Fails if the current subtree is aborted. Now and then it also checks the search's limits.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Aborted> {
        if self.local.nodes.pause_is_due() {
            self.pause();
        }
        self.local.abort.poll()
    }

    /// Whether a core is idle. It is always false if this worker doesn't split nodes at depth 1.
    #[inline(always)]
    pub(super) fn sees_idle_core(&mut self) -> bool {
        let Some(idle_cores) = self.frontier else { return false };
        self.read_shared(|| idle_cores.any())
    }

    /// Fails if the current subtree is aborted. Unlike [`Self::poll`], it never checks the limits.
    #[inline(always)]
    pub(super) fn poll_abort(&mut self) -> Result<(), Aborted> {
        self.catch_up_if_watched();
        self.local.abort.poll()
    }

    /// Reads something that other workers change, at this worker's own simulated time.
    #[inline(always)]
    pub(super) fn read_shared<T>(&mut self, read: impl FnOnce() -> T) -> T {
        self.catch_up_if_watched();
        read()
    }

    /// Lets other simulated workers catch up before this one reads their state. Without it, what a
    /// worker sees of the scheduler would depend on which tables are watched.
    #[inline(always)]
    pub(super) fn catch_up_if_watched(&mut self) {
        if self.has_coherence {
            self.catch_up();
        }
    }

    /// The slow path of a poll. On a machine with coherence, every poll takes it.
    #[cold]
    fn pause(&mut self) {
        if self.local.nodes.checkpoint_is_due() { self.checkpoint() } else { self.catch_up() }
    }

    /// Lets the other simulated workers run up to this worker's time, so that it sees exactly the
    /// aborts and idle cores that came before now.
    #[cold]
    fn catch_up(&mut self) {
        self.spend_nodes();
        self.watch_scheduler();
    }

    #[inline(always)]
    fn watch_scheduler(&mut self) {
        self.local.abort.touch(self.context.host);
        let version = self.frontier.map_or(0, IdleCores::version);
        if std::mem::replace(&mut self.local.idle_cores_seen, version) != version {
            self.context.host.touch_table(Memory::IdleCores, Touch::Load, &[0]);
        }
        self.local.nodes.pause_at_next_poll();
    }

    /// Reports this worker's nodes, enforces the limits, and follows a move to another core. Under a
    /// scheduler with a barrier, it ends the worker's round.
    #[cold]
    pub(super) fn checkpoint(&mut self) {
        self.spend_nodes();
        let (host, nodes) = (self.context.host, self.local.nodes.take_unreported());
        let endgame_hits = std::mem::take(&mut self.local.endgame_hits);
        self.shared.report_reach(endgame_hits, self.local.seldepth.into());
        let allowed = match self.context.splitter.and_then(Splitter::barrier) {
            Some(barrier) => self.wait_at(barrier, nodes),
            None => self.shared.check_limits(nodes, host.now()).min(host.nodes_between_checks()),
        };
        self.local.nodes.schedule_checkpoint(allowed);
        self.merge_history_if_due();
        self.select_tables();
        if self.has_coherence {
            self.watch_scheduler();
        }
    }

    fn merge_history_if_due(&mut self) {
        let Local { merges, nodes, node_weight, .. } = &mut self.local;
        if let Some(copies) = self.tables.history.copies.merging(self.context.id)
            && let Some(cells) = merges.due::<H>(nodes.count, *node_weight)
        {
            merge(copies, cells, self.context.host);
        }
    }

    /// Hands in a round's `nodes` and writes, and waits at the barrier. Returns how many nodes the
    /// worker may search in the next round.
    fn wait_at(&mut self, barrier: &dyn Barrier, nodes: u64) -> u64 {
        self.shared.report_nodes(nodes);
        if let Some(buffer) = &mut self.buffer {
            self.tables.uncommitted.take_from(self.context.id, buffer);
        }
        let quantum = barrier.wait(&mut self.local.counters);
        self.tables.begin_round(self.context.id, self.context.host);
        quantum.div_ceil(self.local.node_weight)
    }

    /// Charges the host for the nodes searched since the last time.
    pub(super) fn spend_nodes(&mut self) {
        let nodes = self.local.nodes.take_unspent();
        self.shared.recorder.count_nodes(self.context.id, nodes);
        self.context.host.spend(Effort::Nodes { count: nodes, weight: self.local.node_weight });
    }

    /// Selects the copies of the tables for the core that the worker is on now.
    pub(super) fn select_tables(&mut self) {
        let seat = Seat { worker: self.context.id, core: self.context.host.core() };
        (self.killers, self.history) = (self.tables.killers.at(seat), self.tables.history_at(seat));
    }

    /// Counts a position that is scored without being entered, and gives the score.
    #[inline(always)]
    pub fn leaf(&mut self, score: Score) -> Score {
        self.local.nodes.count += 1;
        score
    }

    /// Counts a node that an endgame table has scored.
    #[inline(always)]
    pub fn count_endgame_hit(&mut self) {
        self.local.endgame_hits += 1;
    }

    /// Tells a verbose search that a root move is starting. Under lazy SMP, only worker 0 does so.
    #[cold]
    pub(super) fn mention_root_move(&self, depth: u8, current: CurrentMove) {
        if self.context.splitter.is_some() || self.context.id == 0 {
            self.shared.mention(self.context.host, || Iteration {
                current_move: Some((current.candidate.mv, current.number)),
                ..Iteration::of(depth.into(), false, Vec::new())
            });
        }
    }

    /// The score of a move at `ply` that ends the game with `result` for its mover.
    #[inline(always)]
    pub(super) fn score_of(&self, result: GameResult, ply: u8) -> Score {
        match result {
            GameResult::Win => Score::win(ply),
            GameResult::Loss => -Score::win(ply),
            GameResult::Draw => self.draw_score(ply),
        }
    }

    /// What a draw is worth to the side to move at `ply`.
    #[inline(always)]
    pub fn draw_score(&self, ply: u8) -> Score {
        if ply.is_multiple_of(2) { self.shared.config.draw } else { -self.shared.config.draw }
    }

    /// Returns the node's score if its mover has no legal move. The game then ended with the move
    /// before, whose ply the score has.
    #[inline(always)]
    pub fn score_if_no_move<G: Game, S>(&self, node: &Node<G, S>) -> Option<Score> {
        G::result_if_no_move(node.position).map(|result| match result {
            GameResult::Draw => self.score_of(result, node.ply),
            _ => self.score_of(result, node.ply.saturating_sub(1)),
        })
    }

    /// The score of a move at `ply` that ends the game with `result`. No line follows that move.
    pub(crate) fn ended<K: Kind>(&mut self, result: GameResult, ply: u8) -> Score {
        if K::IS_PV {
            self.local.pv[usize::from(ply) + 1].clear();
        }
        self.leaf(self.score_of(result, ply))
    }

    /// Adds the node to the positions that the nodes below it may repeat.
    #[inline(always)]
    pub fn enter<G: Game, S>(&mut self, node: &Node<G, S>) {
        self.local.path.enter(node.ply, G::key(node.position));
    }

    /// Makes the principal variation at `ply` the move `best`, and the line found below it.
    pub fn update_pv(&mut self, ply: u8, best: Move) {
        if let [here, below, ..] = &mut self.local.pv[usize::from(ply)..] {
            here.update(best, below);
        }
    }

    /// Makes the principal variation at `ply` end with a move that wins at once.
    pub fn end_pv(&mut self, ply: u8, win: Move) {
        self.local.pv[usize::from(ply)].moves.push(win);
    }
}
