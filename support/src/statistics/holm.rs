//! Holm's correction for making many comparisons.

/// Which hypotheses to reject, so that the chance of rejecting any true one is at most `alpha`.
/// It holds however the tests depend on each other.
pub fn holm(p_values: &[f64], alpha: f64) -> Vec<bool> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut rejected = vec![false; p_values.len()];
    for (rank, index) in order.into_iter().enumerate() {
        if p_values[index] > alpha / (p_values.len() - rank) as f64 {
            break;
        }
        rejected[index] = true;
    }
    rejected
}

#[cfg(test)]
mod tests {
    use super::holm;

    #[test]
    fn it_steps_down_and_stops_at_the_first_failure() {
        // The thresholds are 0.0125, 0.0167, 0.025 and 0.05: 0.04 would pass, but 0.03 fails first.
        assert_eq!(holm(&[0.015, 0.04, 0.03, 0.005], 0.05), [true, false, false, true]);
    }
}
