//! Scoring a position without a search.

use leiserchess_board::kernel::{Cpu, State};
use leiserchess_search::Score;

use crate::endgame::{Table, Verdict};
use crate::eval::Evaluator;
use crate::learned::Accumulator;

/// One worker's static evaluation.
#[derive(Clone)]
pub(crate) struct StaticEval<'a> {
    /// `None` if the classic evaluation stands in for the learned one.
    pub(crate) learned: Option<Accumulator>,
    pub(crate) classic: &'a Evaluator,
    /// The classic evaluation's bonus for having the move.
    pub(crate) tempo: i32,
    pub(crate) endgames: Option<&'a Table>,
}

impl StaticEval<'_> {
    /// The evaluation, with the worth of having the move.
    #[inline(always)]
    pub(super) fn stand_pat(&mut self, cpu: impl Cpu, state: &State) -> Score {
        match &mut self.learned {
            Some(learned) => learned.evaluate(cpu, state) + self.classic.noise_in_centipawns(state),
            None => self.classic.evaluate_out_of_line(state) + self.tempo,
        }
    }

    /// The true score at `ply`, if an endgame table has it.
    #[inline(always)]
    pub(super) fn solved(&self, state: &State, ply: u8) -> Option<Score> {
        let verdict = self.endgames?.probe_state(state)?;
        let Some(plies) = verdict.plies() else { return Some(Score::new(0)) };
        let win = Score::win(ply) - (plies as i32 - 1);
        Some(if matches!(verdict, Verdict::Win(_)) { win } else { -win })
    }
}
