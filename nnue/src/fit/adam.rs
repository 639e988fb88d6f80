//! The weights in floating point, and how a step changes them: Adam with decoupled weight decay.

use leiserchess_board::Edition;
use leiserchess_board::kernel::Cpu;
use leiserchess_support::random::Random;
use rayon::prelude::*;

use super::rows::{GRADIENT_ONE, add_fixed, from_fn};
use crate::layers::{Head, LINEAR_LANES, Layers, ONE, OUTPUT_ONE, UNITS, narrow, rows_of, wide};
use crate::weights::{Model, Weights};

/// Adam's β₁ and β₂: the decay of its averages of the gradient and of its square.
const BETAS: [f32; 2] = [0.9, 0.999];
/// Adam's ε. It is large, so that a feature that is seldom seen doesn't take full steps on noise.
const EPSILON: f32 = 0.02;
/// A tiny addend that keeps idle averages from becoming subnormal, which is slow.
const FLOOR: f32 = 1e-12;
/// The rows that one thread updates at a time.
const ROWS_PER_TASK: usize = 256;

/// A learning rate and a weight decay.
pub(super) struct Pace {
    pub(super) rate: f32,
    pub(super) decay: f32,
}

// These gave the lowest held-out losses on four million positions.
const LINEAR: Pace = Pace { rate: 0.01, decay: 0.05 };
const WIDE: Pace = Pace { rate: 0.0025, decay: 0.12 };
const NARROW: Pace = Pace { rate: 0.015, decay: 0.03 };

pub(super) struct Adam {
    edition: Edition,
    model: Model,
    pub(super) layers: Layers<f32>,
    means: Layers<f32>,
    squares: Layers<f32>,
    /// `BETAS` to the power of the steps so far, for bias correction.
    beta_powers: [f32; 2],
}

/// What is the same for every weight of one kind in one step.
#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    decay: f32,
    corrections: [f32; 2],
}

impl Adam {
    /// Starts from the `earlier` weights, if there are any. What they lack starts at random, in such a
    /// way that their scores don't change.
    pub(super) fn new(
        edition: Edition,
        model: Model,
        earlier: Option<&Weights>,
        random: &mut Random,
    ) -> Self {
        let mut layers = Layers::default();
        if let Some(Weights { layers: earlier, .. }) = earlier {
            for (index, (row, earlier)) in layers.wide.iter_mut().zip(&*earlier.wide).enumerate() {
                row.0 = earlier.0.map(|weight| f32::from(weight) / one_in_wide_row(index));
            }
            for (row, earlier) in layers.narrow.iter_mut().zip(&*earlier.narrow) {
                row.0 = earlier.0.map(|weight| f32::from(weight) / ONE as f32);
            }
        }
        let (means, squares) = Default::default();
        let mut adam = Self { edition, model, layers, means, squares, beta_powers: [1.0; 2] };
        if model == Model::Network {
            adam.add_lanes(earlier.map_or(LINEAR_LANES, |it| it.lanes), random);
            if !earlier.is_some_and(Weights::has_policy) {
                adam.add_heads(random);
            }
        }
        adam
    }

    /// A view has some 50 features, so each new lane starts well inside its range.
    fn add_lanes(&mut self, first: usize, random: &mut Random) {
        for row in &mut self.layers.wide[wide::FIRST_FEATURE..rows_of(self.edition)[0]] {
            row.0[first..].fill_with(|| 0.008 + spread(0.03, random));
        }
    }

    /// Each move starts with the same small chance.
    fn add_heads(&mut self, random: &mut Random) {
        let Layers { wide, narrow } = &mut self.layers;
        for row in &mut wide[wide::FIRST_HEAD..wide::FIRST_FEATURE] {
            row.0.fill_with(|| spread(0.3, random));
        }
        narrow[narrow::biases(Head::Value)].0 = [0.3; UNITS];
        narrow[narrow::biases(Head::Policy)].0[0] = 2.0;
        for row in &mut narrow[narrow::FIRST_FEATURE..rows_of(self.edition)[1]] {
            row.0 = from_fn(|unit| if unit == 0 { -0.22 } else { spread(0.02, random) });
        }
    }

    /// Takes a step against the sum of the `gradients`, and zeroes them. It has these `shares` of the
    /// full learning rate and of the full decay.
    pub(super) fn step(&mut self, cpu: impl Cpu, gradients: &mut [Layers<i32>], shares: Pace) {
        self.beta_powers = from_fn(|order| (self.beta_powers[order] * BETAS[order]).max(FLOOR));
        let corrections = self.beta_powers.map(|power| 1.0 / (1.0 - power));
        let step = |Pace { rate, decay }| Step {
            rate: shares.rate * rate,
            decay: shares.decay * decay,
            corrections,
        };
        let [wide, narrow] = rows_of(self.edition);
        macro_rules! update {
            ($rows:ident[..$count:expr], $step:expr) => {
                update(
                    cpu,
                    $step,
                    [&mut self.layers, &mut self.means, &mut self.squares]
                        .map(|it| &mut it.$rows[..$count]),
                    gradients.iter_mut().map(|it| &mut it.$rows[..$count]),
                    (|row| &mut row.0, |row| &mut row.0),
                )
            };
        }
        update!(wide[..wide], step(if self.model == Model::Linear { LINEAR } else { WIDE }));
        update!(narrow[..narrow], step(NARROW));
    }

    pub(super) fn rounded(&self) -> Weights {
        let mut layers = Layers::default();
        for (index, (row, floats)) in layers.wide.iter_mut().zip(&*self.layers.wide).enumerate() {
            row.0 = floats.0.map(|weight| (weight * one_in_wide_row(index)).round() as i16);
        }
        for (row, floats) in layers.narrow.iter_mut().zip(&*self.layers.narrow) {
            row.0 = floats.0.map(|weight| (weight * ONE as f32).round() as i16);
        }
        Weights { edition: self.edition, lanes: self.model.lanes(), layers }
    }
}

/// Updates rows of one width in parallel. The two closures open a row of floats, and one of integers.
fn update<'a, F: Send, I: Send + 'a, const N: usize>(
    cpu: impl Cpu,
    step: Step,
    [weights, means, squares]: [&mut [F]; 3],
    gradients: impl Iterator<Item = &'a mut [I]>,
    (floats, integers): (
        impl Fn(&mut F) -> &mut [f32; N] + Sync,
        impl Fn(&mut I) -> &mut [i32; N] + Sync,
    ),
) {
    let mut parts = Vec::from_iter(weights.chunks(ROWS_PER_TASK).map(|_| Vec::new()));
    for gradient in gradients {
        parts
            .iter_mut()
            .zip(gradient.chunks_mut(ROWS_PER_TASK))
            .for_each(|(all, one)| all.push(one));
    }
    let [weights, means, squares] =
        [weights, means, squares].map(|it| it.par_chunks_mut(ROWS_PER_TASK));
    (weights, means, squares, parts).into_par_iter().for_each(
        |(weights, means, squares, mut parts)| {
            cpu.call(
                #[inline(always)]
                || {
                    for row in 0..weights.len() {
                        let mut sum = [0; N];
                        for part in &mut parts {
                            add_fixed(
                                &mut sum,
                                &std::mem::replace(integers(&mut part[row]), [0; N]),
                            );
                        }
                        let moments = [floats(&mut means[row]), floats(&mut squares[row])];
                        step.update(floats(&mut weights[row]), moments, &sum);
                    }
                },
            );
        },
    );
}

impl Step {
    #[inline(always)]
    fn update<const N: usize>(
        self,
        row: &mut [f32; N],
        [mean, square]: [&mut [f32; N]; 2],
        sum: &[i32; N],
    ) {
        let gradient: [f32; N] = from_fn(|at| sum[at] as f32 * (1.0 / GRADIENT_ONE) + FLOOR);
        let blend = |old: f32, new: f32, order: usize| new + BETAS[order] * (old - new);
        *mean = from_fn(|at| blend(mean[at], gradient[at], 0));
        *square = from_fn(|at| blend(square[at], gradient[at] * gradient[at], 1));
        *row = from_fn(|at| {
            let size = (square[at] * self.corrections[1]).sqrt() + EPSILON;
            row[at] - self.rate * (mean[at] * self.corrections[0] / size + self.decay * row[at])
        });
    }
}

/// The integer that stands for 1 in a wide row.
fn one_in_wide_row(index: usize) -> f32 {
    if index < wide::FIRST_HEAD { OUTPUT_ONE as f32 } else { ONE as f32 }
}

/// A random number between minus and plus `bound`.
fn spread(bound: f32, random: &mut Random) -> f32 {
    bound * (random.below(2001) as f32 - 1000.0) / 1000.0
}
