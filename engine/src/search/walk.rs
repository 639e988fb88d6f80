//! Fail-soft negamax with scouts.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Played, Ruleset};

use super::Searcher;
use super::node::{Candidate, Hints, Kind, Node, Pv, Scout, Tally, Window};
use super::ordering::MoveSource;
use super::style::{Opening, Outcome, Step, Style};
use crate::Score;
use crate::options::Switches;
use crate::schedule::{Aborted, Flow};

/// A move's place at its node.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) candidate: Candidate,
    /// From 1, in the order of search.
    pub(super) number: usize,
    pub(super) is_killer: bool,
}

impl<R: Ruleset, C: Cpu, S: Style> Searcher<'_, R, C, S> {
    /// The node's score for its mover.
    #[inline(always)]
    pub(super) fn search<K: Kind>(&mut self, node: Node, window: Window) -> Result<Score, Aborted> {
        self.own.ledger.nodes += 1;
        if K::IS_PV {
            self.own.variations[usize::from(node.ply)].clear();
        }
        if node.depth == 0 {
            return S::quiesce::<K, R, C>(self, node, window);
        }
        self.cpu.call(
            #[inline(always)]
            move || self.expand::<K>(node, window),
        )
    }

    /// A node with depth left.
    #[inline(always)]
    fn expand<K: Kind>(&mut self, mut node: Node, window: Window) -> Result<Score, Aborted> {
        let hints = match S::open::<K, R, C>(self, &mut node, window)? {
            Opening::Settled(score) => return Ok(score),
            Opening::Unsettled(hints) => hints,
        };
        let mut tally = Tally::new(window);
        self.search_moves::<K>(&node, &hints, &mut S::moves::<R>(&node, &hints), &mut tally)?;
        self.watch.poll()?;
        Ok(S::close(self, &node, window, &hints, &tally))
    }

    /// The move loop.
    #[inline(always)]
    pub(super) fn search_moves<K: Kind>(
        &mut self,
        node: &Node,
        hints: &Hints,
        moves: &mut impl MoveSource,
        tally: &mut Tally,
    ) -> Result<(), Aborted> {
        while let Some(candidate) = moves.next(
            #[inline(always)]
            || S::merits(self, node),
        ) {
            self.prefetch(node, moves.upcoming());
            let (made, window) = (candidate.made, tally.window);
            let turn =
                Turn { candidate, number: tally.tried.len() + 1, is_killer: hints.is_killer(made) };
            let score = self.search_move::<K>(node, turn, || window)?;
            if tally.record(candidate, score) && K::IS_PV {
                self.extend_variation(node.ply, made);
            }
            if tally.flow() == Flow::Cutoff || turn.number >= S::quota(hints, tally) {
                break;
            }
            if self.should_split::<K>(node, turn.number) {
                return self.split::<K>(node, hints, moves, tally);
            }
        }
        Ok(())
    }

    /// One move's score for the node's mover. `window` gives the node's current window, which at a
    /// split point may narrow meanwhile.
    #[inline(always)]
    pub(super) fn search_move<K: Kind>(
        &mut self,
        node: &Node,
        turn: Turn,
        window: impl Fn() -> Window,
    ) -> Result<Score, Aborted> {
        if K::IS_PV {
            self.own.variations[usize::from(node.ply) + 1].clear();
        }
        let (next, zapped, gain) = match R::play(node.state, turn.candidate.made) {
            Played::GoesOn { next, zapped, gain } => (next, zapped, gain),
            Played::KingZapped { mover_wins, .. } => {
                return Ok(self.leaf(Score::of_king_zap(mover_wins, node.ply)));
            }
        };
        if let Some(draw) = self.repetition(next.key, node.ply) {
            return Ok(self.leaf(draw));
        }
        let outcome = Outcome { next: &next, zapped, gain };
        let Step { child, reduction } = S::step::<K, R, C>(self, node, turn, outcome);
        if !K::IS_PV {
            self.scout(child, window().beta, reduction)
        } else if turn.number == 1 || (K::IS_ROOT && node.depth == 1) {
            Ok(-self.search::<Pv>(child, window().flipped())?)
        } else {
            self.scout_then_search(child, reduction, window)
        }
    }

    /// Whether the move to `child` reaches `beta`; first at reduced depth, if there is a reduction.
    #[inline(always)]
    fn scout(&mut self, child: Node, beta: Score, mut reduction: u8) -> Result<Score, Aborted> {
        loop {
            let reduced = Node { depth: child.depth - reduction, ..child };
            let score = -self.search::<Scout>(reduced, Window::below(beta).flipped())?;
            if reduction == 0 || score < beta {
                return Ok(score);
            }
            self.expect_improvement(&child);
            reduction = 0;
        }
    }

    /// A PV node's later move gets the full window only once a scout has beaten the current alpha.
    #[inline(always)]
    fn scout_then_search(
        &mut self,
        child: Node,
        reduction: u8,
        window: impl Fn() -> Window,
    ) -> Result<Score, Aborted> {
        loop {
            let alpha = window().alpha;
            let score = self.scout(child, alpha + 1, reduction)?;
            if score <= alpha {
                return Ok(score);
            }
            let now = window();
            if score > now.alpha {
                self.expect_improvement(&child);
                return Ok(-self.search::<Pv>(child, now.flipped())?);
            }
        }
    }

    /// Counts a position that was scored without being entered.
    #[inline(always)]
    pub(super) fn leaf(&mut self, score: Score) -> Score {
        self.own.ledger.nodes += 1;
        score
    }

    /// The score of a move at `ply` to the position with `key`, if that has occurred before.
    #[inline(always)]
    pub(super) fn repetition(&self, key: u64, ply: u8) -> Option<Score> {
        let repeats =
            self.own.path.has(key, ply) && self.pruning.switches.contains(Switches::DETECT_DRAWS);
        let for_root = Score(self.pruning.draw);
        repeats.then(|| if ply.is_multiple_of(2) { for_root } else { -for_root })
    }

    /// Makes the line at `ply` the move and the line found below it.
    pub(super) fn extend_variation(&mut self, ply: u8, best: Move) {
        if let [here, below, ..] = &mut self.own.variations[usize::from(ply)..] {
            here.lead(best, below);
        }
    }
}
