//! Quiescence: stand pat, or try a few zaps.

use leiserchess_board::Move;
use leiserchess_board::kernel::{Cpu, Ruleset};

use super::Strong;
use super::moves;
use super::zaps::Zaps;
use crate::Score;
use crate::options::Techniques;
use crate::schedule::Aborted;
use crate::search::Searcher;
use crate::search::node::{Kind, Node, Window};
use crate::search::style::Style;

/// A beam that rests on a victim makes sixty moves zap it, and they differ little.
const ZAPS_TRIED: i32 = 2;
/// The most that a zap is expected to add to stand pat, for each Pawn that it gains.
const MOST_A_PAWN: i32 = 300;

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    #[inline(always)]
    pub(super) fn quiesce<K: Kind>(
        &mut self,
        mut node: Node,
        window: Window,
    ) -> Result<Score, Aborted> {
        if let Some(score) = self.solved_score(&node) {
            return Ok(score);
        }
        node.stand_pat = Strong::stand_pat(self, node.state);
        if node.stand_pat >= window.beta {
            return Ok(node.stand_pat);
        }
        self.cpu.call(
            #[inline(always)]
            move || {
                self.poll()?;
                match moves::win::<R>(self.cpu, node.state) {
                    Some(win) => Ok(self.win::<K>(&node, win)),
                    None => self.try_zaps::<K>(&node, window),
                }
            },
        )
    }

    /// The score of a node at which `made` zaps the King.
    #[inline(always)]
    pub(super) fn win<K: Kind>(&mut self, node: &Node, made: Move) -> Score {
        if K::IS_PV {
            self.own.variations[usize::from(node.ply)].moves.push(made);
        }
        Score::of_king_zap(true, node.ply)
    }

    /// The better of stand pat and the zaps.
    #[inline(always)]
    fn try_zaps<K: Kind>(&mut self, node: &Node, window: Window) -> Result<Score, Aborted> {
        let is_bounded = self.uses(Techniques::BOUNDED_QUIESCENCE);
        let mut best = node.stand_pat;
        let mut zaps = Zaps::new();
        self.gather_zaps(node, &mut zaps);
        for _ in 0..if is_bounded { ZAPS_TRIED } else { i32::MAX } {
            let Some((made, next, gain)) = zaps.next::<R>(node.state) else { break };
            let hope = node.stand_pat + MOST_A_PAWN * i32::from(gain);
            if is_bounded && hope <= window.alpha {
                best = best.max(hope);
                continue;
            }
            let child = node.child(&next, Some(R::piece_to(node.state, made)), 0);
            let rest = Window { alpha: window.alpha.max(best), beta: window.beta };
            let score = -self.search::<K>(child, rest.flipped())?;
            if score > best {
                best = score;
                if K::IS_PV {
                    self.extend_variation(node.ply, made);
                }
                if best >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
