//! Reports of several folders: what is merged, and what is kept apart.

use super::*;

#[test]
fn shards_merge_into_the_whole_and_a_missing_one_is_noticed() {
    let [a, b, c] = ["1/3", "2/3", "3/3"].map(|shard| Trial::new(&[("shard", shard)]).finished());
    assert_eq!(summary(&[&c, &a, &b, &a]), summary(&[&Trial::new(&[]).finished()]));
    assert!(summary(&[&a, &c]).contains("Missing shards: 2/3."));
}

#[test]
fn unlike_hardware_is_kept_apart_unless_simulated() {
    let sections = |simulate: &[(&str, &str)]| {
        let [a, b] = ["1/2", "2/2"].map(|shard| {
            let mut trial = Trial::new(&[&[("shard", shard), ("depth", "3")], simulate].concat());
            trial.manifest.machine.cpu_model = format!("model {shard}");
            trial.finished()
        });
        summary(&[&a, &b]).matches("Scaling from").count()
    };
    assert_eq!((sections(&[]), sections(&[("simulate", "4")])), (2, 1));
}

#[test]
fn the_same_seeds_in_two_folders_are_not_more_evidence() {
    let [a, b] = [(); 2].map(|()| Trial::new(&[("repeats", "1")]).finished());
    let summary = summary(&[&a, &b]);
    assert!(summary.contains("The folders overlap in 4 samples"));
    assert!(!summary.contains('['), "one seed gives no interval: {summary}");
}

#[test]
fn schedulers_are_set_against_the_default() {
    let folder = Trial::new(&[("scheduler", "rayon,steal"), ("depth", "3")]).finished();
    let together = summary(&[&folder]);
    assert!(together.contains("scheduler=rayon against scheduler=steal +100.0%"), "{together}");

    let apart = |scheduler| Trial::new(&[("scheduler", scheduler), ("depth", "3")]).finished();
    let apart = summary(&[&apart("rayon"), &apart("steal")]);
    assert!(apart.contains("Depth 3 against steal, unpinned"), "{apart}");
    assert!(apart.contains("rayon, unpinned 1 +100.0% [+100.0%, +100.0%] +0.0%"), "{apart}");
}

#[test]
fn shards_of_different_grids_say_what_differs() {
    let first = Trial::new(&[("shard", "1/2")]).finished();
    for (setting, expected) in
        [(("positions", "other"), "their positions differ"), (("seed", "1"), "`seed` was 6172")]
    {
        let summary = summary(&[&first, &Trial::new(&[("shard", "2/2"), setting]).finished()]);
        assert!(summary.contains(expected) && !summary.contains("Missing"), "{summary}");
    }
}

#[test]
fn another_cost_of_the_simulator_is_neither_resumed_nor_pooled() {
    let mut trial = Trial::new(&[("simulate", "4"), ("depth", "3")]);
    let before = trial.finished();
    trial.manifest.build.simulator_costs.entry("spin".into()).and_modify(|cost| *cost = 1);
    let error = trial.run(before.path()).unwrap_err().to_string();
    assert!(error.contains("the simulator's `spin` was"), "{error}");
    assert!(
        summary(&[&before, &trial.finished()]).contains("with simulator.spin=1 and subject=mock.")
    );
}
