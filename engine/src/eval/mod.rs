//! The classic evaluation, after the 2013 course engine.
//!
//! Each side sums six terms, in 10,000ths of a Pawn.

mod geometry;

use leiserchess_board::kernel::{Bitboard, Planes, State, neighbours, scramble};
use leiserchess_board::{Color, Position, Square};

use crate::{Options, Score};
use geometry::{KingPair, beam_heat};

const PAWN: i32 = 10_000;
const CENTIPAWN: i32 = 100;

/// What one unit of each term is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) pbetween: i32,
    pub(crate) kface: i32,
    pub(crate) kaggressive: i32,
    pub(crate) hattack: i32,
    pub(crate) mobility: i32,
    pub(crate) noise: i32,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            pbetween: 3000,
            kface: 3000,
            kaggressive: PAWN,
            hattack: 200,
            mobility: 200,
            noise: 0,
        }
    }
}

/// The evaluation under one set of weights, with its look-up table.
pub struct Evaluator {
    weights: Weights,
    seed: u64,
    /// By a side's own King, then the enemy King.
    kings: Box<[[KingPair; 64]; 64]>,
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct Side {
    pawns: Bitboard,
    king: Square,
    facing: usize,
    beam: Bitboard,
}

impl Side {
    #[inline(always)]
    fn new(planes: &Planes, pieces: Bitboard, beam: Bitboard) -> Self {
        let king = (pieces & planes.kings).only();
        Self { pawns: pieces & !planes.kings, king, facing: planes.facing(king), beam }
    }

    /// The mover and the other side.
    #[inline(always)]
    fn both(state: &State) -> [Self; 2] {
        let planes = &state.planes;
        [
            Self::new(planes, planes.own, state.own_beam.squares),
            Self::new(planes, planes.enemy, state.enemy_beam.squares),
        ]
    }
}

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
        let [mover, other] = Side::both(state);
        let (ours, theirs) = (self.terms(mover, other), self.terms(other, mover));
        let mut lead = ours.iter().sum::<i32>() - theirs.iter().sum::<i32>();
        if self.weights.noise != 0 {
            lead += self.noise(state.key);
        }
        Score(lead / CENTIPAWN)
    }

    /// In the order of `TERM_NAMES`.
    #[inline(always)]
    fn terms(&self, side: Side, enemy: Side) -> [i32; 6] {
        let kings = &self.kings[side.king.index()][enemy.king.index()];
        let safe = (neighbours(side.king) | Bitboard::of(side.king)) & !enemy.beam;
        [
            PAWN * side.pawns.len() as i32,
            self.weights.pbetween * (side.pawns & kings.rectangle).len() as i32,
            kings.kface[side.facing].into(),
            kings.kaggressive.into(),
            self.weights.hattack * beam_heat(side.beam, enemy.king),
            self.weights.mobility * safe.len() as i32,
        ]
    }

    /// A function of the position and the seed, so that workers agree and searches repeat.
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
        let mut sides = Side::both(position.state());
        if position.board().mover() == Color::Black {
            sides.reverse();
        }
        let (white, black) =
            (evaluator.terms(sides[0], sides[1]), evaluator.terms(sides[1], sides[0]));
        let term = |(index, name)| Term { name, white: white[index], black: black[index] };
        let terms = TERM_NAMES.into_iter().enumerate().map(term).collect();
        Self { score: evaluator.evaluate(position.state()), terms }
    }
}
