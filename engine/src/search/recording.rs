//! What a node reads from the transposition and killer tables, and what it writes to them.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Ruleset};
use leiserchess_tables::{Bound, Entry};

use super::Searcher;
use super::node::{Hints, Node, Tally, Window};
use super::style::Style;
use crate::Score;
use crate::options::Switches;
use crate::schedule::Flow;

impl<R: Ruleset, C: Cpu, S: Style> Searcher<'_, R, C, S> {
    /// Fetches the entry after the node's next move while the current one is searched. A cache miss
    /// takes longer than a whole node.
    #[inline(always)]
    pub(super) fn prefetch(&self, node: &Node, upcoming: Option<Move>) {
        if node.depth > 1
            && let Some(upcoming) = upcoming
        {
            self.transpositions.prefetch(node.state.key_after_quiet(upcoming));
        }
    }

    #[inline(always)]
    pub(super) fn probe(&mut self, node: &Node) -> Option<Entry> {
        if !self.pruning.switches.contains(Switches::TRANSPOSITIONS) {
            return None;
        }
        let entry = self.transpositions.probe(node.state.key);
        self.own.counters.tt_probes += 1;
        self.own.counters.tt_hits += u64::from(entry.is_some());
        entry
    }

    /// The table's score, if it is a bound that settles a scout.
    #[inline(always)]
    pub(super) fn stored_score(
        &mut self,
        node: &Node,
        entry: Option<Entry>,
        beta: Score,
    ) -> Option<Score> {
        let entry = entry.filter(|entry| entry.depth >= node.depth)?;
        let score = Score::from_table(entry.score, node.ply);
        if entry.bound != if score >= beta { Bound::Lower } else { Bound::Upper } {
            return None;
        }
        self.own.counters.tt_cutoffs += 1;
        Some(score)
    }

    #[inline(always)]
    pub(super) fn hints(&mut self, node: &Node, entry: Option<Entry>) -> Hints {
        Hints {
            table_move: entry.and_then(|entry| entry.best_move).map(Move::unpack),
            killers: self.killers_at(node.ply),
            ..Hints::default()
        }
    }

    /// Records a finished node that was entered with `window`.
    #[inline(always)]
    pub(super) fn record(&mut self, node: &Node, window: Window, hints: &Hints, tally: &Tally) {
        let best = tally.tried[tally.best_index];
        let (bound, best_move) = if tally.flow() == Flow::Cutoff {
            self.record_killer(node.ply, best.made);
            self.count_cutoff(best.made, tally.best_index, hints);
            (Bound::Lower, Some(best.made.pack()))
        } else if tally.best_score > window.alpha {
            (Bound::Exact, Some(best.made.pack()))
        } else {
            (Bound::Upper, None)
        };
        if self.pruning.switches.contains(Switches::TRANSPOSITIONS) {
            let entry =
                Entry::new(tally.best_score.to_table(node.ply), bound, node.depth, best_move);
            self.transpositions.store(node.state.key, entry);
        }
    }

    #[inline(always)]
    fn count_cutoff(&mut self, made: Move, index: usize, hints: &Hints) {
        let (counters, is_table_move) = (&mut self.own.counters, hints.table_move == Some(made));
        counters.cutoffs += 1;
        counters.first_move_cutoffs += u64::from(index == 0);
        counters.table_move_cutoffs += u64::from(is_table_move);
        counters.killer_cutoffs += u64::from(hints.is_killer(made) & !is_table_move);
    }
}
