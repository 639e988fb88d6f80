//! How a game ended.

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_engine::board::{Color, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// Never `Unfinished`.
    pub(crate) result: GameResult,
    pub(crate) termination: Termination,
    pub(crate) reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    /// By the rules of the game.
    Normal,
    Adjudication,
    IllegalMove,
    /// An engine took a legal move for an illegal one.
    Dispute,
    TimeForfeit,
    Hang,
    Crash,
}

impl Termination {
    pub(crate) const ALL: [Self; 7] = [
        Self::Normal,
        Self::Adjudication,
        Self::IllegalMove,
        Self::Dispute,
        Self::TimeForfeit,
        Self::Hang,
        Self::Crash,
    ];

    /// The value of the `Termination` tag.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Adjudication => "adjudication",
            Self::IllegalMove => "illegal move",
            Self::Dispute => "disputed position",
            Self::TimeForfeit => "time forfeit",
            Self::Hang => "hang",
            Self::Crash => "crash",
        }
    }

    pub(crate) fn is_forfeit(self) -> bool {
        !matches!(self, Self::Normal | Self::Adjudication)
    }
}

impl Ending {
    /// `what` is said of the loser.
    pub(crate) fn loss(loser: Color, termination: Termination, what: &str) -> Self {
        Self { result: GameResult::Won(!loser), termination, reason: format!("{loser} {what}") }
    }

    pub(super) fn adjudicated_draw(why: &str) -> Self {
        let reason = format!("drawn by adjudication: {why}");
        Self { result: GameResult::Drawn, termination: Termination::Adjudication, reason }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = outcome.to_string();
        Self { result: Some(outcome).into(), termination: Termination::Normal, reason }
    }
}
