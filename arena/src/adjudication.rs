//! Ending a game before the rules do.

use std::fmt;

use leiserchess_engine::board::{Color, MAX_GAME_PLIES};

use crate::game::{GameEnd, Termination};
use crate::search_info::SearchInfo;
use crate::values::{fields, integer};
use leiserchess_support::error::{Error, Result};

/// The most moves that a side can make in a game.
pub(crate) const MAX_MOVES: usize = MAX_GAME_PLIES / 2;
/// The move limit of the course's referee.
pub(crate) const DEFAULT_MAX_MOVES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Adjudication {
    /// A game is drawn after this many moves by each side, the opening's included.
    pub(crate) max_moves: usize,
    /// A side loses if both engines put it at least this far behind.
    pub(crate) resign: Option<ScoreStreak>,
    /// A game is drawn if both engines put it at most this far from even.
    pub(crate) draw: Option<ScoreStreak>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoreStreak {
    /// In centipawns.
    pub(crate) score: i32,
    /// For how many moves in a row of each side the score must hold.
    pub(crate) moves: usize,
    /// The first move number at which the rule applies.
    pub(crate) from_move: usize,
}

impl Adjudication {
    /// Adjudicates a game of `plies` from the start. `searches` belong to its last moves.
    pub(crate) fn adjudicate(&self, plies: usize, searches: &[SearchInfo]) -> Option<GameEnd> {
        let holds = |streak: Option<ScoreStreak>, test: &dyn Fn(i32, i32) -> bool| {
            streak.is_some_and(|streak| streak.holds(plies, searches, test))
        };
        let resigns =
            |side| GameEnd::loss(side, Termination::Adjudication, "loses by adjudication");
        if holds(self.resign, &|for_white, bound| for_white >= bound) {
            Some(resigns(Color::Black))
        } else if holds(self.resign, &|for_white, bound| for_white <= -bound) {
            Some(resigns(Color::White))
        } else if holds(self.draw, &|for_white, bound| for_white.abs() <= bound) {
            Some(GameEnd::adjudicated_draw("both engines find the game even"))
        } else {
            (plies >= 2 * self.max_moves).then(|| GameEnd::adjudicated_draw("the move limit"))
        }
    }

    /// The rules on scores that are in force, each with the name of its setting.
    pub(crate) fn streaks(&self) -> impl Iterator<Item = (&'static str, ScoreStreak)> {
        let rules = [("resign", self.resign), ("draw", self.draw)];
        rules.into_iter().filter_map(|(name, streak)| Some((name, streak?)))
    }

    /// The settings as `KEY=VALUE` words.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let word =
            |(key, s): (_, ScoreStreak)| format!("{key}={},{},{}", s.score, s.moves, s.from_move);
        [format!("max-moves={}", self.max_moves)].into_iter().chain(self.streaks().map(word))
    }

    /// A warning for each rule that the move limit forestalls.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let limit = self.max_moves;
        self.streaks().filter(move |(_, streak)| streak.moves.max(streak.from_move) > limit).map(
            move |(name, streak)| format!("--{name} {streak} has no effect within {limit} moves"),
        )
    }
}

/// Writes the words of `--resign` or `--draw`, with nothing left out.
impl fmt::Display for ScoreStreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "score={} movecount={} movenumber={}", self.score, self.moves, self.from_move)
    }
}

impl ScoreStreak {
    /// The least score of `--resign`, and the defaults of its other words.
    pub(crate) const RESIGN: Self = Self { score: 1, moves: 3, from_move: 0 };
    /// The same for `--draw`. Most games begin even, so a draw needs a longer and later streak.
    pub(crate) const DRAW: Self = Self { score: 0, moves: 8, from_move: 40 };

    /// Reads the words of a `rule`, which is [`Self::RESIGN`] or [`Self::DRAW`].
    pub(crate) fn parse(list: &str, rule: Self) -> Result<Self> {
        let [score, moves, from_move] = fields(list, ["score", "movecount", "movenumber"])?;
        let score = score.ok_or_else(|| Error::input("give a score in centipawns, as score=N"))?;
        let count = |name, text: Option<&str>, least, default| {
            text.map_or(Ok(default), |text| integer(name, text, least..=MAX_MOVES))
        };
        Ok(Self {
            score: integer("score", score, rule.score..=32_000)?,
            moves: count("movecount", moves, 1, rule.moves)?,
            from_move: count("movenumber", from_move, 0, rule.from_move)?,
        })
    }

    /// Whether each of the latest scores passes `test`, which takes the score from White's side and
    /// the bound.
    fn holds(self, plies: usize, searches: &[SearchInfo], test: &dyn Fn(i32, i32) -> bool) -> bool {
        let passes = |(info, ply): (&SearchInfo, usize)| {
            let sign = if ply.is_multiple_of(2) { 1 } else { -1 };
            info.score.is_some_and(|score| test(sign * score, self.score))
        };
        let latest = searches.iter().rev().zip((0..plies).rev()).take(2 * self.moves);
        plies >= 2 * self.from_move
            && latest.filter(|&search| passes(search)).count() == 2 * self.moves
    }
}

#[test]
fn both_engines_must_agree_for_long_enough() {
    let rules = Adjudication {
        max_moves: 50,
        resign: Some(ScoreStreak { score: 500, moves: 2, from_move: 0 }),
        draw: Some(ScoreStreak { score: 10, moves: 1, from_move: 20 }),
    };
    let adjudicate = |plies, scores: &[i32]| {
        let info = |&score| SearchInfo { score: Some(score), ..SearchInfo::default() };
        let searches: Vec<SearchInfo> = scores.iter().map(info).collect();
        rules.adjudicate(plies, &searches).map_or("*".to_owned(), |end| end.result.to_string())
    };
    assert_eq!(adjudicate(10, &[0, 500, -600, 700, -800]), "1-0");
    assert_eq!(adjudicate(11, &[0, 500, -600, 700, -800]), "0-1");
    assert_eq!(adjudicate(10, &[-600, 700, -800]), "*");
    assert_eq!(adjudicate(10, &[500, -499, 700, -800]), "*");
    assert_eq!(adjudicate(10, &[900, 900, 900, 900]), "*");
    assert_eq!([adjudicate(39, &[10, -10]), adjudicate(40, &[10, -10])], ["*", "1/2-1/2"]);
    assert_eq!([adjudicate(99, &[11, 0]), adjudicate(100, &[11, 0])], ["*", "1/2-1/2"]);
    assert_eq!(rules.adjudicate(40, &[SearchInfo::default(); 4]), None);
}
