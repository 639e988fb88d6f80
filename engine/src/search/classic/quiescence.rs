//! Quiescence: stand pat, or zap.

use arrayvec::ArrayVec;
use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, MAX_MOVES, Played, Ruleset};

use super::Classic;
use crate::Score;
use crate::schedule::Aborted;
use crate::search::Searcher;
use crate::search::node::{Kind, Node, Window};

type Zaps = ArrayVec<Move, MAX_MOVES>;

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Classic> {
    /// The better of stand pat and the moves that win or gain Pawns. A zap's extension keeps the
    /// depth as it is. Of the tables, only the killers are worth their cost here.
    #[inline(always)]
    pub(super) fn search_zaps<K: Kind>(
        &mut self,
        node: Node,
        window: Window,
    ) -> Result<Score, Aborted> {
        self.cpu.call(
            #[inline(always)]
            move || self.try_zaps::<K>(&node, window),
        )
    }

    #[inline(always)]
    fn try_zaps<K: Kind>(&mut self, node: &Node, window: Window) -> Result<Score, Aborted> {
        self.poll()?;
        let mut candidates = Zaps::new();
        // Most of these nodes can zap the King, and nothing scores higher.
        if let Some(win) = self.win_or_zap_candidates(node, &mut candidates) {
            let score = self.leaf(Score::of_king_zap(true, node.ply));
            if K::IS_PV {
                self.own.variations[usize::from(node.ply)].moves.push(win);
            }
            if score >= window.beta {
                self.record_killer(node.ply, win);
            }
            return Ok(score);
        }
        let mut best = node.stand_pat;
        for &candidate in &candidates {
            let rest = Window { alpha: window.alpha.max(best), beta: window.beta };
            let Some(score) = self.try_zap::<K>(node, candidate, rest)? else { continue };
            if score > best {
                best = score;
                if K::IS_PV {
                    self.extend_variation(node.ply, candidate);
                }
                if best >= window.beta {
                    self.record_killer(node.ply, candidate);
                    break;
                }
            }
        }
        Ok(best)
    }

    /// A threat to the King usually outlasts the opponent's move, so the killer gets the first try.
    #[inline(always)]
    fn win_or_zap_candidates(&mut self, node: &Node, candidates: &mut Zaps) -> Option<Move> {
        if let [Some(killer), _] = self.killers_at(node.ply)
            && R::wins(node.state, killer)
        {
            return Some(killer);
        }
        R::win_or_zap_candidates(self.cpu, node.state, |candidate| candidates.push(candidate))
    }

    /// `None` if the move gains no Pawn.
    #[inline(always)]
    fn try_zap<K: Kind>(
        &mut self,
        node: &Node,
        candidate: Move,
        window: Window,
    ) -> Result<Option<Score>, Aborted> {
        let shot = R::aim(node.state, candidate);
        if !R::may_gain(&shot) {
            return Ok(None);
        }
        Ok(match R::fire(node.state, shot, |_| {}) {
            Played::GoesOn { next, gain: 1.., .. } => {
                let child = self.child(node, &next, node.depth);
                Some(-self.search::<K>(child, window.flipped())?)
            }
            _ => None,
        })
    }
}
