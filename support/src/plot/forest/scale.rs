//! The logarithmic scale that a forest plot's panels share, and how ratios are written.

use super::super::canvas::SMALL;
use super::super::fit::width_of;
use super::{ForestRow, Ratio};

/// The scale covers at least the first ratio and its inverse, and at most the second.
const LEAST_REACH: f64 = 1.01;
const MOST_REACH: f64 = 1000.0;
/// An interval is too wide to set the scale if it is this many times as wide as the median row's,
/// or if the ratio of its ends is above the second number.
const WIDE_BY_MEDIAN: f64 = 4.0;
const WIDE_BY_ENDS: f64 = 100.0;
/// How many times further the scale may reach, to show such an interval whole.
const STRETCH: f64 = 1.5;

/// The steps between ticks, from fine to coarse.
const PERCENTS: [f64; 10] = [0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0, 50.0];
const FACTORS: [f64; 7] = [2.0, 3.0, 5.0, 10.0, 30.0, 100.0, MOST_REACH];
const MOST_TICKS: usize = 9;
/// The least share of a panel that the range keeps when the scale makes room for labels.
const LEAST_SHARE: f64 = 0.45;
/// The pixels left empty at each end of a panel.
pub(super) const PADDING: i32 = 5;

/// Maps ratios to pixels from a panel's left edge.
pub(super) struct Scale {
    /// The ratio and label of each tick, from left to right.
    pub(super) ticks: Vec<(f64, String)>,
    /// Whether the panel is wide enough for the labels.
    pub(super) labels_fit: bool,
    no_change: f64,
    pixels_per_log: f64,
    width: i32,
}

impl Scale {
    /// The scale with the finest ticks whose labels fit. A narrow panel does without the label of
    /// no change, and then without any.
    pub(super) fn new(rows: &[&ForestRow], width: i32) -> Self {
        let (low, high) = range(rows);
        let percents = PERCENTS.iter().filter(|_| low > 0.5 && high < 2.0).map(|&step| {
            let label = move |n| signed(n * step, &format!("{}%", f64::abs(n * step)));
            ticks(low, high, |n| 1.0 + n * step / 100.0, label)
        });
        let factors = FACTORS
            .iter()
            .map(|&step| ticks(low, high, |n| step.powf(n), |n| factor(step.powf(n), 0)));
        let choices = percents.chain(factors).filter(|ticks| ticks.len() <= MOST_TICKS);
        let with = |ticks, labelled| Self::with(ticks, (low, high), width, labelled);
        let without_zero = choices.clone().map(|mut ticks| {
            ticks.iter_mut().filter(|tick| tick.0 == 1.0).for_each(|tick| tick.1.clear());
            ticks
        });
        let least = LEAST_SHARE * f64::from(width) / (high / low).ln();
        let mut scales = choices.clone().chain(without_zero).map(|ticks| with(ticks, true));
        let labelled = scales.find(|scale| scale.labels_fit && scale.pixels_per_log >= least);
        labelled.unwrap_or_else(|| with(choices.min_by_key(Vec::len).unwrap_or_default(), false))
    }

    /// The largest scale that keeps the range and the ticks' labels inside the panel.
    fn with(
        ticks: Vec<(f64, String)>,
        (low, high): (f64, f64),
        width: i32,
        labelled: bool,
    ) -> Self {
        let half = |label: &str| f64::from(width_of(label, SMALL)) / 2.0;
        let padding = f64::from(PADDING + 4);
        let margin = |label| if labelled { half(label) + 2.0 } else { padding };
        let mut marks = vec![(low.ln(), padding), (high.ln(), padding)];
        marks.extend(ticks.iter().map(|(ratio, label)| (ratio.ln(), margin(label))));
        let pairs = marks.iter().flat_map(|left| marks.iter().map(move |right| (left, right)));
        let pixels_per_log = pairs
            .filter(|(left, right)| left.0 < right.0)
            .map(|(left, right)| (f64::from(width) - left.1 - right.1) / (right.0 - left.0))
            .fold(f64::MAX, f64::min)
            .max(f64::MIN_POSITIVE);
        let no_change =
            marks.iter().map(|(log, margin)| margin - log * pixels_per_log).fold(0.0, f64::max);
        let apart = |pair: &[&(f64, String)]| {
            let [(left, left_label), (right, right_label)] = [pair[0], pair[1]];
            let gap = if *left == 1.0 || *right == 1.0 { 2.0 } else { 8.0 };
            (right / left).ln() * pixels_per_log >= half(left_label) + half(right_label) + gap
        };
        let shown = Vec::from_iter(ticks.iter().filter(|tick| !tick.1.is_empty()));
        let labels_fit = labelled && shown.windows(2).all(apart);
        Self { ticks, labels_fit, no_change, pixels_per_log, width }
    }

    /// Where a ratio is, and whether it is off the scale and so was moved to its end.
    pub(super) fn place(&self, ratio: f64) -> (i32, bool) {
        let x = (self.no_change + ratio.max(0.0).ln() * self.pixels_per_log).round() as i32;
        let inside = x.min(self.width - PADDING).max(PADDING);
        (inside, inside != x)
    }
}

/// The ticks from `low` to `high`, and at least one on each side of no change. `ratio` and `label`
/// take a number of steps.
fn ticks(
    low: f64,
    high: f64,
    ratio: impl Fn(f64) -> f64,
    label: impl Fn(f64) -> String,
) -> Vec<(f64, String)> {
    let most = MOST_TICKS as i32;
    let steps = (-most..=most).map(f64::from);
    let shown = steps.filter(|&n| n.abs() <= 1.0 || (low..=high).contains(&ratio(n)));
    shown.map(|n| (ratio(n), if n == 0.0 { "0".into() } else { label(n) })).collect()
}

/// The least and the greatest ratio to show. Very wide intervals are left out, and so are their
/// means if they include no change.
fn range(rows: &[&ForestRow]) -> (f64, f64) {
    let ratios = |row: &ForestRow| Vec::from_iter(row.ratios.iter().flatten().copied());
    let spread = |ratio: &Ratio| ratio.ends().map_or(0.0, |(low, high)| (high / low).ln());
    let widest = |row: &&ForestRow| ratios(row).iter().map(spread).fold(0.0, f64::max);
    let mut spreads = Vec::from_iter(rows.iter().map(widest).filter(|&spread| spread > 0.0));
    spreads.sort_by(f64::total_cmp);
    let median = spreads.get(spreads.len().saturating_sub(1) / 2).unwrap_or(&0.0);
    let limit = (WIDE_BY_MEDIAN * median).min(WIDE_BY_ENDS.ln());

    let (mut needed, mut wanted) = (Vec::new(), Vec::new());
    let all = Vec::from_iter(rows.iter().flat_map(|row| ratios(row)));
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
    let low = wanted.iter().copied().fold(LEAST_REACH.recip(), f64::min);
    let high = wanted.iter().copied().fold(LEAST_REACH, f64::max);
    (low.max(MOST_REACH.recip()), high.min(MOST_REACH))
}

/// A ratio and its interval as text: "−4.2%" and "[−6.0, −2.3]", or "×2.5" and "[+80.0%, ×3.5]".
pub(super) fn figure(ratio: Ratio) -> [String; 2] {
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
        format!("[{}, {}]", change(low, unit), change(high, unit))
    });
    [change(ratio.mean, "%"), interval.unwrap_or_default()]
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
    let text = |mean, low, high| figure(Ratio { mean, interval: Some((low, high)) }).join(" ");
    assert_eq!(text(0.958, 0.94, 1.023), "−4.2% [−6.0, +2.3]");
    assert_eq!(text(0.9999, 1.0, 1.0), "0.0% [0.0, 0.0]");
    assert_eq!(text(2.5, 1.8, 3.5), "×2.5 [+80.0%, ×3.5]");
    assert_eq!(text(0.25, 0.001, 2e7), "÷4.0 [÷1000, ×2e7]");
    assert_eq!(text(1.1, -3.0, f64::INFINITY), "+10.0% [÷∞, ×∞]");
}
