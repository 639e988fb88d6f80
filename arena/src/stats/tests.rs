use leiserchess_support::random::{Random, Reduction};

use super::elo::elo_of_score;
use super::*;

const MODELS: [EloModel; 2] = [EloModel::Logistic, EloModel::Normalized];

fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// Draws a pair whose five scores have these chances in 100.
fn add_random_pair(pairs: &mut Pairs, percentages: [usize; 5], random: &mut Random) {
    let draw = random.below(100);
    pairs.0[(0..5).find(|&last| draw < percentages[..=last].iter().sum()).unwrap()] += 1;
}

#[test]
fn known_log_likelihood_ratios() {
    let logistic = Sprt::new(EloModel::Logistic, 0.0, 5.0).unwrap();
    assert_near(logistic.llr_of_games(880, 759, 1863), 2.95, 0.005);
    let normalized = Sprt::new(EloModel::Normalized, 0.0, 2.0).unwrap();
    let llr = normalized.llr(&Pairs([379, 10170, 21828, 10640, 343]));
    // The usual closed forms give 2.946, but fail when the variance is small. Maximising the
    // likelihood directly over the standard deviation gives 2.945495.
    assert_near(llr, 2.946, 0.001);
    assert_near(llr, 2.945_495, 1e-6);
    assert_near(normalized.bounds().1, 19_f64.ln(), 1e-12);
    let uneven = normalized.with_error_rates(0.05, 0.1).unwrap();
    assert_near(uneven.bounds().0, -2.251, 0.001);
    assert_near(uneven.bounds().1, 2.890, 0.001);
}

#[test]
fn a_large_sample_gets_the_normal_interval() {
    // The mean is 0.55 and the variance 0.085, so the standard error is 0.002915.
    let elo = Pairs([1000, 1500, 3500, 2500, 1500]).elo().unwrap();
    assert_near(elo.estimate, 34.86, 0.005);
    assert_near(elo.low, 30.85, 0.02);
    assert_near(elo.high, 38.87, 0.02);
    assert_near(elo.normalized.unwrap(), 42.13, 0.005);
    // This mean is 1.414 standard errors above a half.
    assert_near(Pairs([0, 2450, 5000, 2550, 0]).elo().unwrap().superiority, 0.921, 0.001);
}

#[test]
fn even_pairs_leave_room_for_a_result_that_was_not_seen() {
    // Losing both games with chance p goes unseen in 50 pairs with likelihood (1 - p)^50.
    let p = 1.0 - (-1.9207_f64 / 50.0).exp();
    let elo = Pairs([0, 0, 50, 0, 0]).elo().unwrap();
    assert_eq!((elo.estimate, elo.superiority, elo.normalized), (0.0, 0.5, None));
    assert_near(elo.low, elo_of_score(0.5 - p / 2.0), 0.1);
}

#[test]
fn every_lopsided_sample_gives_finite_mirrored_figures() {
    assert_eq!(Pairs::default().elo(), None);
    for size in [1, 50, 500_000] {
        for present in 1..32 {
            let counts = std::array::from_fn(|score| size * (present >> score & 1));
            let (pairs, mirror) = (Pairs(counts), Pairs(std::array::from_fn(|i| counts[4 - i])));
            let (elo, mirrored) = (pairs.elo().unwrap(), mirror.elo().unwrap());
            assert!(-5000.0 < elo.low && elo.low < elo.estimate, "{pairs:?}: {elo:?}");
            assert_near(elo.high, -mirrored.low, 0.01);
            assert_near(elo.superiority, 1.0 - mirrored.superiority, 1e-6);
            for (model, bound) in MODELS.into_iter().flat_map(|m| [(m, 2.0), (m, 200.0)]) {
                let llr = Sprt::new(model, 0.0, bound).unwrap().llr(&pairs);
                let mirrored = Sprt::new(model, -bound, 0.0).unwrap().llr(&mirror);
                assert_near(llr, -mirrored, 1e-3 * (1.0 + llr.abs()));
            }
        }
    }
}

#[test]
fn one_pair_proves_nothing_and_a_long_sweep_does() {
    let one = Pairs([0, 0, 0, 0, 1]).elo().unwrap();
    assert!(one.clean_sweep && one.low < 0.0 && one.estimate > 0.0);
    let [sweep, one_draw] = [[0, 0, 0, 0, 50], [0, 0, 0, 1, 49]].map(|c| Pairs(c).elo().unwrap());
    assert!(sweep.estimate > one_draw.estimate && sweep.low > one_draw.low && sweep.low > 400.0);
    for model in MODELS {
        let test = Sprt::new(model, 0.0, 5.0).unwrap();
        assert_eq!(test.llr(&Pairs::default()), 0.0);
        assert_eq!(test.verdict(&Pairs([0, 0, 0, 0, 1])), None);
        assert_eq!(test.verdict(&Pairs([0, 0, 0, 0, 500])), Some(Verdict::H1));
        assert_eq!(test.verdict(&Pairs([500, 0, 0, 0, 0])), Some(Verdict::H0));
        assert_eq!(test.verdict(&Pairs([0, 0, 50_000, 0, 0])), Some(Verdict::H0));
    }
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let mut random = Random::stream(1, 0, Reduction::Modulo);
    for (percentages, score) in [([20, 5, 40, 5, 30], 0.55), ([1, 1, 14, 4, 80], 0.9025)] {
        let covers = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..50).for_each(|_| add_random_pair(&mut pairs, percentages, &mut random));
            let elo = pairs.elo().unwrap();
            (elo.low..elo.high).contains(&elo_of_score(score))
        };
        // Three standard errors of the count.
        assert_near((0..600).filter(covers).count() as f64, 570.0, 16.0);
    }
}

#[test]
fn equal_engines_pass_the_test_about_as_often_as_alpha() {
    let mut random = Random::stream(2, 0, Reduction::Modulo);
    for model in MODELS {
        let test = Sprt::new(model, 0.0, 60.0).unwrap().with_error_rates(0.1, 0.1).unwrap();
        let passes = |_: &u32| {
            let mut pairs = Pairs::default();
            while test.verdict(&pairs).is_none() {
                add_random_pair(&mut pairs, [22, 3, 50, 3, 22], &mut random);
            }
            test.verdict(&pairs) == Some(Verdict::H1)
        };
        // Three standard errors of the count.
        assert_near((0..200).filter(passes).count() as f64, 20.0, 13.0);
    }
}
