//! `leiserchess report`, as a user runs it.

use std::fs;
use std::process::Output;

use tempfile::{TempDir, tempdir};

const RUNS: &str = "position,depth,workers,tables,repeat,nodes,seconds
start,9,1,WK/WB,1,1000,3.0
start,9,2,WK/WB,1,1200,2.0
";

fn sweep_folder(runs: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("a")).unwrap();
    fs::write(folder.path().join("a/runs.csv"), runs).unwrap();
    folder
}

fn report(folder: &TempDir, arguments: &[&str]) -> Output {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_leiserchess"));
    command.current_dir(folder).arg("report").args(arguments).output().unwrap()
}

#[test]
fn it_prints_a_table_and_writes_pages_and_plots() {
    let folder = sweep_folder(RUNS);
    for (arguments, out) in [(&["a"][..], "a/report"), (&["a/runs.csv", "--out", "b/c"], "b/c")] {
        let output = report(&folder, arguments);
        assert!(output.status.success());
        let words = String::from_utf8(output.stdout).unwrap();
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("2 WK/WB 1 2.00 s 1.20 k 600 1.50 1.20 1.80"), "{words}");

        let read = |name: &str| fs::read_to_string(folder.path().join(out).join(name)).unwrap();
        assert!(read("report.md").contains("(depth-9-speed-up.svg)"));
        assert!(read("report.html").contains(&read("depth-9-speed-up.svg")));
    }
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let names = ('A'..='I').flat_map(|killers| ('A'..='I').map(move |history| (killers, history)));
    let crowd: String = names.map(|(k, h)| format!("start,9,1,{k}K/{h}B,1,1,1\n")).collect();
    let cases = [
        (format!("{RUNS}{crowd}"), "a", "82 table configurations, and a report takes 64"),
        (RUNS.replace("1200", "lots"), "a", "runs.csv, line 3: `nodes` is `lots`"),
        ("command,mean\nls,0.1\n".into(), "a", "runs.csv, line 1: not the samples of a sweep"),
        (RUNS.into(), "absent", "cannot read absent"),
        (RUNS.into(), ".", "for the sweeps inside it"),
    ];
    for (runs, argument, cause) in cases {
        let folder = sweep_folder(&runs);
        let output = report(&folder, &[argument]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{message}");
        assert!(!folder.path().join("a/report").exists());
    }
}
