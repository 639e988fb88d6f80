//! The tree search: one walk for every profile, edition, instruction set and scheduler.
//!
//! `walk` is the heart, `split` shares it among workers, and `root` drives it one depth at a time.
//! `style` lists what it asks of a profile, and `classic` and `strong` answer.

mod access;
mod budget;
mod classic;
mod fork_join;
mod heritage;
mod ledger;
mod node;
mod ordering;
mod pace;
mod path;
mod recording;
#[cfg(test)]
mod reference;
mod root;
mod shared;
mod split;
mod strong;
mod style;
#[cfg(test)]
mod tests;
mod walk;

use std::marker::PhantomData;

use leiserchess_board::kernel::{Cpu, Ruleset};
use leiserchess_tables::{KillerTable, Seat, TranspositionTable};

pub(crate) use classic::Classic;
pub(crate) use fork_join::ForkJoin;
pub(crate) use ledger::Totals;
pub(crate) use shared::{Search, Tables};
pub(crate) use split::{Job, Splitter};
pub(crate) use strong::Strong;
pub(crate) use style::Style;

use crate::Counters;
use crate::eval::Evaluator;
use crate::learned::Appraiser;
use crate::options::Pruning;
use crate::schedule::{Aborted, Effort, Host, Watch};
use access::Access;
use ledger::Ledger;
use node::Variation;
use path::Path;

/// Plies from the root that a search can reach: the depth, and one more for each Pawn zapped.
const MAX_PLY: usize =
    crate::MAX_DEPTH as usize + 2 * leiserchess_board::kernel::MAX_PAWNS as usize + 2;
const _: () = assert!(MAX_PLY <= u8::MAX as usize);

/// One worker's search, under the rules `R` on the instruction set `C`, in the style `S`.
pub(crate) struct Searcher<'a, R, C, S: Style> {
    cpu: C,
    rules: PhantomData<R>,
    search: &'a Search,
    worker: usize,
    host: &'a dyn Host,
    splitter: Splitter<'a>,
    watch: Watch<'a, Job>,

    // Copied out of `search`, to save a load at every node.
    pruning: Pruning,
    /// The least depth at which to split; out of reach if this searcher never does.
    split_depth: u8,
    evaluator: &'a Evaluator,
    transpositions: &'a TranspositionTable,

    // Locality is nothing but where these two point.
    killers: Access<'a, KillerTable>,
    history: Access<'a, S::History>,

    own: Scratch,
}

/// What a searcher writes and nobody else reads.
struct Scratch {
    path: Path,
    /// For each ply, the best line of the PV node there.
    variations: Vec<Variation>,
    appraiser: Option<Appraiser>,
    counters: Counters,
    ledger: Ledger,
}

impl Scratch {
    fn new(search: &Search) -> Self {
        Self {
            path: Path::new(&search.earlier_keys),
            variations: vec![Variation::default(); MAX_PLY + 1],
            appraiser: search.learned.clone().map(Appraiser::new),
            counters: Counters::default(),
            ledger: Ledger::default(),
        }
    }

    fn totals(&self) -> Totals {
        Totals { nodes: self.ledger.nodes, counters: self.counters }
    }
}

impl<'a, R: Ruleset, C: Cpu, S: Style> Searcher<'a, R, C, S> {
    pub(crate) fn new(
        cpu: C,
        search: &'a Search,
        worker: usize,
        host: &'a dyn Host,
        splitter: Splitter<'a>,
    ) -> Self {
        Self::resume(cpu, search, worker, host, splitter, Scratch::new(search))
    }

    fn resume(
        cpu: C,
        search: &'a Search,
        worker: usize,
        host: &'a dyn Host,
        splitter: Splitter<'a>,
        own: Scratch,
    ) -> Self {
        let tables = &*search.tables;
        let (killers, history) = search.tables_at::<S>(Seat { worker, core: host.core() });
        let split_depth = match splitter {
            Splitter::Serial => u8::MAX,
            _ => search.options.splitting.min_depth,
        };
        Self {
            cpu,
            rules: PhantomData,
            search,
            worker,
            host,
            splitter,
            watch: Watch::new(&search.alarm),
            pruning: search.options.pruning,
            split_depth,
            evaluator: &tables.evaluator,
            transpositions: &tables.transpositions,
            killers,
            history,
            own,
        }
    }

    /// Adds what this searcher counted to the search's totals.
    pub(crate) fn retire(mut self) {
        if let Splitter::Steal(_, hand) = &self.splitter {
            self.own.counters.steals += hand.steals;
            self.own.counters.idle_ns += hand.idle.as_nanos() as u64;
        }
        self.search.add_totals(self.own.totals());
    }

    /// Whether the current subtree is still wanted. Now and then it also checks the limits.
    #[inline(always)]
    fn poll(&mut self) -> Result<(), Aborted> {
        if self.own.ledger.checkpoint_is_due() {
            self.checkpoint();
        }
        self.watch.poll()
    }

    /// Reports this worker's nodes, enforces the limits, and follows a move to another core.
    #[cold]
    fn checkpoint(&mut self) {
        #[cfg(test)]
        tests::panic_if_sabotaged(self.search, self.worker);
        self.spend_nodes();
        let allowed = self.search.check_limits(self.own.ledger.take_unreported(), self.host);
        self.own.ledger.schedule_checkpoint(allowed.min(self.host.nodes_between_checks()));
        self.take_seat();
    }

    /// Tells the host of the nodes searched since it was last told.
    fn spend_nodes(&mut self) {
        self.host.spend(Effort::Nodes(self.own.ledger.take_unspent() * S::NODE_COST));
    }

    fn take_seat(&mut self) {
        let seat = Seat { worker: self.worker, core: self.host.core() };
        (self.killers, self.history) = self.search.tables_at::<S>(seat);
    }
}
