//! What a node tries before its moves, and how many of them it then allows itself.

use leiserchess_board::kernel::{Cpu, Ruleset};
use leiserchess_tables::{Bound, Entry};

use super::Strong;
use super::moves;
use crate::options::Techniques;
use crate::schedule::Aborted;
use crate::search::Searcher;
use crate::search::node::{Kind, Node, Scout, Window};
use crate::search::style::{Opening, Style};
use crate::{MAX_DEPTH, Score};

/// Reverse futility: a node that stands so far above beta for each ply left returns at once.
const LEAD_A_PLY: i32 = 55;
const LEAD_MAX_DEPTH: i32 = 7;

/// A pass is searched with so many plies fewer, and fewer still for depth and for a lead.
const PASS_REDUCTION: i32 = 3;
const PASS_DEPTH_A_PLY: i32 = 3;
const PASS_LEAD_A_PLY: i32 = 150;
/// With fewer pieces, the King among them, every move may do harm, and a pass proves nothing.
const PIECES_TO_PASS: i32 = 3;

/// Late-move pruning: a scout tries `QUOTA + QUOTA_GROWTH × depth² ÷ 10` moves.
const QUOTA: i32 = 9;
const QUOTA_GROWTH: i32 = 19;
/// The share of those that is left if the mover's evaluation is falling, in hundredths.
const QUOTA_WHEN_FALLING: i32 = 75;

impl<R: Ruleset, C: Cpu> Searcher<'_, R, C, Strong> {
    #[inline(always)]
    pub(super) fn open<K: Kind>(
        &mut self,
        node: &mut Node,
        window: Window,
    ) -> Result<Opening, Aborted> {
        self.poll()?;
        if let Some(win) = moves::win::<R>(self.cpu, node.state) {
            return Ok(Opening::Settled(self.win::<K>(node, win)));
        }
        if let Some(score) = self.solved_score(node) {
            return Ok(Opening::Settled(score));
        }
        // With no zap now, no win is quicker than one in two plies.
        let quickest_win = Score::of_king_zap(true, node.ply + 1);
        if !K::IS_PV && quickest_win < window.beta {
            return Ok(Opening::Settled(quickest_win));
        }
        self.look_for_threat(node);
        let entry = self.probe(node);
        if !K::IS_PV
            && let Some(score) = self.stored_score(node, entry, window.beta)
        {
            return Ok(Opening::Settled(score));
        }
        self.own.path.enter(node.ply, node.state.key);
        node.stand_pat = Strong::stand_pat(self, node.state);
        if !K::IS_PV
            && let Some(score) = self.lead_that_holds(node, estimate(node, entry), window.beta)?
        {
            return Ok(Opening::Settled(score));
        }

        let mut hints = self.hints(node, entry);
        hints.counter = self.counter_move(node);
        hints.quota = self.quota::<K>(node);
        Ok(Opening::Unsettled(hints))
    }

    /// Notes the node's threat, and extends it for that.
    #[inline(always)]
    fn look_for_threat(&mut self, node: &mut Node) {
        let lineage = &mut node.lineage;
        lineage.threat = moves::win::<R>(self.cpu, &node.state.passed());
        // Kings can threaten each other for ever, so only every other ply may be extended.
        let has_room = 2 * lineage.extensions < node.ply
            && u32::from(node.ply) + u32::from(node.depth) < MAX_DEPTH;
        if lineage.threat.is_some() && has_room && self.uses(Techniques::THREAT_EXTENSIONS) {
            lineage.extensions += 1;
            node.depth += 1;
        }
    }

    /// A score of at least beta, if the node is so far ahead that it needs no move to show that.
    #[inline(always)]
    fn lead_that_holds(
        &mut self,
        node: &Node,
        estimate: Score,
        beta: Score,
    ) -> Result<Option<Score>, Aborted> {
        let (state, depth, lead) = (node.state, i32::from(node.depth), estimate.0 - beta.0);
        let is_decided = beta.is_decisive() || estimate.is_decisive();
        if lead < 0 || is_decided || node.lineage.threat.is_some() {
            return Ok(None);
        }
        let margin = LEAD_A_PLY * (2 * depth - i32::from(node.is_improving())) / 2;
        if depth <= LEAD_MAX_DEPTH && lead >= margin && self.uses(Techniques::REVERSE_FUTILITY) {
            return Ok(Some(beta + lead / 2));
        }
        // A pass fires no shot, so it would hide that the mover's beam is on its own piece.
        let may_pass = depth >= 2
            && node.lineage.arrivals[0].is_some()
            && state.planes.own.len() as i32 >= PIECES_TO_PASS
            && !state.own_beam.victim.meets(state.planes.own);
        if !may_pass || !self.uses(Techniques::NULL_MOVE) {
            return Ok(None);
        }
        let reduction = PASS_REDUCTION + depth / PASS_DEPTH_A_PLY + (lead / PASS_LEAD_A_PLY).min(3);
        let passed = state.passed();
        let child = node.child(&passed, None, (depth - reduction).max(0) as u8);
        let score = -self.search::<Scout>(child, Window::below(beta).flipped())?;
        // A win that starts with a pass is no proof of one.
        Ok((score >= beta).then_some(if score.is_decisive() { beta } else { score }))
    }

    #[inline(always)]
    fn quota<K: Kind>(&self, node: &Node) -> Option<u16> {
        let depth = i32::from(node.depth);
        let share = if node.is_improving() { 100 } else { QUOTA_WHEN_FALLING };
        let quota = (QUOTA + QUOTA_GROWTH * depth * depth / 10) * share / 100;
        (!K::IS_PV && self.uses(Techniques::LATE_MOVE_PRUNING)).then_some(quota as u16)
    }
}

/// Stand pat, unless the table knows that the score is higher or lower.
#[inline(always)]
fn estimate(node: &Node, entry: Option<Entry>) -> Score {
    let Some(entry) = entry else { return node.stand_pat };
    let stored = Score::from_table(entry.score, node.ply);
    match entry.bound {
        Bound::Lower => stored.max(node.stand_pat),
        Bound::Upper => stored.min(node.stand_pat),
        Bound::Exact => stored,
    }
}
