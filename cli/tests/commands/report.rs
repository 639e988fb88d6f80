//! `leiserchess report`, as a user runs it.

use crate::harness::*;

const RUNS: &str = "position,depth,workers,tables,repeat,nodes,seconds
start,9,1,WK/WB,1,1000,3.0
start,9,2,WK/WB,1,1200,2.0
";

#[test]
fn it_prints_a_table_and_writes_pages_and_plots() {
    let folder = Folder::new();
    folder.write("a/runs.csv", RUNS);
    for (line, out) in [("report a", "a/report"), ("report a/runs.csv --out b/c", "b/c")] {
        let [words, _] = folder.program(line).exits(0);
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("2 WK/WB 1 2.00 s 1.20 k 600 1.50 1.20 1.80"), "{words}");

        let read = |name: &str| folder.read(&format!("{out}/{name}"));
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
        let folder = Folder::new();
        folder.write("a/runs.csv", runs);
        folder.program(&format!("report {argument}")).refuses(cause);
        assert!(!folder.path("a/report").exists());
    }
}
