//! Scores as people read them: always from White's point of view, and in one wording.

use std::fmt;

use leiserchess_engine::board::Color;
use leiserchess_engine::endgame::Verdict;
use leiserchess_engine::{Score, WinModel};

/// A score for White. It is displayed as `+0.35`, in Pawns, or as `White wins in 11`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhiteScore {
    /// Positive if White is ahead.
    Centipawns(i32),
    /// The winner zaps a King within this many moves of its own.
    Won(Color, u32),
}

impl WhiteScore {
    /// Converts the score of a search with `mover` to move.
    pub fn of(score: Score, mover: Color) -> Self {
        let for_white = if mover == Color::White { score } else { -score }.centipawns();
        let winner = if for_white > 0 { Color::White } else { Color::Black };
        score.plies_to_zap().map_or(Self::Centipawns(for_white), |plies| Self::won(winner, plies))
    }

    fn won(winner: Color, plies: u32) -> Self {
        Self::Won(winner, plies.div_ceil(2))
    }

    /// White's chance of winning, from 0 to 1, with a draw counting as half.
    pub(crate) fn chance(self, model: WinModel) -> f64 {
        match self {
            Self::Centipawns(score) => model.wdl(Score::new(score)).expected_score(),
            Self::Won(winner, _) => f64::from(winner == Color::White),
        }
    }

    /// White's chance of winning, as `55%`. Only a forced win gets 0% or 100%.
    pub fn percent(self, model: WinModel) -> String {
        let percent = 100.0 * self.chance(model);
        match self {
            Self::Centipawns(_) => format!("{:.0}%", percent.clamp(1.0, 99.0)),
            Self::Won(..) => format!("{percent:.0}%"),
        }
    }

    /// The score with White's chance, as `+0.35 (White 55%)`. A forced win needs none.
    pub fn with_chance(self, model: WinModel) -> String {
        match self {
            Self::Centipawns(_) => format!("{self} (White {})", self.percent(model)),
            Self::Won(..) => self.to_string(),
        }
    }
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Self::Won(winner, 0) => format!("{winner} has won"),
            Self::Won(winner, moves) => format!("{winner} wins in {moves}"),
        })
    }
}

/// An endgame table's verdict for `mover`, in the words of a score.
pub fn verdict_in_words(verdict: Verdict, mover: Color) -> String {
    match verdict {
        Verdict::Win(plies) => WhiteScore::won(mover, plies).to_string(),
        Verdict::Loss(plies) => WhiteScore::won(!mover, plies).to_string(),
        Verdict::Draw => "draw".to_owned(),
    }
}

#[test]
fn only_a_forced_win_is_certain() {
    let model = WinModel { midpoint: 0, scale: 100 };
    let for_black = |score| WhiteScore::of(Score::new(score), Color::Black).with_chance(model);
    assert_eq!(for_black(0), "+0.00 (White 50%)");
    assert_eq!(for_black(110), "-1.10 (White 25%)");
    assert_eq!(for_black(-2500), "+25.00 (White 99%)");
    assert_eq!(for_black(31_980), "Black wins in 11");
    assert_eq!(for_black(-31_981), "White wins in 10");
}
