//! Ratios with their intervals: the scale that shows them, and how they are written.

use std::ops::Range;

/// An interval is too wide to set the scale if it is this many times as wide as the median row's.
const WIDE_BY_MEDIAN: f64 = 4.0;
/// It is also too wide if one end is this many times the other.
const WIDE_BY_ENDS: f64 = 100.0;
/// How many times further the scale may reach, to show such an interval whole.
const STRETCH: f64 = 1.5;
/// How far the scale reaches beyond each tick, as a share of the distance between the two ticks.
/// That leaves room for their labels.
const OVERHANG: f64 = 0.36;

/// The changes that may have a tick, from fine to coarse.
const PERCENTS: [f64; 9] = [1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0, 50.0];
const FACTORS: [f64; 6] = [2.0, 3.0, 5.0, 10.0, 30.0, 100.0];

/// A ratio, where 1 is no change.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    /// The estimate.
    pub mean: f64,
    /// The ends of its 95% interval. A very wide one is clipped, with arrows.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// Whether the mean is neither negative nor NaN.
    pub(super) fn has_value(&self) -> bool {
        self.mean >= 0.0
    }

    /// The interval's ends in order, and not below zero. `None` if either is NaN.
    pub(super) fn ends(&self) -> Option<(f64, f64)> {
        let (a, b) = self.interval.filter(|(a, b)| !a.is_nan() && !b.is_nan())?;
        Some((a.min(b).max(0.0), a.max(b).max(0.0)))
    }
}

/// The labelled ticks of a logarithmic axis: a fall and a rise.
pub(super) struct Scale(pub(super) [(f64, String); 2]);

impl Scale {
    /// The finest scale that shows the ratios of these rows, or else the coarsest.
    pub(super) fn new(rows: &[Vec<Ratio>]) -> Self {
        let (low, high) = range(rows);
        let percent = |n: f64| (1.0 + n / 100.0, signed(n, &format!("{}%", n.abs())));
        let times = |n: f64| Self([n.recip(), n].map(|it| (it, factor(it, 0))));
        let percents = PERCENTS.into_iter().map(|n| Self([percent(-n), percent(n)]));
        let mut scales = percents.chain(FACTORS.map(times));
        let fitting = scales.find(|it| it.range().start <= low && high <= it.range().end);
        fitting.unwrap_or_else(|| times(FACTORS[FACTORS.len() - 1]))
    }

    pub(super) fn range(&self) -> Range<f64> {
        let [(fall, _), (rise, _)] = self.0;
        let overhang = (rise / fall).powf(OVERHANG);
        fall / overhang..rise * overhang
    }

    /// The ratio, or the end of the scale if it lies beyond.
    pub(super) fn clamp(&self, ratio: f64) -> f64 {
        ratio.clamp(self.range().start, self.range().end)
    }
}

/// The least and the greatest ratio to show. A very wide interval is left out. So is its mean,
/// unless the interval shows a change.
fn range(rows: &[Vec<Ratio>]) -> (f64, f64) {
    let spread = |ratio: &Ratio| ratio.ends().map_or(0.0, |(low, high)| (high / low).ln());
    let widest = |row: &Vec<Ratio>| row.iter().map(spread).fold(0.0, f64::max);
    let mut spreads = Vec::from_iter(rows.iter().map(widest).filter(|&spread| spread > 0.0));
    spreads.sort_by(f64::total_cmp);
    let median = spreads.get(spreads.len().saturating_sub(1) / 2).unwrap_or(&0.0);
    let limit = (WIDE_BY_MEDIAN * median).min(WIDE_BY_ENDS.ln());

    let (mut needed, mut wanted) = (Vec::new(), Vec::new());
    let all = rows.concat();
    let are_all_wide = all.iter().all(|ratio| spread(ratio) > limit);
    for ratio in all {
        let (low, high) = ratio.ends().unwrap_or((ratio.mean, ratio.mean));
        if spread(&ratio) <= limit {
            needed.extend([low, ratio.mean, high]);
        } else if are_all_wide || low > 1.0 || high < 1.0 {
            needed.push(ratio.mean);
        }
        wanted.extend([low, ratio.mean, high]);
    }
    needed.retain(|ratio| ratio.ln().is_finite());
    let reach = needed.iter().map(|ratio| ratio.ln().abs()).fold(0.0, f64::max);
    wanted.retain(|ratio| ratio.ln().abs() <= STRETCH * reach);
    let low = wanted.iter().copied().fold(1.0, f64::min);
    (low, wanted.iter().copied().fold(1.0, f64::max))
}

/// A ratio and its interval as text: "−4.2%" and "[−6.0, −2.3]", or "×2.5" and "[+80.0%, ×3.5]".
pub(super) fn figure(ratio: Ratio) -> String {
    let is_small = |ratio: f64| ratio > 0.5 && ratio < 2.0;
    let change = |ratio: f64, unit: &str| {
        if !is_small(ratio) {
            return factor(ratio, usize::from(ratio > 0.01 && ratio < 100.0));
        }
        let percent = ((ratio - 1.0) * 1000.0).round() / 10.0;
        signed(percent, &format!("{:.1}{unit}", percent.abs()))
    };
    let interval = ratio.ends().map(|(low, high)| {
        let unit = if [low, ratio.mean, high].into_iter().all(is_small) { "" } else { "%" };
        format!(" [{}, {}]", change(low, unit), change(high, unit))
    });
    change(ratio.mean, "%") + &interval.unwrap_or_default()
}

fn signed(value: f64, magnitude: &str) -> String {
    match value {
        0.0 => magnitude.into(),
        ..0.0 => format!("−{magnitude}"),
        _ => format!("+{magnitude}"),
    }
}

/// "×2" for twice, and "÷2" for half.
fn factor(ratio: f64, decimals: usize) -> String {
    let (sign, times) = if ratio < 1.0 { ('÷', ratio.abs().recip()) } else { ('×', ratio) };
    match times {
        f64::INFINITY => format!("{sign}∞"),
        1e4.. => format!("{sign}{times:.0e}"),
        _ => format!("{sign}{times:.decimals$}"),
    }
}

#[test]
fn figures_are_percentages_up_to_a_factor_of_two() {
    let text = |mean, low, high| figure(Ratio { mean, interval: Some((low, high)) });
    assert_eq!(text(0.958, 0.94, 1.023), "−4.2% [−6.0, +2.3]");
    assert_eq!(text(0.9999, 1.0, 1.0), "0.0% [0.0, 0.0]");
    assert_eq!(text(2.5, 1.8, 3.5), "×2.5 [+80.0%, ×3.5]");
    assert_eq!(text(0.25, 0.001, 2e7), "÷4.0 [÷1000, ×2e7]");
    assert_eq!(text(1.1, -3.0, f64::INFINITY), "+10.0% [÷∞, ×∞]");
}
