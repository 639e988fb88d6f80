//! Small seeded samples against the values of an independent implementation.

use serde_json::Value;

use super::{found, rows};
use crate::Granularity::{Classes, Infinite};
use crate::{Heuristic, Maximax, Maze, MazeSearch, RealValues, TwoValues};

/// A sampled column must lie within four combined standard errors of `expected` ± `error`.
#[track_caller]
fn agrees(row: &Value, column: &str, expected: f64, error: f64) {
    let ours = row[format!("{column}_se")].as_f64().unwrap();
    let gap = (row[column].as_f64().unwrap() - expected).abs();
    assert!(gap <= 4.0 * ours.hypot(error), "{column} should be {expected}: {row}");
    assert!(ours < 0.1 * expected.max(0.1), "{column} is too uncertain to fail: {row}");
}

#[track_caller]
fn equals(row: &Value, column: &str, expected: f64) {
    let gap = (row[column].as_f64().unwrap() - expected).abs();
    assert!(gap <= 1e-4, "{column} should be {expected}: {row}");
}

#[test]
fn two_values() {
    let results = found(&TwoValues { trees: 2000, ..TwoValues::default() });
    for (depth, rates, shares) in [
        (0, 0.1, 0.1),
        (1, 0.1165, 0.1186),
        (4, 0.1927, 0.1880),
        (9, 0.3125, 0.3234),
        (10, 0.3932, 0.3475),
    ] {
        let row = &results["errors"][depth];
        equals(row, "equal_rates", rates);
        equals(row, "equal_shares", shares);
        agrees(row, "equal_rates_sampled", rates, 0.0);
        agrees(row, "equal_shares_sampled", shares, 0.0);
    }
    let constants = &results["constants"][0];
    equals(constants, "loss_probability", 0.3820);
    equals(constants, "growth", 1.5279);
    equals(constants, "growth_from", 0.1624);
    equals(constants, "growth_to", 0.7304);
    equals(constants, "linear_error", 0.8326);
}

#[test]
fn the_recurrence_fits_sampled_trees_of_other_branching() {
    let results = found(&TwoValues { branching: 4, depth: 4, trees: 4000, ..TwoValues::default() });
    for row in rows(&results, "errors") {
        agrees(row, "equal_rates_sampled", row["equal_rates"].as_f64().unwrap(), 0.0);
        agrees(row, "equal_shares_sampled", row["equal_shares"].as_f64().unwrap(), 0.0);
    }
}

#[test]
fn real_values() {
    let results = found(&RealValues { trees: 2000, draws: 2, ..RealValues::default() });
    assert!(results["errors"][0]["move_error"].is_null());
    let columns = ["position_error", "move_error", "two_value_error", "static_error", "held_error"];
    for (depth, errors, held_noise) in [
        (1, [0.0733, 0.3362, 0.3354, 0.3301, 0.1180], 0.0192),
        (4, [0.0479, 0.3288, 0.3461, 0.2314, 0.1885], 0.0364),
        (9, [0.0384, 0.3108, 0.3138, 0.0986, 0.3155], 0.1014),
        (10, [0.0371, 0.3071, 0.3167, 0.0798, 0.3475], 0.1254),
    ] {
        let row = &results["errors"][depth];
        columns
            .into_iter()
            .zip(errors)
            .for_each(|(column, error)| agrees(row, column, error, 1e-4));
        equals(row, "held_noise", held_noise);
    }
}

#[test]
fn held_noise_gives_the_static_error_in_trees_of_other_shapes() {
    let shape = RealValues { branching: 3, height: 5, static_error: 0.2, ..RealValues::default() };
    let held = found(&RealValues { trees: 2, ..shape });
    for depth in [0, 3, 5] {
        let noise = held["errors"][depth]["held_noise"].as_f64().unwrap();
        let results = found(&RealValues { noise, trees: 2000, draws: 1, ..shape });
        agrees(&results["errors"][depth], "static_error", 0.2, 0.0);
    }
}

#[test]
fn maximax() {
    let sample = |branching, similarity, trees| {
        let (branching, similarity) = (vec![branching], vec![similarity]);
        found(&Maximax { branching, similarity, trees, ..Maximax::default() })
    };
    for (results, clustering, shallow_error, pathology) in [
        (
            sample(2, 0.0, 10_000),
            0.471,
            0.179,
            [(0.818, 6.), (1.385, 9.), (1.162, 7.), (0.999, 4.)],
        ),
        (
            sample(2, 0.9, 10_000),
            0.174,
            0.117,
            [(0.858, 5.), (0.573, 6.), (0.548, 6.), (0.606, 6.)],
        ),
        (sample(3, 0.0, 3000), 0.606, 0.286, [(0.802, 6.), (1.714, 7.), (1.310, 4.), (1.025, 3.)]),
    ] {
        agrees(&results["clustering"][0], "clustering", clustering, 0.001);
        agrees(&results["errors"][2], "shallow_error", shallow_error, 0.001);
        for (row, (expected, thousandths)) in rows(&results, "errors").iter().zip(pathology) {
            agrees(row, "pathology", expected, thousandths / 1000.0);
        }
    }
}

#[test]
fn maximax_with_less_noise_or_with_noise_before_rounding() {
    let study = Maximax {
        branching: vec![2],
        similarity: vec![0.0],
        granularity: vec![Classes(5)],
        trees: 10_000,
        ..Maximax::default()
    };
    let quieter = found(&Maximax { noise: 0.02, ..study.clone() });
    agrees(&quieter["errors"][0], "pathology", 0.767, 0.008);
    // The reference gives only the range from 0.99 to 1.03.
    let unrounded = found(&Maximax { noise_first: true, ..study });
    agrees(&unrounded["errors"][0], "pathology", 1.01, 0.01);
}

#[test]
fn maze() {
    use Heuristic::{Balanced, Optimistic, Pessimistic};
    use MazeSearch::{Frontier, Walk};
    for (size, search, heuristic, clustering, shallow_error, pathology) in [
        (20, Frontier, Balanced, 0.062, 0.406, [0.386, 0.208, 0.028, 0.003]),
        (20, Walk, Pessimistic, 0.062, 0.381, [0.993, 0.987, 0.943, 0.417]),
        (5, Walk, Optimistic, 0.324, 0.212, [1.407, 1.371, 0.981, 0.646]),
    ] {
        let (search, heuristic) = (vec![search], vec![heuristic]);
        let results = found(&Maze { size, search, heuristic, mazes: 4000, ..Maze::default() });
        agrees(&results["clustering"][0], "clustering", clustering, 0.001);
        agrees(&results["errors"][2], "shallow_error", shallow_error, 0.001);
        for (row, expected) in rows(&results, "errors").iter().zip(pathology) {
            // The least of the reference's standard errors.
            agrees(row, "pathology", expected, 0.001);
        }
    }
}

#[test]
fn without_noise_or_rounding_no_search_errs() {
    let (noise, granularity) = (0.0, || vec![Infinite]);
    let maze = Maze { noise, granularity: granularity(), mazes: 50, ..Maze::default() };
    let maximax = Maximax { noise, granularity: granularity(), trees: 10, ..Maximax::default() };
    for results in [found(&maze), found(&maximax)] {
        for row in rows(&results, "errors") {
            assert!(row["shallow_error"] == 0.0 && row["deep_error"] == 0.0, "{row}");
            assert!(row["pathology"].is_null(), "{row}");
        }
    }
}
