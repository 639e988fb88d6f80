//! `leiserchess sweep`, as a user runs it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::harness::*;

type Row = BTreeMap<String, String>;

/// The samples of the sweep in `out`.
pub(crate) fn rows(folder: &Folder) -> Vec<Row> {
    let text = folder.read_or_empty("out/runs.csv");
    let mut lines = text.lines().map(|line| line.split(',').map(String::from));
    let header: Vec<String> = lines.next().into_iter().flatten().collect();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}

/// Asserts that `search`, from a fresh process, gives these columns of a row.
pub(crate) fn assert_replays(row: &Row, extra: &str, columns: &[&str]) {
    let flags = ["depth", "workers", "tables", "scheduler", "pin", "seed"];
    let flags = flags.map(|name| format!("--{name} {}", row[name])).join(" ");
    let search = program(&format!("search --profile classic {flags} {extra}"));
    let (result, _) = search.json_and_log();
    for &column in columns {
        assert_eq!(result[column].to_string().trim_matches('"'), row[column], "{column}");
    }
}

#[test]
fn every_sample_asked_for_is_taken_from_empty_tables() {
    let folder = &Folder::new();
    let [summary, _] =
        folder.program("sweep --depth 4 --workers 1,2 --repeats 2 --out out").exits(0);
    assert!(summary.contains("Speed-up") && summary.contains("Verdict"), "{summary}");

    let rows = rows(folder);
    let points = rows.iter().map(|row| [&row["workers"], &row["tables"], &row["repeat"]]);
    assert_eq!((rows.len(), points.collect::<BTreeSet<_>>().len()), (36, 36));
    for row in rows.iter().filter(|row| row["workers"] == "1") {
        assert_replays(row, "", &["nodes", "score", "bestmove"]);
    }

    let manifest: Value = serde_json::from_str(&folder.read("out/manifest.json")).unwrap();
    assert_fields(&manifest, json!({ "format_version": 1, "samples": 36 }));
    assert_contains(&program("bench").text(), &[&manifest["build"]["signature"].to_string()]);
}

#[test]
fn simulated_samples_are_labelled_and_can_be_replayed() {
    let folder = &Folder::new();
    let grid = "--depth 5 --workers 1,4,6 --tables GK/GB,PK/WB --pin on,off --repeats 1";
    let [summary, _] = folder.program(&format!("sweep {grid} --simulate 4 --out out")).exits(0);
    assert!(summary.contains("4 simulated cores"), "{summary}");
    assert_eq!(rows(folder).len(), 12);
    for row in rows(folder) {
        assert_eq!(row["oversubscribed"] == "1", row["workers"] == "6");
        assert_replays(&row, "--simulate 4", &["nodes", "ticks"]);
    }
}

#[test]
fn a_killed_sweep_resumes_with_nothing_lost_or_doubled() {
    let folder = &Folder::new();
    let sweep = "sweep --depth 3 --workers 1 --hash 1 --repeats 40 --out out";
    let mut first = KillOnDrop(folder.program(sweep).spawn());
    while rows(folder).len() < 3 && first.0.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    drop(first);
    let mut kept = rows(folder);
    kept.pop_if(|row| !row.contains_key("format_version"));

    folder.program(sweep).exits(0);
    let rows = rows(folder);
    assert!(rows.starts_with(&kept));
    let points: BTreeSet<_> = rows.iter().map(|row| [&row["tables"], &row["repeat"]]).collect();
    assert_eq!((rows.len(), points.len()), (360, 360));
}

#[test]
fn a_dry_run_layers_flags_over_a_file_over_a_preset_and_writes_nothing() {
    let folder = &Folder::new();
    assert!(folder.program("sweep --preset thesis --dry-run").text().contains("972 samples"));
    assert!(folder.program("sweep --preset quick --dry-run").text().contains("corpus-1 to"));
    assert!(folder.program("sweep --preset thesis-cilk --dry-run").text().contains("cilk"));
    folder.write("grid.toml", "preset = 'thesis'\ndepth = 5\nrepeats = 3");
    let plan = folder.program("sweep --config grid.toml --repeats 2 --dry-run --out out").text();
    assert!(plan.contains("162 samples") && plan.contains("split_pv=0"), "{plan}");
    assert!(!folder.path("out").exists());
}

#[test]
fn bad_settings_are_refused_by_name_before_anything_is_written() {
    let folder = &Folder::new();
    folder.write("bad.txt", "# no Kings\n8/8/8/8/8/8/8/8 W\n");
    let cases = [
        ("--workers 1,1025", "1024"),
        ("--depth 0", "depth"),
        ("--tables WK/XB", "WK/XB"),
        ("--shard 3/2", "shard"),
        ("--preset slow", "quick, advise, thesis and thesis-cilk"),
        ("--set split_dept=2", "split_depth"),
        ("--set threads=2", "--workers"),
        ("--simulate 4 --scheduler steal,rayon", "rayon"),
        ("--positions bad.txt", "bad.txt, line 2"),
        ("--hash 16000000", "MB"),
        ("--repeats 1000000", "limit"),
        ("--positions corpus:2001", "has 2000 positions"),
        ("--precision 3", "such as 3%"),
        ("--budget 10", "with its unit"),
        ("--precision 3% --shard 1/2", "--precision can't go with --shard"),
        ("--vary split_dept=2,3", "the nearest is `split_depth`"),
        ("--vary split_depth", "not of the form"),
        ("--vary split_depth=2", "two values or more"),
        ("--vary split_depth=2,x", "split_depth"),
        ("--vary simd=on,1", "the level `1` twice"),
        ("--vary seed=1,2", "use --repeats"),
        ("--vary ownbook=true,false", "would skip them"),
        ("--vary hash=1,16000000", "MB"),
        ("--vary scheduler=steal,rayon --simulate 2", "rayon"),
        ("--vary hash=1,2,3,4,5,6,7,8 --tables all", "72 configurations"),
        ("--warm --positions suite", "positions --history"),
        ("--engine cmd=./absent", "no program ./absent"),
        ("--engine depth=3", "the sweep's --depth"),
        ("--engine split_dept=2", "the nearest is `split_depth`"),
        ("--preset advise --vary hash=1,2", "only the tables"),
    ];
    for (flags, cause) in cases {
        let message = folder.program(&format!("sweep {flags} --out out")).refuses(cause);
        assert_eq!(message.lines().count(), 1, "{message}");
        assert!(!folder.path("out").exists(), "{flags}");
    }
    folder.program("sweep --out bad.txt/out").refuses("cannot write bad.txt");
}

const KO: &str = "ss7/8/8/1swSW5/8/8/8/7NN B b4c4";
const SMALL: &str = "sweep --depth 3 --workers 1 --tables WK/GB --repeats 2 --profile strong";

#[test]
fn a_fens_last_move_is_followed_and_a_folder_begun_without_it_is_refused() {
    let folder = &Folder::new();
    let sweep =
        "sweep --depth 3 --workers 1 --tables WK/GB --repeats 1 --positions p.csv --out out";
    folder.write("p.csv", format!("name,fen\nko,{KO}\n"));
    folder.program(sweep).exits(0);
    assert_replays(&rows(folder)[0], &format!("--fen '{KO}'"), &["nodes", "bestmove"]);
    assert_ne!(rows(folder)[0]["bestmove"], "b4c4");

    folder.write("out/manifest.json", folder.read("out/manifest.json").replace(" b4c4", ""));
    folder.write("out/runs.csv", "");
    folder.program(sweep).refuses("`positions` differ");
}

#[test]
fn names_and_paths_stay_text_and_what_is_not_followed_is_reported() {
    let folder = &Folder::new();
    folder.write("p.csv", format!("name,fen\n#1,{KO}\n\"#2\",{START}\na;=1+1,{KO}\n"));
    let sweep = format!("{SMALL} --positions p.csv --set split_depth=1 --set split_depth=3");
    for ending in ["--dry-run", "--out 'my runs'"] {
        let [_, log] = folder.program(&format!("{sweep} --set ponder=1 {ending}")).exits(0);
        assert_contains(&log, &["`3` replaces `1`", "skipped (line 2)", "`ponder` has no effect"]);
        assert_eq!(log.ends_with("leiserchess report 'my runs'\n"), ending != "--dry-run", "{log}");
    }
    let runs = folder.read("my runs/runs.csv");
    assert!(runs.contains("\n'#2,3,") && runs.contains("\n\"a;=1+1\",3,"), "{runs}");
}
