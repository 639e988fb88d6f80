//! The classic evaluation, after the 2013 course engine.
//!
//! Each side sums six terms, in 10,000ths of a Pawn.

mod geometry;

use leiserchess_board::kernel::State;
use leiserchess_board::{Color, Position};
use leiserchess_search::{OptionError, Score};
use leiserchess_support::random::scramble;

use crate::options::{ClassicWeights, Options};
use geometry::{Amounts, KingPair};
use leiserchess_nnue as nnue;

const PAWN: i32 = 10_000;
const CENTIPAWN: i32 = 100;

/// The evaluation under one set of weights, with its look-up table.
pub struct Evaluator {
    weights: ClassicWeights,
    seed: u64,
    /// By the mover's King, then the other.
    kings: Box<[[KingPair; 64]; 64]>,
}

/// In the order of `Amounts`.
const TERM_NAMES: [&str; 6] =
    ["material", "pbetween", "kface", "kaggressive", "hattack", "mobility"];

impl Evaluator {
    /// Builds the table for these options' weights.
    pub fn new(options: &Options) -> Self {
        let weights = options.weights;
        Self { weights, seed: scramble(options.seed), kings: KingPair::table(&weights) }
    }

    /// The score for the side to move, without the bonus for having the move.
    #[inline(always)]
    pub fn evaluate(&self, state: &State) -> Score {
        let ([ours, theirs], factors) = (self.amounts(state), self.factors());
        let mut lead = 0;
        for term in 0..TERM_NAMES.len() {
            lead += factors[term] * (ours[term] - theirs[term]);
        }
        if self.weights.noise != 0 {
            lead += self.noise(state.key);
        }
        Score::new(lead / CENTIPAWN)
    }

    /// [`Self::evaluate`], for callers that are too rare to be worth a copy of their own.
    #[inline(never)]
    pub(crate) fn evaluate_out_of_line(&self, state: &State) -> Score {
        self.evaluate(state)
    }

    /// What `randomize` adds to another evaluation.
    #[inline(always)]
    pub(crate) fn noise_in_centipawns(&self, state: &State) -> i32 {
        if self.weights.noise == 0 { 0 } else { self.noise(state.key) / CENTIPAWN }
    }

    /// The weight of each term. The two King terms have 1, as their table is weighted already.
    #[inline(always)]
    fn factors(&self) -> [i32; 6] {
        [PAWN, self.weights.pbetween, 1, 1, self.weights.hattack, self.weights.mobility]
    }

    /// The mover's amounts and the other side's.
    #[inline(always)]
    fn amounts(&self, state: &State) -> [Amounts; 2] {
        let planes = &state.planes;
        let (own_king, enemy_king) = (planes.own_king(), planes.enemy_king());
        let pair = &self.kings[own_king.index()][enemy_king.index()];
        let beams = [state.own_beam.squares, state.enemy_beam.squares];
        [
            pair.amounts(0, planes.own & !planes.kings, planes.facing(own_king), beams),
            pair.amounts(1, planes.enemy & !planes.kings, planes.facing(enemy_king), beams),
        ]
    }

    /// The noise depends only on the position and the seed, so that workers agree and searches repeat.
    #[inline(always)]
    fn noise(&self, key: u64) -> i32 {
        let values = 2 * self.weights.noise as u64 + 1;
        (((scramble(key ^ self.seed) >> 32) * values) >> 32) as i32 - self.weights.noise
    }
}

/// One term of the evaluation, in 10,000ths of a Pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its name.
    pub name: &'static str,
    /// What it adds to White's sum.
    pub white: i32,
    /// What it adds to Black's sum.
    pub black: i32,
}

/// A position's static evaluation, term by term.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The score for the side to move, without the bonus for having the move.
    pub score: Score,
    /// What it is made of.
    pub terms: Vec<Term>,
}

impl Evaluation {
    /// The classic evaluation, with the weights in `options`.
    pub fn classic(position: &Position, options: &Options) -> Self {
        let evaluator = Evaluator::new(options);
        let (mut sides, factors) = (evaluator.amounts(position.state()), evaluator.factors());
        if position.board().mover() == Color::Black {
            sides.reverse();
        }
        let term = |(index, name): (usize, _)| {
            let [white, black] = sides.map(|amounts| amounts[index] * factors[index]);
            Term { name, white, black }
        };
        let terms = TERM_NAMES.into_iter().enumerate().map(term).collect();
        Self { score: evaluator.evaluate(position.state()), terms }
    }

    /// The strong profile's score for the side to move, with the worth of having the move. It fails
    /// if `options` name a file of weights for another edition.
    pub fn strong_score(position: &Position, options: &Options) -> Result<Score, OptionError> {
        let (classic, state) = (Evaluator::new(options), position.state());
        Ok(match options.evaluation.weights(position.rules().edition)? {
            Some(weights) => {
                Score::new(nnue::evaluate(&weights, position)) + classic.noise_in_centipawns(state)
            }
            None => classic.evaluate_out_of_line(state) + options.pruning.tempo,
        })
    }
}
