//! `leiserchess sweep`, as a user runs it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::tempdir;

type Row = BTreeMap<String, String>;

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leiserchess"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Checks the exit status, and returns stdout if it is 0 and stderr otherwise.
#[track_caller]
fn run(folder: &Path, arguments: &str, status: i32) -> String {
    let output = command(folder, arguments).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {stderr}");
    if status == 0 { String::from_utf8(output.stdout).unwrap() } else { stderr }
}

fn rows(folder: &Path) -> Vec<Row> {
    let text = fs::read_to_string(folder.join("out/runs.csv")).unwrap_or_default();
    let mut lines = text.lines().map(|line| line.split(',').map(String::from));
    let header: Vec<String> = lines.next().into_iter().flatten().collect();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}

/// Asserts that `search`, from a fresh process, gives these columns of a row.
fn assert_replays(folder: &Path, row: &Row, extra: &str, columns: &[&str]) {
    let flags = ["depth", "workers", "tables", "scheduler", "pin", "seed"];
    let flags = flags.map(|name| format!("--{name} {}", row[name])).join(" ");
    let json = run(folder, &format!("search --json --profile classic {flags} {extra}"), 0);
    let result: Value = serde_json::from_str(&json).unwrap();
    for &column in columns {
        assert_eq!(result[column].to_string().trim_matches('"'), row[column], "{column}");
    }
}

#[test]
fn every_sample_asked_for_is_taken_from_empty_tables() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let summary = run(folder, "sweep --depth 4 --workers 1,2 --repeats 2 --out out", 0);
    assert!(summary.contains("Speed-up") && summary.contains("Verdict"), "{summary}");

    let rows = rows(folder);
    let points = rows.iter().map(|row| [&row["workers"], &row["tables"], &row["repeat"]]);
    assert_eq!((rows.len(), points.collect::<BTreeSet<_>>().len()), (36, 36));
    for row in rows.iter().filter(|row| row["workers"] == "1") {
        assert_replays(folder, row, "", &["nodes", "score", "bestmove"]);
    }

    let manifest = fs::read_to_string(folder.join("out/manifest.json")).unwrap();
    let manifest: Value = serde_json::from_str(&manifest).unwrap();
    assert_eq!((&manifest["format_version"], &manifest["samples"]), (&1.into(), &36.into()));
    assert!(run(folder, "bench", 0).contains(&manifest["build"]["signature"].to_string()));
}

#[test]
fn simulated_samples_are_labelled_and_can_be_replayed() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let grid = "--depth 5 --workers 1,4,6 --tables GK/GB,PK/WB --pin on,off --repeats 1";
    let summary = run(folder, &format!("sweep {grid} --simulate 4 --out out"), 0);
    assert!(summary.contains("4 simulated cores"), "{summary}");
    assert_eq!(rows(folder).len(), 12);
    for row in rows(folder) {
        assert_eq!(row["oversubscribed"] == "1", row["workers"] == "6");
        assert_replays(folder, &row, "--simulate 4", &["nodes", "ticks"]);
    }
}

#[test]
fn a_killed_sweep_resumes_with_nothing_lost_or_doubled() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let sweep = "sweep --depth 3 --workers 1 --hash 1 --repeats 40 --out out";
    let mut first =
        command(folder, sweep).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while rows(folder).len() < 3 && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let mut kept = rows(folder);
    kept.pop_if(|row| !row.contains_key("format_version"));

    run(folder, sweep, 0);
    let rows = rows(folder);
    assert!(rows.starts_with(&kept));
    let points: BTreeSet<_> = rows.iter().map(|row| [&row["tables"], &row["repeat"]]).collect();
    assert_eq!((rows.len(), points.len()), (360, 360));
}

#[test]
fn a_dry_run_layers_flags_over_a_file_over_a_preset_and_writes_nothing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert!(run(folder, "sweep --preset thesis --dry-run", 0).contains("972 samples"));
    assert!(run(folder, "sweep --preset quick --dry-run", 0).contains("endgame-4"));
    fs::write(folder.join("grid.toml"), "preset = 'thesis'\ndepth = 5\nrepeats = 3").unwrap();
    let plan = run(folder, "sweep --config grid.toml --repeats 2 --dry-run --out out", 0);
    assert!(plan.contains("162 samples") && plan.contains("split_pv=0"), "{plan}");
    assert!(!folder.join("out").exists());
}

#[test]
fn bad_settings_are_refused_by_name_before_anything_is_written() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("bad.txt"), "# no Kings\n8/8/8/8/8/8/8/8 W\n").unwrap();
    let cases = [
        ("--workers 1,1025", "1024"),
        ("--depth 0", "depth"),
        ("--tables WK/XB", "WK/XB"),
        ("--shard 3/2", "shard"),
        ("--preset slow", "quick and thesis"),
        ("--set split_dept=2", "split_depth"),
        ("--set threads=2", "--workers"),
        ("--simulate 4 --scheduler steal,rayon", "rayon"),
        ("--positions bad.txt", "bad.txt, line 2"),
        ("--hash 16000000", "MB"),
        ("--repeats 1000000", "limit"),
    ];
    for (flags, cause) in cases {
        let message = run(folder, &format!("sweep {flags} --out out"), 2);
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
        assert!(!folder.join("out").exists(), "{flags}");
    }
    assert!(run(folder, "sweep --out bad.txt/out", 2).contains("cannot write bad.txt"));
}
