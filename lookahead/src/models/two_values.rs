//! Beal's model: every position is won or lost.

use leiserchess_support::plot::{Chart, XAxis};
use leiserchess_support::statistics::Estimate;
use rand::RngExt;
use serde_json::json;

use super::complete::Shape;
use super::roots::{bisect, loss_probability};
use crate::error::Result;
use crate::results::{Cell, Records, StudyResults, curve};
use crate::sampling::{Generator, Moments, Seed, sample};
use crate::study::{DEFAULT_SEED, Study};
use crate::tree::Player;
use crate::{checks, memory};

/// Beal's model, in which positions are independently won or lost, and the evaluation misjudges
/// the same share of them at every depth.
///
/// Its tables are `errors`, by a recurrence and by sampling, and `constants`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TwoValues {
    /// The moves in each position.
    pub branching: u32,
    /// The deepest search.
    pub depth: u32,
    /// The share of positions that the evaluation misjudges.
    pub static_error: f64,
    /// The trees to sample at each depth; with 0, there is only the recurrence.
    pub trees: u64,
    /// The seed of everything random.
    pub seed: u64,
}

impl Default for TwoValues {
    fn default() -> Self {
        Self { branching: 2, depth: 10, static_error: 0.1, trees: 20_000, seed: DEFAULT_SEED }
    }
}

/// The chances of the two kinds of error.
#[derive(Clone, Copy)]
struct Rates {
    /// That a lost position is judged won.
    false_win: f64,
    /// That a won position is judged lost.
    false_loss: f64,
}

impl Rates {
    /// The rates one level nearer the root, where `c` of all positions are lost.
    fn backed_up(self, c: f64, branching: i32) -> Self {
        let rightly_won = (1.0 - c) * (1.0 - self.false_loss);
        let judged_won = c * self.false_win + rightly_won;
        Self {
            false_win: 1.0 - (1.0 - self.false_loss).powi(branching),
            false_loss: (judged_won.powi(branching) - rightly_won.powi(branching)) / (1.0 - c),
        }
    }

    fn error(self, c: f64) -> f64 {
        c * self.false_win + (1.0 - c) * self.false_loss
    }
}

impl Study for TwoValues {
    const NAME: &'static str = "two-values";

    fn check(&self) -> Result {
        checks::within("branching", self.branching, checks::BRANCHING)?;
        checks::within("depth", self.depth, 0..=leiserchess_engine::MAX_DEPTH)?;
        // Half the errors must fall on lost positions, which are the fewer.
        let most = (2e4 * loss_probability(self.branching)).floor() / 1e4;
        let name = format!("with branching {}, static-error", self.branching);
        checks::within(&name, self.static_error, 0.0..=most)?;
        if self.trees > 0 {
            checks::within("trees, unless 0,", self.trees, checks::SAMPLES)?;
            memory::check_tree(self.branching, "depth", self.depth, size_of::<Leaf>())?;
        }
        Ok(())
    }

    fn run(&self) -> Result<StudyResults> {
        self.check()?;
        let c = loss_probability(self.branching);
        let exact = self.static_rates(c).map(|rates| self.recurrence(rates, c));
        let sampled: Vec<_> = (0..=self.depth).map(|depth| self.sample(depth, c)).collect();
        let rows = sampled.iter().enumerate().map(|(depth, sampled)| {
            vec![
                ("depth", Cell::key(depth)),
                ("equal_rates", Cell::Exact(exact[0][depth])),
                ("equal_rates_sampled", Cell::Sampled(sampled[0].mean())),
                ("equal_shares", Cell::Exact(exact[1][depth])),
                ("equal_shares_sampled", Cell::Sampled(sampled[1].mean())),
            ]
        });
        let Self { branching, depth, static_error, trees, seed } = *self;
        Ok(StudyResults {
            study: Self::NAME,
            settings: json!({
                "branching": branching, "depth": depth, "static_error": static_error,
                "trees": trees, "seed": seed,
            }),
            tables: vec![
                Records::new(
                    "errors",
                    "The chance of misjudging the root, ± one standard error",
                    rows,
                ),
                self.constants(c),
            ],
            charts: vec![("errors", self.chart(&exact))],
        })
    }
}

/// Whether a leaf is lost for its mover: in truth, and as each of the two evaluations has it.
type Leaf = [bool; 3];

impl TwoValues {
    /// The two ways to make up the static error: from equal rates, and from equal shares.
    fn static_rates(&self, c: f64) -> [Rates; 2] {
        let error = self.static_error;
        [
            Rates { false_win: error, false_loss: error },
            Rates { false_win: error / 2.0 / c, false_loss: error / 2.0 / (1.0 - c) },
        ]
    }

    /// The root's error at each depth.
    fn recurrence(&self, rates: Rates, c: f64) -> Vec<f64> {
        let next = |rates: &Rates| Some(rates.backed_up(c, self.branching as i32));
        let levels = std::iter::successors(Some(rates), next);
        levels.take(self.depth as usize + 1).map(|rates| rates.error(c)).collect()
    }

    fn sample(&self, depth: u32, c: f64) -> Vec<Moments> {
        let shape = Shape { branching: self.branching as usize, two_players: true };
        let rates = self.static_rates(c);
        let draw_leaf = move |random: &mut Generator| {
            let (lost, luck) = (random.random::<f64>() < c, random.random::<f64>());
            let judge = |r: Rates| lost != (luck < if lost { r.false_win } else { r.false_loss });
            [lost, judge(rates[0]), judge(rates[1])]
        };
        sample(Seed::new(self.seed).branch(depth), self.trees, rates.len(), || {
            let mut leaves = vec![Leaf::default(); shape.width(depth)];
            let max_moves = shape.player(depth) == Player::Max;
            move |random, moments| {
                leaves.fill_with(|| draw_leaf(random));
                let root = |view: usize| {
                    shape.search(depth, |leaf| f64::from(leaves[leaf][view] != max_moves)).value
                };
                let truth = root(0);
                for (view, errors) in (1..).zip(moments) {
                    errors.add(f64::from(root(view) != truth));
                }
            }
        })
    }

    /// Over two plies, a share F of losses becomes (1 − (1 − F)^b)^b. Where that has a slope above
    /// one, errors grow.
    fn constants(&self, c: f64) -> Records {
        let b = self.branching as i32;
        let slope = |share: f64| {
            let kept = 1.0 - share;
            f64::from(b * b) * (1.0 - kept.powi(b)).powi(b - 1) * kept.powi(b - 1)
        };
        let linear_error = self.static_error * slope(c).powf(f64::from(self.depth) / 2.0);
        let row = vec![
            ("loss_probability", Cell::Exact(c)),
            ("growth", Cell::Exact(slope(c))),
            ("growth_from", Cell::Exact(bisect(0.0, c, |share| slope(share) < 1.0))),
            ("growth_to", Cell::Exact(bisect(c, 1.0, |share| slope(share) > 1.0))),
            ("linear_error", Cell::Exact(linear_error)),
        ];
        Records::new("constants", "How a small error grows over two plies", [row])
    }

    fn chart(&self, exact: &[Vec<f64>; 2]) -> Chart {
        let series = ["equal rates", "equal shares"].iter().zip(exact).enumerate();
        let series = series.map(|(index, (name, errors))| {
            let points =
                errors.iter().map(|&mean| Estimate { mean, count: 1, standard_error: 0.0 });
            curve(name, (index, index), points)
        });
        Chart {
            title: "Two values: error at the root".into(),
            subtitle: format!("Branching {}, static error {}", self.branching, self.static_error),
            y_label: "Chance of misjudging the root".into(),
            x_axis: XAxis::steps("Depth", 0..=self.depth),
            joined: true,
            series: series.collect(),
        }
    }
}
