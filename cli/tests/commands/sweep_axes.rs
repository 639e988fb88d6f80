//! `sweep` with varied options, other programs, warm tables, copies and a goal.

use crate::harness::*;
use crate::sweep::{assert_replays, rows};

const SMALL: &str = "sweep --depth 4 --hash 1 --positions corpus:3 --out out";

fn effects(folder: &Folder, sweeps: &str) -> Vec<Value> {
    folder.program(&format!("report {sweeps}")).json()["effects"].as_array().unwrap().clone()
}

#[test]
fn each_level_of_each_axis_is_searched_as_it_says() {
    let folder = &Folder::new();
    let axes =
        "--vary Split-Depth=3,2 --vary profile=classic,strong --vary scheduler=lazy-smp,steal";
    folder.program(&format!("{SMALL} --simulate 3 --workers 3 {axes}")).exits(0);
    assert_eq!(rows(folder).len(), 24);
    let positions =
        &folder.read("out/manifest.json").parse::<Value>().unwrap()["settings"]["positions"];
    for row in rows(folder).iter().filter(|row| row["position"] == "corpus-2") {
        let [profile, split] =
            ["profile", "split_depth"].map(|name| format!("--set {name}={}", row[name]));
        let flags = format!(
            "--simulate 3 --hash 1 --set endgames=0 {profile} {split} --fen {}",
            positions[1]["fen"]
        );
        assert_replays(row, &flags, &["nodes", "ticks"]);
        assert_eq!(row["phase"], "middlegame");
    }
    let effects = effects(folder, "out");
    assert_eq!(effects.len(), 12);
    let split = effects.iter().find(|effect| effect["factor"] == "split_depth").unwrap();
    assert_fields(split, json!({ "workers": 3, "level": "2", "baseline": "3", "observations": 3 }));
    folder
        .program(&format!("{SMALL} --simulate 3 --workers 3 --vary split_depth=3,4"))
        .refuses("different sweep");
}

#[test]
fn shards_of_a_varied_sweep_merge_into_the_whole() {
    let folder = &Folder::new();
    folder.write("grid.toml", "simulate = 2\nworkers = 2\nvary = ['draw=-7,9', 'pin=off,on']");
    let sweep = SMALL.replace("--out out", "--config grid.toml");
    for flags in ["--out out", "--shard 1/2 --out parts/1", "--shard 2/2 --out parts/2"] {
        folder.program(&format!("{sweep} {flags}")).exits(0);
    }
    assert!(rows(folder).iter().any(|row| row["draw"] == "-7"));
    let ratios = |sweeps| {
        Vec::from_iter(
            effects(folder, sweeps)
                .iter()
                .map(|it| format!("{:.9}", it["time"]["high"].as_f64().unwrap())),
        )
    };
    assert_eq!((ratios("parts").len(), ratios("parts")), (4, ratios("out")));
}

#[test]
fn warm_tables_change_the_search_and_only_the_last_is_counted() {
    let folder = &Folder::new();
    folder.program(&format!("{} --workers 1 --vary warm=0,2", SMALL.replace(":3", ":12"))).exits(0);
    let nodes = effects(folder, "out")[0]["nodes"]["ratio"].as_f64().unwrap();
    assert!(nodes < 0.99, "{nodes}");
}

#[test]
fn a_warm_sweep_is_told_from_a_cold_one_by_its_title() {
    let folder = &Folder::new();
    let sweep = "sweep --depth 2 --hash 1 --positions corpus:2 --workers 1 --tables WK/GB";
    folder.program(&format!("{sweep} --out cold")).exits(0);
    folder.program(&format!("{sweep} --warm 1 --out warm")).exits(0);
    let sections = &folder.program("report cold warm").json()["sections"];
    let titles = [0, 1].map(|index| sections[index]["title"].as_str().unwrap());
    assert_eq!(titles.iter().filter(|title| title.ends_with(", warm=1")).count(), 1, "{titles:?}");
}

#[test]
fn only_a_simulation_that_is_as_warm_predicts_real_threads() {
    let folder = &Folder::new();
    let sweep = "sweep --depth 2 --hash 1 --positions corpus:2 --workers 1,2 --tables WK/GB";
    for rest in ["--out real", "--simulate 2 --out cold", "--simulate 2 --warm 1 --out warm"] {
        folder.program(&format!("{sweep} {rest}")).exits(0);
    }
    folder.write("page.md", "<!-- report: predicted-scaling real cold warm -->\n");
    folder.program("report --fill page.md").exits(0);
    let page = folder.read("page.md");
    assert!(page.contains("WK/GB") && !page.contains("warm=1"), "{page}");
}

#[test]
fn the_same_simulated_search_is_run_once_and_copied() {
    let folder = &Folder::new();
    folder.program(&format!("{SMALL} --simulate 2 --workers 1,2,3")).exits(0);
    let rows = rows(folder);
    let originals = |workers: &str| {
        rows.iter().filter(|it| it["workers"] == workers && it["copy_of"].is_empty()).count()
    };
    assert_eq!((rows.len(), ["1", "2", "3"].map(originals)), (81, [3, 12, 27]));
    assert!(rows.iter().any(|row| [&row["tables"], &row["copy_of"]] == ["PK/GB", "WK/GB"]));
}

#[test]
fn a_budget_is_spent_on_whole_blocks_of_the_corpus() {
    let folder = &Folder::new();
    let sweep = "sweep --depth 2 --workers 2 --tables GK/GB,WK/GB --precision 0.001% --budget 2s";
    let [summary, _] = folder.program(&format!("{sweep} --out out")).exits(0);
    assert_contains(&summary, &["spent its budget of 2s, short of ±0.001%"]);
    assert!(
        rows(folder).len().is_multiple_of(2) && rows(folder)[0]["position"].starts_with("corpus-")
    );
    folder.program("sweep --depth 60 --budget 50ms --out deep").exits(2);
}

#[test]
fn advice_needs_no_folder_and_ends_with_the_flags() {
    let folder = &Folder::new();
    let [advice, _] = folder
        .program("sweep --preset advise --depth 3 --hash 1 --simulate 2 --precision 50%")
        .exits(0);
    assert_contains(
        &advice,
        &["Advice for classic (simulated on flat)", "Advice for strong (simulated on flat)"],
    );
    let last = Vec::from_iter(advice.lines().rev().take(2));
    assert!(
        last[1].contains("--profile classic --tables ")
            && last[0].contains("--profile strong --tables ")
    );
    assert_eq!(effects(folder, "leiserchess-advice").len(), 8);
}

#[test]
fn advice_tries_a_history_for_each_cache_where_there_are_several() {
    let tries_cb = |flags: &str| {
        let folder = &Folder::new();
        let sweep = "sweep --preset advise --profile classic --depth 2 --hash 1 --precision 50%";
        folder.program(&format!("{sweep} --machine x5650 --out out {flags}")).exits(0);
        folder.read("out/classic/runs.csv").contains("WK/CB")
    };
    let flags = ["--simulate 7", "--simulate 6", "--simulate 7 --tables GK/GB,WK/GB"];
    assert_eq!(flags.map(tries_cb), [true, false, false]);
}

#[test]
fn this_build_through_the_protocol_searches_as_it_does_inside() {
    let folder = &Folder::new();
    let grid = "--simulate 2 --workers 2 --warm 1";
    folder.program(&format!("{SMALL} {grid} --engine name=other split_depth=3")).exits(0);
    folder
        .program(&format!(
            "{} {grid} --vary split_depth=2,3",
            SMALL.replace("out out", "out inside")
        ))
        .exits(0);
    let [outside, inside] = ["out", "inside"].map(|sweep| effects(folder, sweep).remove(0));
    assert_fields(
        &outside,
        json!({ "factor": "engine", "level": "other", "baseline": "this build" }),
    );
    // The last `info` line comes just before the search ends, and before every worker's last count.
    for key in ["time", "nodes"] {
        let [a, b] = [&outside, &inside].map(|effect| effect[key]["ratio"].as_f64().unwrap());
        assert!((a / b - 1.0).abs() < 0.01 && b > 1.05, "{key}: {a} and {b}");
    }
}

#[cfg(unix)]
#[test]
fn another_program_is_timed_and_its_death_loses_nothing() {
    let folder = &Folder::new();
    let script = "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; quit) exit;;
        go*) echo >>searches; [ $(wc -l <searches) = 3 ] && exit 1; echo info depth 4 nodes 7; echo bestmove d3d4;; esac; done";
    folder.write("rival", script);
    let sweep = format!("{SMALL} --warmup 0 --engine cmd=sh arg=rival name=rival");
    let sweep = sweep.replace("corpus:3", "start --repeats 3");
    folder.program(&format!("{sweep} --workers 2")).refuses("rival has no option `threads`");
    let [_, log] = folder.program(&sweep).exits(1);
    assert_contains(
        &log,
        &["rival: it has no option `hash`", "rival crashes after `go`", "are kept"],
    );
    let kept = rows(folder);
    folder.program(&sweep).exits(0);
    assert!(kept.len() >= 4 && rows(folder).starts_with(&kept) && rows(folder).len() == 6);
    let effect = effects(folder, "out").remove(0);
    assert!(effect["time"]["ratio"].is_number() && effect["nodes"].is_null(), "{effect}");
}

#[cfg(target_os = "linux")]
#[test]
fn other_load_is_recorded_and_warned_of() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let (folder, is_done) = (&Folder::new(), AtomicBool::new(false));
    let ended = std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let sweep = "sweep --depth 2 --workers 1 --pin off --tables WK/GB --budget 3s --out out";
        let ended = folder.program(sweep).command.output();
        is_done.store(true, Relaxed);
        ended.unwrap()
    });
    assert_contains(
        &String::from_utf8_lossy(&ended.stderr),
        &["warning: other programs are loading"],
    );
    assert_contains(&String::from_utf8_lossy(&ended.stdout), &["other programs were loading"]);
    assert!(
        rows(folder).iter().any(|row| row["other_load"].parse().is_ok_and(|it: f64| it >= 0.25))
    );
}

#[cfg(unix)]
#[test]
fn engines_that_give_other_results_are_listed_by_position() {
    let folder = Folder::new();
    let sweep = |out: &str, words: &str| {
        let grid = "--positions corpus:4 --depth 2 --workers 1 --repeats 1 --warmup 0";
        let [summary, _] =
            folder.program(&format!("sweep {grid} --out {out} --engine {words}")).exits(0);
        (
            summary,
            folder.program(&format!("report {out}")).json_and_log().0["disagreements"].clone(),
        )
    };
    let (summary, listed) = sweep("same", "name=other hash=2");
    assert_contains(
        &summary,
        &["The engines give the same score and move in each of 4 positions."],
    );
    assert_eq!(listed, json!([]));

    let (summary, listed) = sweep("changed", "name=other hmb=50");
    assert_contains(
        &summary,
        &[
            "The engines' scores differ in 4 of 4 positions",
            "corpus-1",
            "this build",
            "corpus-1",
            "other",
        ],
    );
    assert_eq!(listed.as_array().unwrap().len(), 4);
    assert_fields(
        &listed[0],
        json!({ "position": "corpus-1", "workers": 1, "scores_differ": true }),
    );
    let own = folder
        .program("search --positions corpus:1 --depth 2 --workers 1 --profile classic")
        .json();
    assert_eq!(
        listed[0]["answers"][0],
        json!({ "engine": "this build", "score": own["score"], "bestmove": own["bestmove"] })
    );
}

#[cfg(unix)]
#[test]
fn a_cilk_engine_gets_its_workers_from_the_environment() {
    let folder = Folder::new();
    let arms = "uci) echo uciok;; isready) echo readyok;; ucinewgame) echo Illegal command;; quit) exit;;
        go*) echo $CILK_NWORKERS >>workers; echo info depth 1 nodes 9 score cp 0; echo bestmove e0d0;;";
    folder.write("cilk", format!("while read -r line; do case $line in {arms} esac; done"));
    let grid = "--positions start --depth 1 --workers 1,2 --repeats 2 --warmup 0 --out s";
    folder.program(&format!("sweep {grid} --engine name=cilk cmd=sh arg=cilk")).exits(0);
    let mut workers = Vec::from_iter(folder.read("workers").lines().map(String::from));
    workers.sort();
    assert_eq!(workers, ["1", "1", "2", "2"]);
    let scaling = folder.program("report s").json_and_log().0["scaling"].clone();
    let is_cilks = |it: &&Value| it["levels"]["engine"] == "cilk" && it["workers"] == 2;
    assert!(
        scaling.as_array().unwrap().iter().find(is_cilks).unwrap()["speed_up"]["ratio"].is_f64()
    );
}
