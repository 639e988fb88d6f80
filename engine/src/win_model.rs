//! The chances of a win, a draw and a loss that a score stands for.

use leiserchess_board::Edition;
use leiserchess_search::Score;

use crate::options::Options;

/// Turns scores into chances. It is fitted to games that the engine played against itself.
///
/// ```
/// use leiserchess_engine::board::Edition;
/// use leiserchess_engine::{Options, Score, WinModel};
///
/// let model = WinModel::of(&Options::default(), Edition::Y2013);
/// assert!(model.wdl(Score::new(100)).expected_score() > 0.5);
/// assert_eq!(model.wdl(Score::new(32_000)).per_mille(), [1000, 0, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinModel {
    /// The score that wins half of its games.
    pub midpoint: i32,
    /// The centipawns that multiply the odds of a win by e.
    pub scale: i32,
}

/// The chances of a win, a draw and a loss for one side. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wdl {
    /// That it wins.
    pub win: f64,
    /// That the game is drawn.
    pub draw: f64,
    /// That it loses.
    pub loss: f64,
}

impl WinModel {
    /// The model for the evaluation that `options` choose. A file of weights gets that of the
    /// built-in ones.
    pub fn of(options: &Options, edition: Edition) -> Self {
        // `leiserchess tune --chances` prints these, and `docs/scores.md` has its arguments.
        let [learned, classic] = match edition.year() {
            2012 => [(43, 125), (33, 178)],
            2014 => [(98, 149), (12, 87)],
            2015 => [(44, 110), (25, 129)],
            2016 => [(69, 134), (6, 176)],
            2017 => [(51, 140), (1, 271)],
            2018 => [(80, 166), (11, 191)],
            2021 => [(139, 145), (4, 42)],
            2023 => [(47, 178), (10, 208)],
            2024 => [(44, 147), (17, 132)],
            // These are of 2013. They also serve an edition that has no fit of its own.
            _ => [(56, 109), (4, 126)],
        };
        let (midpoint, scale) = if options.evaluates_classically() { classic } else { learned };
        Self { midpoint, scale }
    }

    /// The chances of the side whose score this is. A forced win or loss is certain.
    pub fn wdl(self, score: Score) -> Wdl {
        let chance_of_win = |score: Score| match score.is_decisive() {
            true => f64::from(!score.is_loss()),
            false => {
                let shortfall = f64::from(self.midpoint - score.centipawns());
                1.0 / (1.0 + (shortfall / f64::from(self.scale)).exp())
            }
        };
        let (win, loss) = (chance_of_win(score), chance_of_win(-score));
        Wdl { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}

impl Wdl {
    /// The chance of winning, with a draw counting as half.
    pub fn expected_score(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// Wins, draws and losses in a thousand games, as UCI gives them. They add up to 1,000.
    pub fn per_mille(self) -> [u32; 3] {
        let [wins, losses] = [self.win, self.loss].map(|chance| (chance * 1000.0).round() as u32);
        let losses = losses.min(1000_u32.saturating_sub(wins));
        [wins, 1000_u32.saturating_sub(wins + losses), losses]
    }
}

#[test]
fn chances_add_up_rise_with_the_score_and_are_the_same_from_either_side() {
    for profile in crate::Profile::ALL {
        for &edition in Edition::ALL {
            let model = WinModel::of(&Options { profile: *profile, ..Options::default() }, edition);
            let scores = (-32_000..=32_000).step_by(25).map(Score::new);
            assert!(scores.clone().map(|score| model.wdl(score).win).is_sorted());
            for score in scores {
                let [wins, draws, losses] = model.wdl(score).per_mille();
                assert_eq!(wins + draws + losses, 1000);
                assert_eq!(model.wdl(-score).per_mille(), [losses, draws, wins]);
            }
        }
    }
}
