//! Counting one side's wins, draws and losses, for matches and rating lists alike.

use std::ops::AddAssign;

use leiserchess_engine::board::Color;
use leiserchess_engine::board::pgn::GameResult;
use serde_json::{Value, json};

use super::elo::Pairs;

/// The half points that `side` gets for a game, from 0 to 2. It is `None` for an unfinished game.
pub(crate) fn half_points(result: GameResult, side: Color) -> Option<usize> {
    match result {
        GameResult::Won(winner) => Some(2 * usize::from(winner == side)),
        GameResult::Drawn => Some(1),
        GameResult::Unfinished => None,
    }
}

/// One side's results. Each array is indexed by half points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// All the losses, draws and wins.
    pub(crate) games: [u32; 3],
    /// The pairs of these games that have one opening, played with both colours.
    pub(crate) pairs: Pairs,
    /// The games that are in no pair.
    pub(crate) singles: [u32; 3],
}

impl Tally {
    /// Counts a game. `twin` is the score of an earlier game that makes a pair with this one.
    pub(crate) fn add_game(&mut self, half_points: usize, twin: Option<usize>) {
        self.games[half_points] += 1;
        match twin {
            Some(twin) => {
                self.singles[twin] -= 1;
                self.pairs.0[twin + half_points] += 1;
            }
            None => self.singles[half_points] += 1,
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.games.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn points(&self) -> f64 {
        f64::from(self.games[2]) + f64::from(self.games[1]) / 2.0
    }

    /// The share of the points, if there are any games.
    pub(crate) fn share(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.points() / self.count() as f64)
    }

    /// The same games from the opponent's side.
    pub(crate) fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.0.reverse();
        self.singles.reverse();
        self
    }

    /// Adds the counts to the fields of a JSON `object`.
    pub(crate) fn add_to_json(&self, object: &mut Value) {
        let [losses, draws, wins] = self.games;
        object["games"] = self.count().into();
        object["wins"] = wins.into();
        object["losses"] = losses.into();
        object["draws"] = draws.into();
        object["score"] = self.share().into();
        object["pairs"] = json!(self.pairs.0);
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let sums = self.games.iter_mut().chain(&mut self.pairs.0).chain(&mut self.singles);
        let counts = other.games.into_iter().chain(other.pairs.0).chain(other.singles);
        sums.zip(counts).for_each(|(sum, count)| *sum += count);
    }
}
