//! A quiescence search that can use the tables and split, as that of the course's engine does.
//!
//! A profile's own quiescence does neither, and is faster. This one reuses the functions with which
//! the walk searches a split point's moves, so the search is not compiled again for it.

use std::cmp::Reverse;

use leiserchess_tables::Bound;

use super::node::CurrentMove;
use super::node::{Hints, MoveResults, Window};
use super::ordering::HistoryScores;
use super::profile::{NodeOf, Profile};
use super::split::{self, Runner};
use super::walk::{search_move, search_task};
use super::worker::Worker;
use crate::game::Candidate;
use crate::schedule::abort::Aborted;
use crate::score::Score;

/// What quiescence nodes do besides trying their moves. The default is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quiescence {
    /// They read and write the transposition table, and order their moves as other nodes do.
    pub uses_tables: bool,
    /// Those that are scout nodes split, although they have no depth left.
    pub splits: bool,
}

impl Quiescence {
    /// Returns the best score among `stand_pat`, which must be below beta, and the `moves`.
    /// [`Profile::child`] makes the nodes below. A move that causes a cutoff becomes a killer.
    #[inline(never)]
    pub fn search<P: Profile>(
        self,
        profile: &mut P,
        worker: &mut Worker<P::History>,
        (node, is_pv): (&NodeOf<P>, bool),
        (stand_pat, window): (Score, Window),
        moves: &mut [Candidate],
    ) -> Result<Score, Aborted> {
        if self.uses_tables {
            let entry = worker.probe(node);
            if !is_pv && let Some(score) = worker.table_cutoff(node, entry, window.beta) {
                return Ok(score);
            }
            if moves.len() > 1 {
                let hints = worker.hints(node.ply, entry);
                let scores = profile.history_scores(worker, node);
                order(moves, &hints, &scores);
                scores.charge_for(moves.iter().copied());
            }
        }
        worker.enter(node);
        let mut results = MoveResults::new(window.raised_to(stand_pat));
        results.best_score = stand_pat;
        self.search_moves(profile, worker, (node, is_pv), moves, &mut results)?;

        let score = results.best_score;
        let best = (score > stand_pat).then(|| results.tried[results.best_index].mv);
        if let Some(cutoff) = best.filter(|_| results.is_cutoff() && !results.has_killer) {
            worker.record_killer(node.ply, cutoff);
        }
        if self.uses_tables {
            worker.poll_abort()?;
            let (bound, best) = match score {
                _ if score >= window.beta => (Bound::Lower, best),
                _ if score > window.alpha => (Bound::Exact, best),
                _ => (Bound::Upper, None),
            };
            worker.store(node, score, bound, best);
        }
        Ok(score)
    }

    fn search_moves<P: Profile>(
        self,
        profile: &mut P,
        worker: &mut Worker<P::History>,
        (node, is_pv): (&NodeOf<P>, bool),
        moves: &[Candidate],
        results: &mut MoveResults,
    ) -> Result<(), Aborted> {
        for (&candidate, number) in moves.iter().zip(1..) {
            let (current, window) =
                (CurrentMove { candidate, number, is_killer: false }, results.window);
            let score =
                search_move(profile, worker, (node, is_pv), current, window.beta, &|| window)?;
            if results.record(candidate, score) && is_pv {
                worker.update_pv(node.ply, candidate.mv);
            }
            let rest = &moves[number..];
            if results.is_cutoff() || rest.is_empty() {
                break;
            }
            if self.splits
                && !is_pv
                && split::may_split(worker, false, (node.ply, node.depth), number)
            {
                let mut runner = Runner { profile, worker, search_task };
                return runner.split(false, node, &Hints::default(), rest, results);
            }
        }
        Ok(())
    }
}

/// Sorts the moves: first the table's move, then the killers, and then the rest by falling history
/// score.
fn order(moves: &mut [Candidate], hints: &Hints, scores: &dyn HistoryScores) {
    let hinted = [hints.table_move, hints.killers[0], hints.killers[1]];
    // Each score is read once, as another worker may change it during the sort.
    moves.sort_by_cached_key(|&candidate| {
        let place = hinted.iter().position(|&hint| hint == Some(candidate.mv));
        (place.unwrap_or(hinted.len()), Reverse(scores.of(candidate)))
    });
}

#[test]
fn hinted_moves_come_first_and_then_the_best_by_history() {
    struct ByIndex;
    impl HistoryScores for ByIndex {
        fn of(&self, candidate: Candidate) -> u32 {
            candidate.history_index.into()
        }
        fn charge_for(&self, _: impl Iterator<Item = Candidate>) {}
    }
    let mv = crate::game::Move::new;
    let mut moves = [1, 2, 3, 4, 5].map(|n| Candidate { mv: mv(n).unwrap(), history_index: n });
    order(&mut moves, &Hints { table_move: mv(3), killers: [mv(9), mv(1)] }, &ByIndex);
    assert_eq!(moves.map(|candidate| candidate.mv.get()), [3, 1, 5, 4, 2]);
}
