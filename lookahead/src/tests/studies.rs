//! What holds for every study.

use super::{found, rows};
use crate::Granularity::Classes;
use crate::{Endgames, Heuristic, Maximax, Maze, MazeSearch, Nodes, RealValues, Study, TwoValues};

/// The debugging form has every bit of each number, where JSON would round.
fn repeats_only_with_its_seed<S: Study + Sync>(seeded: impl Fn(u64) -> S + Sync) {
    let run = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        format!("{:?}", pool.install(|| seeded(seed).run()).unwrap().tables)
    };
    let alone = run(1, 1);
    assert_eq!(run(1, 2), alone, "{}", S::NAME);
    assert_eq!(run(1, 7), alone, "{}", S::NAME);
    assert_ne!(run(2, 2), alone, "{}", S::NAME);
}

#[test]
fn numbers_depend_on_the_seed_and_not_on_the_threads() {
    let trees = 1100;
    repeats_only_with_its_seed(|seed| TwoValues { depth: 3, trees, seed, ..Default::default() });
    repeats_only_with_its_seed(|seed| RealValues { height: 3, trees, seed, ..Default::default() });
    repeats_only_with_its_seed(|seed| Maximax {
        height: 2,
        deep: 2,
        trees,
        seed,
        ..Default::default()
    });
    repeats_only_with_its_seed(|seed| Maze { size: 5, mazes: trees, seed, ..Default::default() });
    repeats_only_with_its_seed(|seed| Nodes { depth: 2, seed, ..Default::default() });
}

#[test]
fn a_row_does_not_depend_on_the_others_asked_for() {
    let all = Maximax { height: 3, deep: 3, trees: 100, ..Maximax::default() };
    let (branching, similarity, granularity) = (vec![3], vec![0.5], vec![Classes(5)]);
    let one = found(&Maximax { branching, similarity, granularity, ..all });
    assert!(rows(&found(&all), "errors").contains(&one["errors"][0]));

    let all = Maze { size: 6, mazes: 100, ..Maze::default() };
    let (search, heuristic) = (vec![MazeSearch::Walk], vec![Heuristic::Optimistic]);
    let one = found(&Maze { search, heuristic, granularity: vec![Classes(5)], ..all });
    assert!(rows(&found(&all), "errors").contains(&one["errors"][0]));
}

#[test]
fn the_smallest_maze_that_is_accepted_always_has_a_start() {
    let results = found(&Maze { size: 3, deep: 2, mazes: 2000, ..Maze::default() });
    assert!(results["errors"][0]["pathology"].is_f64());
}

#[track_caller]
fn refused<S: Study + Default>(change: impl Fn(&mut S), cause: &str) {
    let mut study = S::default();
    study.check().unwrap();
    change(&mut study);
    for error in [study.check().unwrap_err(), study.run().unwrap_err()] {
        assert!(error.is_bad_input() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn impossible_parameters_are_refused_by_name() {
    refused::<TwoValues>(|s| s.branching = 1, "branching must be from 2 to 1000, not 1");
    refused::<TwoValues>(|s| s.static_error = 0.8, "static-error must be from 0 to 0.7639");
    refused::<TwoValues>(|s| s.trees = 1, "trees");
    refused::<RealValues>(|s| s.noise = f64::NAN, "noise must be from 0");
    refused::<RealValues>(|s| s.static_error = 0.5, "static-error");
    refused::<RealValues>(|s| s.height = 0, "height");
    refused::<RealValues>(|s| s.draws = 0, "draws");
    refused::<Maximax>(|s| s.similarity = vec![0.5, 1.5], "similarity must be from 0 to 1");
    refused::<Maximax>(|s| s.branching.clear(), "branching takes 1 to 32 values");
    refused::<Maximax>(|s| s.branching = vec![2, 3, 2], "branching has 2 twice");
    refused::<Maximax>(|s| s.granularity = vec![Classes(1)], "granularity");
    refused::<Maximax>(|s| s.deep = 7, "deep must be at most 6 (the height)");
    refused::<Maximax>(|s| s.shallow = 5, "deep must be more than shallow");
    refused::<Maximax>(|s| s.shallow = 0, "shallow");
    refused::<Maze>(|s| s.size = 4, "every maze of size 4");
    refused::<Maze>(|s| s.size = u32::MAX, "size must be from 3");
    refused::<Maze>(|s| s.deep = 13, "walk");
    refused::<Maze>(|s| s.noise = -1.0, "noise");
    refused::<Nodes>(|s| s.depth = 0, "depth");
    refused::<Endgames>(|s| s.rounding = vec![0], "rounding");
    refused::<Endgames>(|s| s.depth = 17, "depth must be from 1 to 16");
    refused::<Endgames>(|s| s.positions = 1, "positions");
}

#[test]
fn a_tree_too_big_for_memory_is_refused() {
    refused::<TwoValues>(|s| s.depth = 60, "branching 2 and depth 60 is too big for memory");
    refused::<RealValues>(|s| (s.branching, s.height) = (1000, 100), "too big for memory");
    refused::<Maximax>(|s| s.branching = vec![2, 900], "branching 900 and height 6 is too big");

    let recurrence = found(&TwoValues { depth: 60, trees: 0, ..TwoValues::default() });
    let row = &recurrence["errors"][60];
    assert!(row["equal_rates"].is_f64() && row["equal_rates_sampled"].is_null(), "{row}");
}
