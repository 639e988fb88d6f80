//! The model of Luštrek, Gams and Bratko: real values, seen through normal noise.

use std::f64::consts::TAU;

use leiserchess_support::plot::{Chart, XAxis};
use serde_json::json;

use super::complete::{Shape, TrueValues};
use super::roots::{bisect, loss_probability};
use crate::error::Result;
use crate::results::{Cell, Records, StudyResults, curve};
use crate::sampling::{Generator, Moments, Seed, normal, sample};
use crate::study::{DEFAULT_SEED, Study};
use crate::tree::Player;
use crate::{checks, memory};

/// The real-valued minimax model: leaves have independent uniform values, and a search sees the
/// true values at its horizon through normal noise.
///
/// Its table is `errors`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RealValues {
    /// The moves in each position.
    pub branching: u32,
    /// The level of the leaves, and so the deepest search.
    pub height: u32,
    /// The noise's standard deviation.
    pub noise: f64,
    /// For the variant that holds it fixed, the share of the horizon's nodes that noise turns from
    /// won to lost or back.
    pub static_error: f64,
    /// The trees to sample.
    pub trees: u64,
    /// The draws of noise for each tree and depth.
    pub draws: u32,
    /// The seed of everything random.
    pub seed: u64,
}

impl Default for RealValues {
    fn default() -> Self {
        Self {
            branching: 2,
            height: 10,
            noise: 0.1,
            static_error: 0.1,
            trees: 10_000,
            draws: 10,
            seed: DEFAULT_SEED,
        }
    }
}

/// What is measured at each depth.
const ERRORS: [&str; 5] =
    ["position_error", "move_error", "two_value_error", "static_error", "held_error"];

impl Study for RealValues {
    const NAME: &'static str = "real-values";

    fn check(&self) -> Result {
        checks::within("branching", self.branching, checks::BRANCHING)?;
        checks::within("height", self.height, 1..=leiserchess_engine::MAX_DEPTH)?;
        checks::within("noise", self.noise, 0.0..=checks::MAX_NOISE)?;
        // Even infinite noise gives a static error of only one half.
        checks::within("static-error", self.static_error, 0.0001..=0.4999)?;
        checks::within("trees", self.trees, checks::SAMPLES)?;
        checks::within("draws", self.draws, 1..=1_000_000)?;
        let bytes = TrueValues::BYTES_A_LEAF + size_of::<f64>();
        memory::check_tree(self.branching, "height", self.height, bytes)
    }

    fn run(&self) -> Result<StudyResults> {
        self.check()?;
        let model = Model::new(self);
        let width = (self.height as usize + 1) * ERRORS.len();
        let moments = sample(Seed::new(self.seed), self.trees, width, || model.sampler());
        let rows = moments.chunks(ERRORS.len()).enumerate().map(|(depth, moments)| {
            let mut row = vec![("depth", Cell::key(depth))];
            row.extend(ERRORS.into_iter().zip(moments.iter().map(|m| Cell::Sampled(m.mean()))));
            row.push(("held_noise", Cell::Exact(model.held_noise[depth])));
            row
        });
        let Self { branching, height, noise, static_error, trees, draws, seed } = *self;
        Ok(StudyResults {
            study: Self::NAME,
            settings: json!({
                "branching": branching, "height": height, "noise": noise,
                "static_error": static_error, "trees": trees, "draws": draws, "seed": seed,
            }),
            tables: vec![Records::new("errors", "Errors by depth, ± one standard error", rows)],
            charts: vec![("errors", self.chart(&moments))],
        })
    }
}

impl RealValues {
    fn chart(&self, moments: &[Moments]) -> Chart {
        let series = ERRORS.iter().enumerate().map(|(index, column)| {
            let points = moments[index..].iter().step_by(ERRORS.len()).map(Moments::mean);
            let name = column.trim_end_matches("_error").replace('_', "-");
            curve(name, (index, if index < 3 { 0 } else { index - 2 }), points)
        });
        let Self { branching, height, noise, static_error, .. } = self;
        Chart {
            title: "Real values: errors by depth".into(),
            subtitle: format!(
                "Branching {branching}, height {height}, noise {noise}; static error held at {static_error}"
            ),
            y_label: "Error".into(),
            x_axis: XAxis::steps("Depth", 0..=*height),
            joined: true,
            series: series.collect(),
        }
    }
}

struct Model<'a> {
    study: &'a RealValues,
    shape: Shape,
    /// Values above it are wins for Max.
    threshold: f64,
    /// By depth, the noise that gives the static error asked for.
    held_noise: Vec<f64>,
}

impl<'a> Model<'a> {
    fn new(study: &'a RealValues) -> Self {
        let shape = Shape { branching: study.branching as usize, two_players: true };
        let lost = loss_probability(study.branching);
        let threshold = if shape.player(study.height) == Player::Max { lost } else { 1.0 - lost };
        let mut model = Self { study, shape, threshold, held_noise: Vec::new() };
        let held = |depth| {
            let too_low = |log: f64| model.static_error(depth, log.exp()) < study.static_error;
            bisect(-40.0, 20.0, too_low).exp()
        };
        model.held_noise = (0..=study.height).map(held).collect();
        model
    }

    /// The chance that a true value at `level` is at most `x`.
    fn distribution(&self, level: u32, x: f64) -> f64 {
        let b = self.study.branching as i32;
        let back_up = |below: f64, level| match self.shape.player(level) {
            Player::Max => below.powi(b),
            Player::Min => 1.0 - (1.0 - below).powi(b),
        };
        (level..self.study.height).rev().fold(x.clamp(0.0, 1.0), back_up)
    }

    /// The chance that noise takes a value at `level` across the threshold. For noise of size z the
    /// value must lie within z of it; this integrates over z by the midpoint rule.
    fn static_error(&self, level: u32, noise: f64) -> f64 {
        const STEP: f64 = 1.0 / 128.0;
        const STEPS: u32 = 7 * 128;
        let crossing = |z: f64| {
            let below = |offset: f64| self.distribution(level, self.threshold + offset);
            (-z * z / 2.0).exp() / TAU.sqrt() * (below(noise * z) - below(-noise * z))
        };
        (0..STEPS).map(|step| crossing((f64::from(step) + 0.5) * STEP) * STEP).sum()
    }

    /// A sample is a tree, with its draws averaged, as those are not independent.
    fn sampler(&self) -> impl FnMut(&mut Generator, &mut [Moments]) {
        let RealValues { height, draws, .. } = *self.study;
        let mut truth = TrueValues::new(self.shape, height);
        let mut noise = vec![0.0; self.shape.width(height)];
        move |random, moments| {
            truth.grow_uniform(random);
            for (depth, moments) in (0..).zip(moments.chunks_mut(ERRORS.len())) {
                let noise = &mut noise[..self.shape.width(depth)];
                let mut sums = [0.0; ERRORS.len()];
                for _ in 0..draws {
                    noise.fill_with(|| normal(random));
                    let errors = self.errors(&truth, depth, noise);
                    sums.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error);
                }
                moments.iter_mut().zip(sums).for_each(|(m, sum)| m.add(sum / f64::from(draws)));
            }
        }
    }

    /// The [`ERRORS`] of one search. `noise` has a standard deviation of one.
    fn errors(&self, truth: &TrueValues, depth: u32, noise: &[f64]) -> [f64; ERRORS.len()] {
        let (root, horizon) = (truth.level(0)[0], truth.level(depth));
        let seen = |size: f64| move |node: usize| horizon[node] + size * noise[node];
        let disagree = |a: f64, b: f64| f64::from((a > self.threshold) != (b > self.threshold));
        let (plain, held) = (seen(self.study.noise), seen(self.held_noise[depth as usize]));

        let found = self.shape.search(depth, plain);
        let misjudged =
            horizon.iter().enumerate().map(|(node, &value)| disagree(value, plain(node)));
        [
            (found.value - root).abs(),
            found.best.map_or(f64::NAN, |best| f64::from(truth.level(1)[best] < root)),
            disagree(found.value, root),
            misjudged.sum::<f64>() / horizon.len() as f64,
            disagree(self.shape.search(depth, held).value, root),
        ]
    }
}
