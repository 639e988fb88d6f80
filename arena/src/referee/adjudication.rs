//! Ending a game before the rules do.

use leiserchess_engine::board::Color;

use super::{Ending, Termination};
use crate::player::Thought;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Adjudication {
    /// A game is drawn after this many moves by each side, the opening's included.
    pub(crate) max_moves: usize,
    /// A side loses if both engines put it at least this far behind.
    pub(crate) resign: Option<Streak>,
    /// A game is drawn if both engines put it at most this far from even.
    pub(crate) draw: Option<Streak>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Streak {
    /// In centipawns.
    pub(crate) score: i32,
    /// The moves in a row of each side.
    pub(crate) moves: usize,
    /// The moves of each side that the game must have.
    pub(crate) from_move: usize,
}

/// The course's referee has the same limit.
impl Default for Adjudication {
    fn default() -> Self {
        Self { max_moves: 400, resign: None, draw: None }
    }
}

impl Adjudication {
    /// Judges a game of `plies` from the start, whose last moves came of these `thoughts`.
    pub(super) fn judge(&self, plies: usize, thoughts: &[Thought]) -> Option<Ending> {
        let holds = |streak: Option<Streak>, test: &dyn Fn(i32, i32) -> bool| {
            streak.is_some_and(|streak| streak.holds(plies, thoughts, test))
        };
        let resigns = |side| Ending::loss(side, Termination::Adjudication, "loses by adjudication");
        if holds(self.resign, &|for_white, bound| for_white >= bound) {
            Some(resigns(Color::Black))
        } else if holds(self.resign, &|for_white, bound| for_white <= -bound) {
            Some(resigns(Color::White))
        } else if holds(self.draw, &|for_white, bound| for_white.abs() <= bound) {
            Some(Ending::adjudicated_draw("both engines find the game even"))
        } else {
            (plies >= 2 * self.max_moves).then(|| Ending::adjudicated_draw("the move limit"))
        }
    }

    /// As `KEY=VALUE` words.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let word = |key, streak: Option<Streak>| {
            streak.map(|s| format!("{key}={},{},{}", s.score, s.moves, s.from_move))
        };
        let limit = format!("max-moves={}", self.max_moves);
        [Some(limit), word("resign", self.resign), word("draw", self.draw)].into_iter().flatten()
    }
}

impl Streak {
    /// `test` takes a score for White, and the bound.
    fn holds(self, plies: usize, thoughts: &[Thought], test: &dyn Fn(i32, i32) -> bool) -> bool {
        let passes = |(thought, ply): (&Thought, usize)| {
            let sign = if ply.is_multiple_of(2) { 1 } else { -1 };
            thought.score.is_some_and(|score| test(sign * score, self.score))
        };
        let latest = thoughts.iter().rev().zip((0..plies).rev()).take(2 * self.moves);
        plies >= 2 * self.from_move
            && latest.filter(|&move_| passes(move_)).count() == 2 * self.moves
    }
}

#[test]
fn both_engines_must_agree_for_long_enough() {
    let rules = Adjudication {
        max_moves: 50,
        resign: Some(Streak { score: 500, moves: 2, from_move: 0 }),
        draw: Some(Streak { score: 10, moves: 1, from_move: 20 }),
    };
    let judge = |plies, scores: &[i32]| {
        let thought = |&score| Thought { score: Some(score), ..Thought::default() };
        let thoughts: Vec<Thought> = scores.iter().map(thought).collect();
        rules.judge(plies, &thoughts).map_or("*".to_owned(), |ending| ending.result.to_string())
    };
    assert_eq!(judge(10, &[0, 500, -600, 700, -800]), "1-0");
    assert_eq!(judge(11, &[0, 500, -600, 700, -800]), "0-1");
    assert_eq!(judge(10, &[-600, 700, -800]), "*");
    assert_eq!(judge(10, &[500, -499, 700, -800]), "*");
    assert_eq!(judge(10, &[900, 900, 900, 900]), "*");
    assert_eq!([judge(39, &[10, -10]), judge(40, &[10, -10])], ["*", "1/2-1/2"]);
    assert_eq!([judge(99, &[11, 0]), judge(100, &[11, 0])], ["*", "1/2-1/2"]);
    assert_eq!(rules.judge(40, &[Thought::default(); 4]), None);
}
