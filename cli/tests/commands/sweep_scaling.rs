//! The instruments for scaling: sizes, the default tables, the estimate of time and the losses.

use crate::harness::*;
use crate::sweep::rows;

const SIZED: &str = "sweep --size 20k --positions corpus:4 --simulate 4 --machine x5650 \
                     --workers 1,4 --tables auto --hash 1 --out out";

#[test]
fn a_size_gives_each_position_the_greatest_depth_that_fits_under_another_seed() {
    let folder = &Folder::new();
    folder.program(SIZED).exits(0);
    let manifest: Value = folder.read("out/manifest.json").parse().unwrap();
    let seed = 6172 | 1_u64 << 31;
    for position in manifest["settings"]["positions"].as_array().unwrap() {
        let own = Vec::from_iter(
            rows(folder).into_iter().filter(|it| position["name"] == it["position"]),
        );
        assert!(own.len() == 2 && own[0]["depth"] == own[1]["depth"]);
        assert_ne!(own[0]["seed"], seed.to_string());
        let nodes = |depth: u32| {
            let flags =
                format!("--profile classic --hash 1 --seed {seed} --fen {}", position["fen"]);
            program(&format!("search --workers 1 --depth {depth} {flags}")).json()["nodes"]
                .as_u64()
                .unwrap()
        };
        let depth = own[0]["depth"].parse().unwrap();
        assert!(nodes(depth) <= 20_000 && nodes(depth + 1) > 20_000, "{position}");
    }
    let sections = &folder.program("report out").json()["sections"];
    assert_eq!(sections.as_array().unwrap().len(), 1);
    assert_fields(&sections[0], json!({ "size": 20_000, "depth": null, "positions": 4 }));
}

#[test]
fn a_sized_sweep_resumes_and_refuses_another_size() {
    let folder = &Folder::new();
    folder.program(SIZED).exits(0);
    let searches = || {
        let columns = ["position", "depth", "workers", "ticks"];
        let all = rows(folder).into_iter().map(|row| columns.map(|it| row[it].clone()));
        std::collections::BTreeSet::from_iter(all)
    };
    let whole = searches();
    folder.write(
        "out/runs.csv",
        String::from_iter(folder.read("out/runs.csv").split_inclusive('\n').take(4)),
    );
    folder.program(SIZED).exits(0);
    assert_eq!((searches(), rows(folder).len()), (whole, 8));
    folder.program(&SIZED.replace("20k", "0.03M")).refuses("`size` was 20000 and is now 30000");
    folder.program(&format!("{SIZED} --depth 3")).refuses("can't go with --depth");
    for size in ["0", "-5M", "many", "1e30k", "NaNk"] {
        folder
            .program(&format!("sweep --size={size} --dry-run"))
            .refuses("is not a number of nodes");
    }
}

#[test]
fn auto_times_the_tables_and_the_hash_that_a_user_gets() {
    let folder = &Folder::new();
    let flags = "--depth 5 --simulate 6 --machine x5650 --workers 6";
    folder.program(&format!("sweep {flags} --tables auto,WK/GB --repeats 1 --out out")).exits(0);
    assert!(folder.read("out/manifest.json").contains(r#""hash": "auto""#));
    let row = rows(folder).into_iter().find(|row| row["tables"] == "auto").unwrap();
    let own = program(&format!("search --profile classic {flags} --seed {}", row["seed"])).json();
    assert_eq!((own["ticks"].to_string(), &own["tables"]), (row["ticks"].clone(), &json!("WK/MB")));
    assert_contains(&folder.program("report out").exits(0)[0], &["auto against WK/GB"]);
}

#[test]
fn the_losses_add_up_and_agree_with_the_speed_up() {
    let folder = &Folder::new();
    folder.program(&SIZED.replace("corpus:4", "corpus:1").replace("auto", "WK/GB")).exits(0);
    let report = folder.program("report out").json();
    let [alone, shared] = [0, 1].map(|index| &report["losses"][index]);
    assert_fields(alone, json!({ "workers": 1, "tables": "WK/GB" }));
    assert_eq!((&alone["shares"]["useful_nodes"], &shared["workers"]), (&json!(1.0), &json!(4)));
    let share = |name: &str| shared["shares"][name].as_f64().unwrap();
    let total: f64 = shared["shares"].as_object().unwrap().keys().map(|name| share(name)).sum();
    assert!((total - 1.0).abs() < 1e-9, "{shared}");
    assert!(share("idle") > 0.0 && share("history_stalls") > 0.0 && share("killer_stalls") == 0.0);
    let on_nodes = share("useful_nodes") + share("extra_nodes") + share("aborted_nodes");
    let rate = report["scaling"][1]["node_rate"]["ratio"].as_f64().unwrap();
    assert!((4.0 * on_nodes - rate).abs() < 1e-6, "{on_nodes} and {rate}");

    assert_contains(&folder.program("report out").exits(0)[0], &["Where the workers' time went"]);
    assert_contains(&folder.read("out/report/report.html"), &["ideal", "Percent of the time"]);
}

#[test]
fn a_dry_run_estimates_the_time_and_writes_nothing() {
    let folder = &Folder::new();
    let text = folder
        .program("sweep --depth 20 --workers 1 --tables WK/GB --repeats 1 --dry-run --out out")
        .text();
    let estimate = text.lines().find(|line| line.contains("roughly")).unwrap();
    assert!(!estimate.contains("second") && !folder.path("out").exists(), "{estimate}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sweep_keeps_to_the_cores_that_it_is_given() {
    let folder = &Folder::new();
    folder
        .program("sweep --cores 1 --workers 2 --depth 2 --tables WK/GB --repeats 1 --out out")
        .exits(0);
    assert_eq!(rows(folder)[0]["oversubscribed"], "1");
    let manifest: Value = folder.read("out/manifest.json").parse().unwrap();
    assert_eq!(manifest["machine"]["affinity"].as_array().unwrap().len(), 1);
}
