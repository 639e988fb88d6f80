//! Scoring positions. The arithmetic wraps, so no weights can make it fail or depend on its order.

#[cfg(target_arch = "x86_64")]
use {
    fearless_simd::{Level, Simd, x86::Avx512},
    leiserchess_board::kernel::Avx2,
    std::any::TypeId,
};

use leiserchess_board::kernel::{Cpu, Grid, Planes, Portable, Ruleset, State};
use leiserchess_board::{Position, Square, by_size, four};

use super::attacks::{Attacks, Traces};
use super::features::{Side, kings_of};
use super::layers::{
    ACTIVATION_ONE, Head, LANES, Layers, ONE, OUTPUT_ONE, UNITS, Wide, bucket, narrow, wide,
};
use super::move_features::MoveFeatures;
use super::policy::Policy;
use super::simd::{Rows, with_simd};
use super::weights::{CENTIPAWNS_PER_LOGIT, Weights};

const MAX_SCORE: i32 = 10_000;

/// One worker's learned evaluation. It keeps the Pawns' sums of the last position, only to save
/// work: a score depends on nothing but the weights and the position.
#[derive(Clone)]
pub struct Accumulator<'w, G: Grid> {
    layers: &'w Layers<i16>,
    /// For the view of each King of each colour.
    pawn_sums: [[PawnSum<G>; 2]; 2],
    /// A search that runs on AVX2 evaluates with this, if the processor has it.
    #[cfg(target_arch = "x86_64")]
    pub(crate) avx512: Option<Avx512>,
}

impl<'w, G: Grid> Accumulator<'w, G> {
    /// An accumulator that has seen no position yet.
    pub fn new(weights: &'w Weights) -> Self {
        Self {
            layers: &weights.layers,
            pawn_sums: [[PawnSum::NONE; 2]; 2],
            #[cfg(target_arch = "x86_64")]
            avx512: Level::new().as_avx512(),
        }
    }

    /// The score for the side to move, with the worth of having the move.
    #[inline(always)]
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, state: &State<impl Ruleset<Grid = G>>) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = self.avx512.filter(|_| TypeId::of::<C>() == TypeId::of::<Avx2>()) {
            return wide.vectorize(
                #[inline(always)]
                || self.evaluate_with(cpu, wide, state),
            );
        }
        cpu.call(
            #[inline(always)]
            || with_simd!(cpu, simd => self.evaluate_with(cpu, simd, state)),
        )
    }

    /// What the weights think of the position's moves.
    #[inline(always)]
    pub fn policy<C: Cpu>(
        &mut self,
        cpu: C,
        state: &State<impl Ruleset<Grid = G>>,
    ) -> Policy<'w, G> {
        cpu.call(
            #[inline(always)]
            || {
                with_simd!(cpu, simd => {
                    let traces = Traces::of(cpu, state);
                    let (_, activations) = self.first_layer(simd, state, &traces.attacks());
                    let units = mix(simd, self.layers, Head::Policy, &activations);
                    let features = MoveFeatures::new(state, &traces);
                    Policy::new(simd, self.layers, units, features, state)
                })
            },
        )
    }

    #[inline(always)]
    fn evaluate_with(
        &mut self,
        cpu: impl Cpu,
        simd: impl Rows,
        state: &State<impl Ruleset<Grid = G>>,
    ) -> i32 {
        // The side with fewer Kings is about to lose, unless a search finds that it can zap one.
        if state.lead_in_kings() != 0 {
            return state.lead_in_kings() * MAX_SCORE;
        }
        let (direct, activations) =
            self.first_layer(simd, state, &Traces::of(cpu, state).attacks());
        let units = mix(simd, self.layers, Head::Value, &activations);
        let (worth, mut mixed) = (&self.layers.narrow[narrow::worth(bucket(&state.planes))].0, 0);
        for unit in 0..UNITS {
            mixed += units[unit].clamp(0, ONE) * i32::from(worth[unit]);
        }
        ((direct + mixed / ONE) * CENTIPAWNS_PER_LOGIT / ONE).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// What the lanes add to the logit directly, and the activations of the mover and the other side.
    #[inline(always)]
    fn first_layer(
        &mut self,
        simd: impl Rows,
        state: &State<impl Ruleset<Grid = G>>,
        attacks: &[Attacks<G>; 2],
    ) -> (i32, [Wide<i16>; 2]) {
        // Not a loop, so that each role's share is compiled for that role.
        let (mover, waiter) =
            (self.share(simd, state, attacks, 0), self.share(simd, state, attacks, 1));
        (mover.0 + waiter.0, [mover.1, waiter.1])
    }

    /// The first layer for the side with this `role`: the mean of its Kings' views.
    #[inline(always)]
    fn share(
        &mut self,
        simd: impl Rows,
        state: &State<impl Ruleset<Grid = G>>,
        attacks: &[Attacks<G>; 2],
        role: usize,
    ) -> (i32, Wide<i16>) {
        let (layers, kings) = (self.layers, kings_of(state, role));
        let outputs = &layers.wide[wide::outputs(bucket(&state.planes), role)].0;
        let has_two = state.rulebook().kings > 1 && !kings.rest().is_empty();
        let (mut total, mut all) = (0, Wide([0; _]));
        for index in 0..1 + usize::from(has_two) {
            let side = Side::of(state, role, if index == 0 { kings } else { kings.rest() }.only());
            let mut sum =
                self.pawn_sums[side.planes.mover as usize][index].update(simd, layers, &side);
            side.situation(
                &attacks[role],
                &attacks[1 - role],
                #[inline(always)]
                |feature| simd.add(&mut sum.0, layers.feature(feature)),
            );
            total += i32::from(sum.0[role]);
            simd.activate(&mut sum.0);
            total +=
                simd.total(simd.dot(&[[&sum.0, outputs]])) / (ACTIVATION_ONE * OUTPUT_ONE / ONE);
            simd.add(&mut all.0, &sum.0);
        }
        if has_two {
            for lane in 0..LANES {
                all.0[lane] >>= 1;
            }
        }
        (if has_two { total / 2 } else { total }, all)
    }
}

/// The score of one position for the side to move, as a search would see it.
pub fn evaluate(weights: &Weights, position: &Position) -> i32 {
    by_size!(position.state(), it => Accumulator::new(weights).evaluate(Portable, it))
}

/// A head's units, before any clipping.
#[inline(always)]
fn mix(
    simd: impl Rows,
    layers: &Layers<i16>,
    head: Head,
    [mover, waiter]: &[Wide<i16>; 2],
) -> [i32; UNITS] {
    let mut units = [0; UNITS];
    for quarter in 0..UNITS / 4 {
        units.as_chunks_mut().0[quarter] = simd.totals(four!(unit => {
            let rows = &layers.wide[wide::unit(head, 4 * quarter + unit)..];
            simd.dot(&[[&mover.0, &rows[0].0], [&waiter.0, &rows[1].0]])
        }));
    }
    let biases = &layers.narrow[narrow::biases(head)].0;
    for unit in 0..UNITS {
        units[unit] = (units[unit] >> ACTIVATION_ONE.ilog2()) + i32::from(biases[unit]);
    }
    units
}

impl Layers<i16> {
    #[inline(always)]
    fn feature(&self, feature: usize) -> &[i16; LANES] {
        &self.wide[wide::FIRST_FEATURE + feature].0
    }
}

/// The sum of the Pawns' rows in one King's view of the last board.
#[derive(Clone, Copy)]
struct PawnSum<G: Grid> {
    sum: Wide<i16>,
    /// The board that was summed, with the pieces of the King's side as `own`, and the King.
    seen: Option<(Planes<G>, Square)>,
}

impl<G: Grid> PawnSum<G> {
    const NONE: Self = Self { sum: Wide([0; _]), seen: None };

    /// Sums only the Pawns that have changed, unless the King has, and with it the frame.
    #[inline(always)]
    fn update(&mut self, simd: impl Rows, layers: &Layers<i16>, side: &Side<G>) -> Wide<i16> {
        let (planes, frame) = (&side.planes, side.frame);
        let (mut sum, mut new_pawns) = (Wide([0; _]), planes.pawns());
        if let Some((old, king)) = &self.seen
            && let changed = old.differences(planes)
            && *king == frame.king
            && !changed.contains(frame.king)
        {
            (sum, new_pawns) = (self.sum, new_pawns & changed);
            for pawn in old.pawns() & changed {
                let [by_square, by_offset] = side.pawn(old, pawn);
                simd.subtract(&mut sum.0, layers.feature(by_square));
                simd.subtract(&mut sum.0, layers.feature(by_offset));
            }
        }
        for pawn in new_pawns {
            let [by_square, by_offset] = side.pawn(planes, pawn);
            simd.add(&mut sum.0, layers.feature(by_square));
            simd.add(&mut sum.0, layers.feature(by_offset));
        }
        *self = Self { sum, seen: Some((*planes, frame.king)) };
        sum
    }
}
