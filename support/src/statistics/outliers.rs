//! Outliers by Iglewicz and Hoaglin's modified z-score, which is robust to the outliers themselves.

/// Turns a median absolute deviation into a standard deviation, for normal data.
const DEVIATIONS_PER_MAD: f64 = 1.4826;
const THRESHOLD: f64 = 3.5;
const FEWEST_VALUES: usize = 3;

/// The median of at least one value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The indices of the values that lie far from the median, and at least `least_distance` from it.
/// Without that floor, a few values that agree closely would make outliers of all the others.
pub fn outliers(values: &[f64], least_distance: f64) -> Vec<usize> {
    if values.len() < FEWEST_VALUES {
        return Vec::new();
    }
    let centre = median(values.iter().copied());
    let spread = DEVIATIONS_PER_MAD * median(values.iter().map(|value| (value - centre).abs()));
    let limit = least_distance.max(THRESHOLD * spread);
    (0..values.len()).filter(|&index| (values[index] - centre).abs() > limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_values_beyond_both_limits_are_outliers() {
        assert_eq!((median([3.0, 1.0, 2.0]), median([4.0, 1.0, 2.0, 3.0])), (2.0, 2.5));
        // The median is 10 and the MAD 1, so the limit is 5.19.
        assert_eq!(outliers(&[9.0, 10.0, 15.1, 11.0, 10.0, 4.7, 10.0], 0.0), [5]);
        assert_eq!(outliers(&[10.0, 10.0, 10.0, 10.1, 12.0], 1.0), [4]);
        assert_eq!(outliers(&[1.0, 100.0], 0.0), [0; 0]);
    }
}
