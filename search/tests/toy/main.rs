//! The search, on an endless toy game.

mod panics;
mod trace;

use leiserchess_search::tables::HistoryTable;
use leiserchess_search::*;

/// Every position has eight moves, and is its own key.
#[derive(Clone, Copy)]
struct Endless;

impl Game for Endless {
    type Position = u64;
    type Effect = ();
    const MAX_MOVES: usize = 8;

    fn key(position: &u64) -> u64 {
        *position
    }
    fn legal_moves(_: &u64, visit: impl FnMut(Candidate)) {
        (1..=8).map(|n| Candidate { mv: Move::new(n).unwrap(), history_index: n }).for_each(visit);
    }
    fn check(_: &u64, mv: Move) -> Option<Candidate> {
        Some(Candidate { mv, history_index: mv.get() })
    }
    fn play(position: &u64, mv: Move) -> Played<Self> {
        Played::GoesOn(leiserchess_support::random::scramble(position ^ u64::from(mv.get())), ())
    }
    fn result_if_no_move(_: &u64) -> Option<GameResult> {
        None
    }
}

/// Panics on this worker, once the search is under way.
#[derive(Clone)]
struct PanicOn(Option<usize>);

type Worker<'a> = leiserchess_search::Worker<'a, HistoryTable>;

#[rustfmt::skip]
impl Profile for PanicOn {
    type Game = Endless;
    type History = HistoryTable;
    type Stack = ();
    const NODE_COST: u64 = 1;

    fn game(&self) -> Endless { Endless }
    fn root_stack(&mut self, _: &u64) {}
    fn evaluate(&self, position: &u64) -> Score { Score::new((position % 99) as i32) }
    fn quiesce<K: Kind>(&mut self, worker: &mut Worker, node: NodeOf<Self>, _: Window) -> Result<Score, Aborted> {
        assert!(node.ply < 6 || self.0 != Some(worker.id()), "on purpose");
        Ok(self.evaluate(node.position))
    }
    fn prologue<K: Kind>(&mut self, worker: &mut Worker, _: &mut NodeOf<Self>, _: Window) -> Result<Prologue, Aborted> {
        worker.poll().map(|()| Prologue::Search(Hints::default()))
    }
    fn history_scores<'w>(&self, worker: &mut Worker<'w>, _: &NodeOf<Self>) -> impl HistoryScores + use<'w> {
        worker.history(8)
    }
    fn child<'p, K: Kind>(&mut self, _: &mut Worker, node: &NodeOf<Self>, _: CurrentMove, next: &'p u64, (): ()) -> Child<'p, Self> {
        Child { node: node.child(next, node.depth - 1, ()), reduction: 0 }
    }
    fn epilogue(&mut self, _: &mut Worker, _: &NodeOf<Self>, _: Window, _: &Hints, results: &MoveResults) -> Score {
        results.best_score
    }
}

fn search(
    searcher: &mut Searcher,
    profile: PanicOn,
    limits: &Limits,
) -> Result<Report<Move>, Error> {
    let (history, control) = (searcher.new_history(), &Control::default());
    let (unpack, on_iteration) = (std::convert::identity, &mut |_: &_| {});
    let request = Request {
        root: &1,
        root_moves: &[],
        earlier_keys: &[],
        limits,
        control,
        measure_span: false,
        unpack,
        on_iteration,
    };
    searcher.search(&profile, &history, request).map(|(report, _)| report)
}

/// Every scheduler on real threads and on four simulated cores, where it runs there.
fn machines(workers: usize) -> impl Iterator<Item = Config> {
    let on_both = move |&scheduler| {
        let config = Config { workers, scheduler, hash_mb: 1, ..Config::default() };
        [None, Some(4)].map(|simulate| Config { simulate, ..config })
    };
    SchedulerKind::ALL.iter().flat_map(on_both).filter(|config| config.check().is_ok())
}
