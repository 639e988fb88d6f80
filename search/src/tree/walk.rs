//! Fail-soft negamax with scouts, which is also called principal variation search.

use super::node::CurrentMove;
use super::node::{Candidates, Hints, Kind, MoveResults, Pv, Scout, Window};
use super::ordering::MoveSource;
use super::profile::{Child, NodeOf, Profile, Prologue};
use super::split::{self, Runner, SplitNodeOf};
use super::worker::Worker;
use crate::game::{Candidate, Game, GameResult, Move, Played};
use crate::schedule::abort::Aborted;
use crate::score::Score;

/// Searches a node, and returns its score for the side to move.
#[inline(always)]
pub fn search<K: Kind, P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    mut node: NodeOf<P>,
    window: Window,
) -> Result<Score, Aborted> {
    worker.local.nodes.count += 1;
    if K::IS_PV {
        worker.local.pv[usize::from(node.ply)].clear();
        worker.local.seldepth = worker.local.seldepth.max(node.ply);
    }
    if node.depth == 0 {
        return profile.quiesce::<K>(worker, node, window);
    }
    // We pass the node by reference. Copying it would stall until the stores to its small fields
    // had finished.
    let node = &mut node;
    profile.game().call(
        #[inline(always)]
        move || expand::<K, P>(profile, worker, node, window),
    )
}

/// Searches a node that has depth left.
#[inline(always)]
fn expand<K: Kind, P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    node: &mut NodeOf<P>,
    window: Window,
) -> Result<Score, Aborted> {
    let hints = match profile.prologue::<K>(worker, node, window)? {
        Prologue::Return(score) => return Ok(score),
        Prologue::Search(hints) => hints,
    };
    let mut results = MoveResults::new(window);
    let moves = &mut P::moves(profile.game(), node, &hints);
    search_moves::<K, P>(profile, worker, node, &hints, moves, &mut results)?;
    worker.poll_abort()?;
    if results.tried.is_empty()
        && let Some(score) = worker.score_if_no_move(node)
    {
        return Ok(score);
    }
    Ok(profile.epilogue(worker, node, window, &hints, &results))
}

/// The move loop.
#[inline(always)]
pub(super) fn search_moves<K: Kind, P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    node: &NodeOf<P>,
    hints: &Hints,
    moves: &mut impl MoveSource,
    results: &mut MoveResults,
) -> Result<(), Aborted> {
    let mut splits =
        !K::IS_PV && P::needs_every_move(node) && split::should_split_at_once(worker, node.depth);
    while !splits {
        let Some(candidate) = next_move(profile, worker, node, moves) else { return Ok(()) };
        prefetch::<P>(worker, node, moves.upcoming());
        let (number, window) = (results.tried.len() + 1, results.window);
        let current = hints.current(candidate, number);
        if P::is_too_late(node, current) && !results.best_score.is_loss() {
            return Ok(());
        }
        let score = match K::IS_PV {
            true => search_pv_move(profile, worker, node, current, &|| window)?,
            false => search_scout_move(profile, worker, node, current, window.beta)?,
        };
        if results.record(candidate, score) && K::IS_PV {
            worker.update_pv(node.ply, candidate.mv);
        }
        if results.is_cutoff() {
            return Ok(());
        }
        splits = split::should_split(worker, K::IS_PV, (node.ply, node.depth), number);
    }
    split_rest(profile, worker, K::IS_PV, node, hints, moves, results)
}

#[inline(always)]
fn next_move<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    node: &NodeOf<P>,
    moves: &mut impl MoveSource,
) -> Option<Candidate> {
    moves.next(
        #[inline(always)]
        || profile.history_scores(worker, node),
    )
}

/// Searches a move of a scout node, to find out whether it reaches `beta`.
#[inline(always)]
fn search_scout_move<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    node: &NodeOf<P>,
    current: CurrentMove,
    beta: Score,
) -> Result<Score, Aborted> {
    match play::<P>(worker, node, current.candidate.mv) {
        Played::Ended(result) => Ok(worker.leaf(worker.score_of(result, node.ply))),
        Played::GoesOn(next, effect) => {
            let child = profile.child::<Scout>(worker, node, current, &next, effect);
            scout(profile, worker, &child, beta)
        }
    }
}

/// Searches a move of a PV node. The first move gets the full window. A later one gets it only
/// after a scout has shown that it beats alpha. `window` returns the node's current window, which
/// other workers may narrow at a split point.
#[inline(always)]
fn search_pv_move<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    node: &NodeOf<P>,
    current: CurrentMove,
    window: &dyn Fn() -> Window,
) -> Result<Score, Aborted> {
    profile.game().call(
        #[inline(always)]
        || {
            if node.ply == 0 {
                worker.mention_root_move(node.depth, current);
            }
            worker.local.pv[usize::from(node.ply) + 1].clear();
            let (next, effect) = match play::<P>(worker, node, current.candidate.mv) {
                Played::Ended(result) => return Ok(worker.leaf(worker.score_of(result, node.ply))),
                Played::GoesOn(next, effect) => (next, effect),
            };
            let child = profile.child::<Pv>(worker, node, current, &next, effect);
            // At depth 1 the root's moves are not ordered yet, so scouts would save nothing.
            // Quiescence doesn't use scouts either.
            let mut needs_scout = current.number > 1 && node.depth > u8::from(node.ply == 0);
            let mut now = worker.read_shared(window);
            while needs_scout {
                let score = scout(profile, worker, &child, now.alpha + 1)?;
                if score <= now.alpha {
                    return Ok(score);
                }
                // If a sibling has raised alpha past the score meanwhile, we must scout again.
                now = worker.read_shared(window);
                needs_scout = score <= now.alpha;
                if !needs_scout {
                    split::expect_improvement(worker, child.node.ply);
                }
            }
            Ok(-search::<Pv, P>(profile, worker, child.node, now.flipped())?)
        },
    )
}

/// Plays a move. One that repeats a position ends the game in a draw.
#[inline(always)]
fn play<P: Profile>(worker: &Worker<P::History>, node: &NodeOf<P>, mv: Move) -> Played<P::Game> {
    let played = P::play(worker, node, mv);
    if let Played::GoesOn(next, _) = &played
        && worker.local.path.has(P::Game::key(next), node.ply)
        && worker.shared.config.detect_repetitions
    {
        return Played::Ended(GameResult::Draw);
    }
    played
}

/// Finds out whether the move to `child` reaches `beta`. If the move has a reduction, it is
/// searched at the reduced depth first. A large reduction is taken back by halves, since most
/// surprises end on the way.
#[inline(always)]
fn scout<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    child: &Child<P>,
    beta: Score,
) -> Result<Score, Aborted> {
    let mut reduction = child.reduction;
    loop {
        let reduced = NodeOf::<P> { depth: child.node.depth - reduction, ..child.node };
        let score = -search::<Scout, P>(profile, worker, reduced, Window::below(beta).flipped())?;
        if reduction == 0 || score < beta {
            return Ok(score);
        }
        split::expect_improvement(worker, child.node.ply);
        reduction = if reduction > 2 { reduction / 2 } else { 0 };
    }
}

#[inline(always)]
fn prefetch<P: Profile>(worker: &Worker<P::History>, node: &NodeOf<P>, upcoming: Option<Move>) {
    if let Some(upcoming) = upcoming {
        P::prefetch(worker, node, upcoming);
    }
}

/// Orders the node's remaining moves, and searches them in parallel. While all its moves lose, it also
/// needs some that are too late. Those come in batches that double the moves tried, since a defence is
/// usually among the first few.
#[inline(always)]
fn split_rest<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    is_pv: bool,
    node: &NodeOf<P>,
    hints: &Hints,
    moves: &mut impl MoveSource,
    results: &mut MoveResults,
) -> Result<(), Aborted> {
    profile.game().call(
        #[inline(always)]
        move || {
            let mut rest = Candidates::new();
            loop {
                let left_out =
                    fill_batch(profile, worker, (node, hints), moves, results, &mut rest);
                if rest.is_empty() && left_out.is_some() {
                    return Ok(());
                }
                let mut runner = Runner { profile, worker, search_task };
                runner.split(is_pv, node, hints, &rest, results)?;
                let is_lost = results.best_score.is_loss() && !results.is_cutoff();
                let Some(candidate) = left_out.filter(|_| is_lost) else { return Ok(()) };
                rest.clear();
                rest.push(candidate);
            }
        },
    )
}

/// Adds the next moves to `batch`, and returns the first one that is too late for it.
#[inline(always)]
fn fill_batch<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    (node, hints): (&NodeOf<P>, &Hints),
    moves: &mut impl MoveSource,
    results: &MoveResults,
    batch: &mut Candidates,
) -> Option<Candidate> {
    let tried = results.tried.len();
    let at_least = if results.best_score.is_loss() { tried.max(1) } else { 0 };
    while let Some(candidate) = next_move(profile, worker, node, moves) {
        let current = hints.current(candidate, tried + batch.len() + 1);
        if batch.len() >= at_least && P::is_too_late(node, current) {
            return Some(candidate);
        }
        batch.push(candidate);
    }
    None
}

/// Searches one of a split point's moves, on whichever worker took it.
pub(super) fn search_task<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    split: &SplitNodeOf<P>,
    task: usize,
) -> Result<Score, Aborted> {
    let (node, (current, upcoming)) = (split.node(), split.task(task));
    prefetch::<P>(worker, &node, upcoming);
    let window = || split.current_window();
    search_move(profile, worker, (&node, split.is_pv), current, split.window.beta, &window)
}

/// Searches a move of either kind of node, outside the move loop. `window` is called only for a PV
/// node.
#[inline(always)]
pub(super) fn search_move<P: Profile>(
    profile: &mut P,
    worker: &mut Worker<P::History>,
    (node, is_pv): (&NodeOf<P>, bool),
    current: CurrentMove,
    beta: Score,
    window: &dyn Fn() -> Window,
) -> Result<Score, Aborted> {
    if is_pv {
        return search_pv_move(profile, worker, node, current, window);
    }
    profile.game().call(
        #[inline(always)]
        || search_scout_move(profile, worker, node, current, beta),
    )
}
