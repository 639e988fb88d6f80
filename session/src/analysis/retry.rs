//! A second try at a move of a reviewed game. The engine judges it as it judged the played move.

use leiserchess_engine::board::{Game, Move};
use leiserchess_support::error::Error;
use serde::Serialize;

use super::move_analysis::{Judgement, MoveAnalysis};
use crate::engine_thread::SearchHandle;
use crate::ply::Ply;
use crate::view::{Activity, LegalMove, View};

pub(super) struct Retry {
    /// The game up to the move that is tried again.
    before: Game,
    /// That move's number.
    number: usize,
    attempt: Option<(Ply, Verdict)>,
}

enum Verdict {
    Due(SearchHandle<MoveAnalysis>),
    Given(MoveAnalysis),
}

/// How far a second try has come.
#[derive(Serialize)]
#[serde(tag = "stage", rename_all = "snake_case")]
pub enum RetryView {
    /// The user is to move.
    Choosing,
    /// The engine is judging the new move.
    Judging,
    /// It has been judged.
    Judged {
        /// How bad it is, if it is bad.
        judgement: Option<Judgement>,
        /// The mover's chance of winning, from 0 to 1, before the move and after it.
        chances: [f64; 2],
    },
}

impl Retry {
    pub(super) fn new(before: Game, number: usize) -> Self {
        Self { before, number, attempt: None }
    }

    /// Plays the move that the user typed. `judge` starts its analysis.
    pub(super) fn attempt(
        &mut self,
        text: &str,
        judge: impl FnOnce(Game, Move) -> SearchHandle<MoveAnalysis>,
    ) -> Result<(), String> {
        let ply = Ply::parse(&self.before, text)?;
        let search = judge(self.before.clone(), ply.mv);
        self.attempt = Some((ply, Verdict::Due(search)));
        Ok(())
    }

    /// If the search fails, the user chooses again.
    pub(super) fn poll(&mut self) -> Result<(), Error> {
        let Some((_, verdict)) = &mut self.attempt else { return Ok(()) };
        let Verdict::Due(search) = verdict else { return Ok(()) };
        let polled =
            search.poll().map(|it| it.into_iter().for_each(|it| *verdict = Verdict::Given(it)));
        polled.inspect_err(|_| self.attempt = None)
    }

    pub(super) fn stage(&self) -> RetryView {
        match &self.attempt {
            None => RetryView::Choosing,
            Some((_, Verdict::Due(_))) => RetryView::Judging,
            Some((ply, Verdict::Given(analysis))) => RetryView::Judged {
                judgement: analysis.judgement,
                chances: analysis.chances(ply.mover),
            },
        }
    }

    /// The position in which the user is to move, or the one after the new move.
    pub(super) fn position_view(&self, activity: Activity) -> View {
        let Some((ply, _)) = &self.attempt else {
            let legal_moves = LegalMove::all(&self.before);
            return View { legal_moves, ..View::of(&self.before, None, activity) };
        };
        let mut after = self.before.clone();
        after.play(ply.mv).expect("the move was checked when it was parsed");
        View::of(&after, Some((self.number, ply)), activity)
    }
}
