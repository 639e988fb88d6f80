//! How figures are written. Estimates come in as logarithms.

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::MISSING;

use super::comparison::Comparison;

/// An interval that ends above this multiple of the mean is written as unbounded.
const LARGEST_BOUND: f64 = 1000.0;

/// A gap wider than this is written as a multiple, and not as a percentage.
const LEAST_MULTIPLE: f64 = 2.5;

/// "1.87 [1.80, 1.94]".
pub(super) fn ratio(estimate: Option<Estimate>) -> String {
    estimate.map_or(MISSING.into(), |e| with_interval(e, |ratio| format!("{ratio:.2}")))
}

/// "-12.0% [-15.1%, -8.8%]", or "×7.12 [6.80, 7.46]".
pub(super) fn change(estimate: Estimate) -> String {
    if estimate.mean > LEAST_MULTIPLE.ln() {
        return format!("×{}", ratio(Some(estimate)));
    }
    with_interval(estimate, |ratio| format!("{:+.1}%", 100.0 * (ratio - 1.0)))
}

/// "WK takes 12.0% less time than GK (8.8% to 15.1%)", for a comparison whose candidate is faster.
pub(super) fn saving(Comparison { contrast, time, .. }: &Comparison) -> String {
    let ([candidate, reference], condition) = (contrast.sides(), contrast.condition());
    let (low, high) = time.interval().unwrap_or((time.mean, time.mean));
    let logs = [time.mean, high, low];
    if time.mean < -LEAST_MULTIPLE.ln() {
        let [mean, least, most] = logs.map(|log| (-log).exp());
        let range = format!("({least:.2} to {most:.2})");
        return format!("{candidate} is {mean:.2} times as fast as {reference} {range}{condition}");
    }
    let [mean, least, most] = logs.map(|log| 100.0 * (1.0 - log.exp()));
    let range = format!("({least:.1}% to {most:.1}%)");
    format!("{candidate} takes {mean:.1}% less time than {reference} {range}{condition}")
}

/// "12.3 [11.9, 12.7]", for the arithmetic mean of a share.
pub(super) fn share(estimate: Estimate) -> String {
    arithmetic(estimate, |share| format!("{:.1}", 100.0 * share))
}

/// "1.23 [1.19, 1.27]", for the arithmetic mean of a count.
pub(super) fn count(estimate: Estimate) -> String {
    arithmetic(estimate, |count| scaled(count, &[(1.0, "")]))
}

/// An interval is cut at zero, below which no count can be.
fn arithmetic(estimate: Estimate, write: fn(f64) -> String) -> String {
    let mean = write(estimate.mean);
    match estimate.interval() {
        Some((low, high)) => format!("{mean} [{}, {}]", write(low.max(0.0)), write(high)),
        None => mean,
    }
}

fn with_interval(estimate: Estimate, write: impl Fn(f64) -> String) -> String {
    let mean = write(estimate.mean.exp());
    match estimate.ratio_interval() {
        Some((low, high)) if high > LARGEST_BOUND * estimate.mean.exp() => {
            format!("{mean} [{}, ∞]", write(low))
        }
        Some((low, high)) => format!("{mean} [{}, {}]", write(low), write(high)),
        None => mean,
    }
}

/// "1.23 M".
pub(super) fn quantity(value: f64) -> String {
    scaled(value, &[(1e9, " G"), (1e6, " M"), (1e3, " k"), (1.0, "")])
}

/// "12.3 ms".
pub(super) fn seconds(value: f64) -> String {
    scaled(value, &[(1.0, " s"), (1e-3, " ms"), (1e-6, " µs")])
}

/// Three digits, in the first unit that the value reaches.
fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let reached = units.iter().find(|(size, _)| value >= 0.9995 * size);
    let (size, unit) = reached.unwrap_or(&units[units.len() - 1]);
    let value = value / size;
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}{unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_digits_are_kept_across_units() {
        let written = [7.0, 999.6, 12_345.0, 123_456_789.0].map(quantity);
        assert_eq!(written, ["7.00", "1.00 k", "12.3 k", "123 M"]);
        assert_eq!([0.000_02, 0.25, 4000.0].map(seconds), ["20.0 µs", "250 ms", "4000 s"]);
    }
}
