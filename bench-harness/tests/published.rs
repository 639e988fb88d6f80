//! Replays published simulated samples, so that `results/` can't go stale unnoticed.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use leiserchess_bench_harness::Report;
use leiserchess_engine::board::Game;
use leiserchess_engine::{Engine, Limits, Options};
use serde_json::Value;

type Row = HashMap<String, String>;

fn study(part: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../results/locality").join(part)
}

fn number(row: &Row, column: &str) -> u64 {
    row[column].parse().unwrap()
}

/// Of the parallel samples that agree in `columns`, the one that is quickest to search again.
fn smallest_of_each(part: &str, columns: &[&str]) -> Vec<Row> {
    let mut file = csv::Reader::from_path(study(part).join("runs.csv")).unwrap();
    let mut rows: Vec<Row> = file.deserialize().map(Result::unwrap).collect();
    rows.retain(|row| number(row, "workers") >= 12);
    rows.sort_by_key(|row| std::cmp::Reverse(number(row, "nodes")));
    let keyed = |row: Row| (Vec::from_iter(columns.iter().map(|&c| row[c].clone())), row);
    BTreeMap::from_iter(rows.into_iter().map(keyed)).into_values().collect()
}

fn assert_replays(part: &str, manifest: &str, columns: &[&str]) {
    let manifest = fs::read_to_string(study(part).join(manifest)).unwrap();
    let settings = &serde_json::from_str::<Value>(&manifest).unwrap()["settings"];
    let rows = smallest_of_each(part, columns);
    assert!(!rows.is_empty());
    for row in rows {
        let mut options = Options::default();
        for (name, value) in settings["options"].as_object().unwrap() {
            options.set(name, value.as_str().unwrap()).unwrap();
        }
        for name in ["workers", "tables", "scheduler", "pin", "seed"] {
            options.set(name, &row[name]).unwrap();
        }
        options.set("simulate", &row["simulated_cores"]).unwrap();
        let mut positions = settings["positions"].as_array().unwrap().iter();
        let position = positions.find(|position| position["name"] == row["position"]).unwrap();
        let game = Game::from_fen(options.rules, position["fen"].as_str().unwrap()).unwrap();
        let limits = Limits::depth(number(&row, "depth") as u32);
        let report = Engine::new(options).unwrap().search(&game, &limits).unwrap();
        let published = (number(&row, "nodes"), Some(number(&row, "ticks")));
        assert_eq!((report.nodes, report.ticks), published, "{part} is stale: {row:?}");
    }
}

#[test]
fn the_thesis_grid_replays() {
    assert_replays("thesis", "thesis-depth-9.json", &[]);
}

#[test]
fn every_kind_of_table_replays() {
    for part in ["suite-shared", "suite-extras", "turn-1"] {
        assert_replays(part, "manifest.json", &["tables"]);
    }
}

#[test]
fn many_cores_replay() {
    for part in ["many-steal", "many-lazy"] {
        assert_replays(part, "manifest.json", &["workers"]);
    }
}

/// They are also the stored sweeps of format 1, which every later release must open.
#[test]
fn every_published_folder_opens_whole() {
    for part in ["thesis", "suite-extras", "real-depth-10", "locks-real"] {
        let report = Report::load(&[study(part)]).unwrap().to_string();
        assert!(report.contains("Verdict") && !report.contains("incomplete"), "{part}: {report}");
    }
}

#[test]
fn a_sweep_is_reported_along_with_one_that_is_older_than_some_option() {
    let (old, newer) = (study("suite-serial"), tempfile::tempdir().unwrap());
    fs::copy(study("suite-extras").join("runs.csv"), newer.path().join("runs.csv")).unwrap();
    let manifest = fs::read_to_string(study("suite-extras").join("manifest.json")).unwrap();
    let report_with = |option: &str| {
        let manifest = manifest.replace("\"multipv\":", &format!("{option}\"multipv\":"));
        fs::write(newer.path().join("manifest.json"), manifest).unwrap();
        Report::load(&[old.clone(), newer.path().to_owned()]).unwrap().to_string()
    };
    assert_eq!(report_with(r#""endgames": "false","#), report_with(""));
    assert_ne!(report_with(r#""endgames": "true","#), report_with(""));
}
