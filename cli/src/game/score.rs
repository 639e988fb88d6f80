//! A search's score, from White's point of view.

use std::fmt;

use leiserchess_engine::Score;
use leiserchess_engine::board::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhiteScore {
    /// Positive if White is ahead.
    Centipawns(i32),
    /// The winner zaps a King within this many moves of its own.
    Won(Color, u32),
}

impl WhiteScore {
    /// Converts the score of a search with `mover` to move.
    pub(crate) fn of(score: Score, mover: Color) -> Self {
        let for_white = if mover == Color::White { score } else { -score }.centipawns();
        let winner = if for_white > 0 { Color::White } else { Color::Black };
        let won = |plies: u32| Self::Won(winner, plies.div_ceil(2));
        score.plies_to_zap().map_or(Self::Centipawns(for_white), won)
    }
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Self::Won(winner, 0) => write!(f, "{winner} has won"),
            Self::Won(winner, moves) => write!(f, "{winner} wins in {moves}"),
        }
    }
}
