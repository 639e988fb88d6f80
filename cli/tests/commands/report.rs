//! `leiserchess report`, as a user runs it.

use crate::harness::*;

const RUNS: &str = "position,depth,workers,tables,repeat,nodes,seconds
start,9,1,WK/WB,1,1000,3.0
start,9,2,WK/WB,1,1200,2.0
";

const RELEASED_MANIFEST: &str = include_str!("../released/data/files/real-sweep/manifest.json");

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
    let names = Vec::from_iter(names.map(|(killers, history)| format!("{killers}K/{history}B")));
    let crowd: String = names.iter().map(|name| format!("start,9,1,{name},1,1,1\n")).collect();
    let mut manifest: Value = serde_json::from_str(RELEASED_MANIFEST).unwrap();
    manifest["settings"]["tables"] = json!(names);
    let typo = RUNS.replace("seconds", "seconds,scheduler").replace("2.0", "2.0,stael");
    let cases = [
        (format!("{RUNS}{crowd}"), "a", "82 table configurations, and a report takes 64"),
        (typo.clone(), "a", "line 3: there is no scheduler `stael`; did you mean `steal`?"),
        (typo.replace("stael", "x\u{fffe}"), "a", "; there are steal, "),
        (
            RUNS.replace("2,WK/WB", "2,WK/XB"),
            "a",
            "line 3: there is no table configuration `WK/XB`",
        ),
        (RUNS.replace("1200", "lots"), "a", "runs.csv, line 3: `nodes` is `lots`"),
        ("command,mean\nls,0.1\n".into(), "a", "runs.csv, line 1: not the samples of a sweep"),
        (RUNS.into(), "absent", "cannot read absent"),
        (RUNS.into(), ".", "for the sweeps inside it"),
    ];
    for (runs, argument, cause) in cases {
        let folder = Folder::new();
        folder.write("a/runs.csv", runs);
        folder.write("a/manifest.json", manifest.to_string());
        folder.program(&format!("report {argument}")).refuses(cause);
        assert!(!folder.path("a/report").exists());
    }
}

#[test]
fn the_tables_are_printed_though_the_plots_cannot_be_written() {
    let folder = Folder::new();
    folder.write("a/runs.csv", RUNS);
    // Permissions would not stop the superuser.
    folder.write("a/report", "");
    let [tables, message] = folder.program("report a").exits(2);
    assert_contains(&tables, &["Speed-up", "Verdict"]);
    assert_contains(&message, &["cannot write a/report", "--out"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_the_users_fault() {
    let folder = Folder::new();
    folder.write("a/runs.csv", RUNS);
    std::os::unix::fs::symlink("/dev/full", folder.path("depth-9-speed-up.svg")).unwrap();
    let [tables, message] = folder.program("report a --out .").exits(1);
    assert!(tables.contains("Verdict") && message.contains("No space"), "{message}");
}

#[test]
fn odd_names_stay_text_and_a_sample_in_a_comment_is_reported() {
    let folder = Folder::new();
    let runs = RUNS.replace("start", "a\u{fffe}\u{ffff}") + "#1,9,1,WK/WB,1,1000,3.0\n";
    folder.write("my runs/a/runs.csv", runs);
    let [tables, _] = folder.program("report 'my runs/a' --out .").exits(0);
    assert_contains(&tables, &["a comment holds a sample", "4)"]);
    for page in ["report.html", "report.md"].map(|name| folder.read(name)) {
        assert!(page.contains("a\u{fffd}\u{fffd}") && !page.contains(['\u{fffe}', '\u{ffff}']));
    }
    folder.program("report 'my runs'").refuses("name 'my runs/'*");
}

#[test]
fn a_packed_or_huge_file_is_refused_for_what_it_is() {
    let folder = Folder::new();
    folder.write("a/runs.csv.gz", b"\x1f\x8b\x08\0");
    std::fs::File::create(folder.path("huge")).unwrap().set_len(1100 << 20).unwrap();
    for command in ["report", "sweep --dry-run --config", "sweep --dry-run --positions"] {
        folder.program(&format!("{command} a/runs.csv.gz")).refuses("unpack it first\n");
        folder.program(&format!("{command} huge")).refuses("larger than the limit");
    }
    folder.program("report a").refuses("unpack runs.csv.gz");
}

#[test]
fn an_option_that_a_manifest_lacks_splits_sections_only_if_it_differs() {
    let report_without = |line: &str, replacement: &str| {
        let folder = Folder::new();
        assert!(RELEASED_MANIFEST.contains(line));
        folder.write("a/manifest.json", RELEASED_MANIFEST);
        folder.write("b/manifest.json", RELEASED_MANIFEST.replace(line, replacement));
        ["a/runs.csv", "b/runs.csv"].iter().for_each(|name| folder.write(name, RUNS));
        let [tables, _] = folder.program("report a b").exits(0);
        tables
    };
    assert_eq!(report_without(r#""split_depth": "2","#, "").matches("Verdict").count(), 1);
    let later = report_without(r#""options": {"#, r#""options": {"later": "7","#);
    assert!(later.matches("Verdict").count() == 2 && later.contains("with later=7"), "{later}");
}
