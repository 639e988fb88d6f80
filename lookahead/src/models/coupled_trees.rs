//! The trees of the maximax model, and their classes of values.

use rand::RngExt;
use rand_distr::Exp1;

use super::complete::{Shape, TrueValues};
use super::granularity::Granularity;
use crate::sampling::Generator;

/// The random numbers that give a leaf's value at any similarity.
#[derive(Clone, Copy, Default)]
struct Leaf {
    independent: f64,
    sorted: f64,
    /// The least similarity at which it takes the sorted value.
    switch: f64,
}

/// A tree for every similarity, all made from the same random numbers.
pub(super) struct CoupledTrees {
    leaves: Vec<Leaf>,
    truth: TrueValues,
}

impl CoupledTrees {
    pub(super) const BYTES_A_LEAF: usize = size_of::<Leaf>() + TrueValues::BYTES_A_LEAF;

    pub(super) fn new(shape: Shape, height: u32) -> Self {
        Self {
            leaves: vec![Leaf::default(); shape.width(height)],
            truth: TrueValues::new(shape, height),
        }
    }

    /// Running sums of n + 1 exponential gaps, scaled to end at 1, are distributed as n sorted
    /// uniform values, so nothing needs sorting.
    pub(super) fn draw(&mut self, random: &mut Generator) {
        let mut sum = 0.0;
        self.leaves.fill_with(|| {
            sum += random.sample::<f64, _>(Exp1);
            Leaf { independent: random.random(), sorted: sum, switch: random.random() }
        });
        let scale = 1.0 / (sum + random.sample::<f64, _>(Exp1));
        self.leaves.iter_mut().for_each(|leaf| leaf.sorted *= scale);
    }

    pub(super) fn tree(&mut self, similarity: f64) -> &TrueValues {
        self.truth.grow(|index| {
            let Leaf { independent, sorted, switch } = self.leaves[index];
            std::hint::select_unpredictable(switch < similarity, sorted, independent)
        });
        &self.truth
    }
}

/// Rounds values to the middles of their classes.
pub(super) struct Rounding {
    /// Empty if values are not rounded.
    middles: Vec<f64>,
    classes: f64,
    /// How far the inner boundaries are moved up, so that a move in an independent tree reaches
    /// the top class at most half the time.
    shift: f64,
}

impl Rounding {
    pub(super) fn new(granularity: Granularity, leaves_a_move: usize) -> Self {
        let Granularity::Classes(count) = granularity else {
            return Self { middles: Vec::new(), classes: 0.0, shift: 0.0 };
        };
        let classes = f64::from(count);
        let top_width = 1.0 - 0.5_f64.powf(1.0 / leaves_a_move as f64);
        let shift = (1.0 / classes - top_width).max(0.0);
        let boundary =
            |k: u32| if k == 0 { 0.0 } else { (f64::from(k) / classes + shift).min(1.0) };
        let middles = (0..count).map(|k| boundary(k).midpoint(boundary(k + 1))).collect();
        Self { middles, classes, shift }
    }

    #[inline]
    pub(super) fn apply(&self, value: f64) -> f64 {
        let Some(top) = self.middles.len().checked_sub(1) else { return value.clamp(0.0, 1.0) };
        // The cast takes what is negative to 0.
        let class = ((value - self.shift) * self.classes) as u32;
        self.middles[top.min(class as usize)]
    }
}
