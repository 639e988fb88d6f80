//! Scoring positions. The arithmetic wraps, so no weights can make it fail or depend on its order.

use std::sync::Arc;

use leiserchess_board::Position;
use leiserchess_board::kernel::{Cpu, Planes, Portable, State};

use super::attacks::{Attacks, trace_attacks};
use super::features::{Side, pawn_features};
use super::simd::{ROW_ONE, Simd, with_simd};
use super::weights::{
    CENTIPAWNS_PER_LOGIT, LINEAR_LANES, Layers, Model, NETWORK_LANES, OUTPUT_ONE, Row, Weights,
};

const MAX_SCORE: i32 = 10_000;

/// One worker's learned evaluation. It keeps the Pawns' sums of the last position, only to save
/// work: a score depends on nothing but the weights and the position.
#[derive(Clone)]
pub struct Accumulator {
    weights: Arc<Weights>,
    /// For each colour's view. Only the pair of the weights' own kind is used.
    linear: [PawnSum<LINEAR_LANES>; 2],
    network: [PawnSum<NETWORK_LANES>; 2],
}

impl Accumulator {
    /// An accumulator that has seen no position yet.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self { weights, linear: [PawnSum::NONE; 2], network: [PawnSum::NONE; 2] }
    }

    /// The score for the side to move, with the worth of having the move.
    #[inline(always)]
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, state: &State) -> i32 {
        cpu.call(
            #[inline(always)]
            || with_simd!(cpu, simd => self.evaluate_with(simd, state)),
        )
    }

    #[inline(always)]
    fn evaluate_with(&mut self, simd: impl Simd, state: &State) -> i32 {
        let attacks = trace_attacks(simd, self.weights.edition, state);
        let logit = match &self.weights.model {
            Model::Network(layers) => logit(simd, layers, &mut self.network, state, &attacks),
            Model::Linear(layers) => logit(simd, layers, &mut self.linear, state, &attacks),
        };
        (logit * CENTIPAWNS_PER_LOGIT / ROW_ONE).clamp(-MAX_SCORE, MAX_SCORE)
    }
}

/// The score of one position for the side to move, as a search would see it.
pub fn evaluate(weights: &Arc<Weights>, position: &Position) -> i32 {
    Accumulator::new(Arc::clone(weights)).evaluate(Portable, position.state())
}

/// The model's output in `ROW_ONE`ths. It is small enough to become centipawns without overflow.
#[inline(always)]
fn logit<const LANES: usize>(
    simd: impl Simd,
    layers: &Layers<LANES>,
    pawn_sums: &mut [PawnSum<LANES>; 2],
    state: &State,
    attacks: &[Attacks; 2],
) -> i32 {
    // Not a loop, so that each role's share is compiled for that role.
    share(simd, layers, pawn_sums, state, attacks, 0)
        + share(simd, layers, pawn_sums, state, attacks, 1)
}

/// What the view with this `role` adds to the logit.
#[inline(always)]
fn share<const LANES: usize>(
    simd: impl Simd,
    layers: &Layers<LANES>,
    pawn_sums: &mut [PawnSum<LANES>; 2],
    state: &State,
    attacks: &[Attacks; 2],
    role: usize,
) -> i32 {
    let side = Side::of(state, role);
    let mut sum = pawn_sums[side.planes.mover as usize].update(simd, layers, &side);
    side.situation(
        &attacks[role],
        &attacks[1 - role],
        #[inline(always)]
        |feature| sum.add(simd, &layers.rows[feature]),
    );
    let hidden = simd.weigh(sum.0.as_chunks().0, layers.outputs[role].0.as_chunks().0);
    i32::from(sum.0[role]) + hidden / (4 * OUTPUT_ONE)
}

/// The sum of the Pawns' rows in one colour's view of the last board.
#[derive(Clone, Copy)]
struct PawnSum<const LANES: usize> {
    sum: Row<LANES>,
    /// The board that was summed, with this colour's pieces as `own`.
    planes: Option<Planes>,
}

impl<const LANES: usize> PawnSum<LANES> {
    const NONE: Self = Self { sum: Row::ZERO, planes: None };

    /// Sums only the Pawns that have changed, unless the King has, and with it the frame.
    #[inline(always)]
    fn update(&mut self, simd: impl Simd, layers: &Layers<LANES>, side: &Side) -> Row<LANES> {
        let (planes, frame) = (&side.planes, side.frame);
        let (mut sum, mut new_pawns) = (Row::ZERO, planes.occupied() & !planes.kings);
        if let Some(old) = &self.planes
            && let changed = old.differences(planes)
            && !changed.meets(planes.own & planes.kings)
        {
            (sum, new_pawns) = (self.sum, new_pawns & changed);
            for pawn in old.occupied() & !old.kings & changed {
                let [by_square, by_offset] = pawn_features(frame, old, pawn);
                sum.subtract(simd, &layers.rows[by_square]);
                sum.subtract(simd, &layers.rows[by_offset]);
            }
        }
        for pawn in new_pawns {
            let [by_square, by_offset] = pawn_features(frame, planes, pawn);
            sum.add(simd, &layers.rows[by_square]);
            sum.add(simd, &layers.rows[by_offset]);
        }
        *self = Self { sum, planes: Some(*planes) };
        sum
    }
}
