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
        (RUNS.into(), "empty", "not the folder of a sweep"),
    ];
    for (runs, argument, cause) in cases {
        let folder = Folder::new();
        folder.write("a/runs.csv", runs);
        folder.write("a/manifest.json", manifest.to_string());
        folder.write("empty/notes.txt", "");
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
    assert_eq!(folder.program("report 'my runs' --out .").exits(0)[0], tables);
}

/// Ten positions of two phases, on which WK takes half the time of GK only in endgames.
fn phased_runs() -> String {
    let row = |n: u32| {
        let (phase, time) = [("opening", 4), ("endgame", 2)][n as usize % 2];
        format!("p{n},9,2,GK/GB,1,100,4,{phase}\np{n},9,2,WK/GB,1,100,{time},{phase}\n")
    };
    "position,depth,workers,tables,repeat,nodes,seconds,phase\n".to_owned()
        + &String::from_iter((0..10).map(row))
}

#[test]
fn json_can_be_split_or_narrowed_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("a/runs.csv", phased_runs());
    let effects = |flags: &str| {
        let figures = folder.program(&format!("report a {flags}")).json();
        assert!(figures["warnings"][0].is_string());
        let effect =
            |it: &Value| format!("{} {:.2}", it["phase"], it["time"]["high"].as_f64().unwrap());
        Vec::from_iter(figures["effects"].as_array().unwrap().iter().map(effect))
    };
    assert_eq!(effects(""), ["null 0.92"]);
    assert_eq!(effects("--by-phase"), ["\"opening\" 1.00", "\"endgame\" 0.50"]);
    assert_eq!(effects("--only Phase=Endgame --only workers=1-4"), ["null 0.50"]);
    assert!(!folder.path("a/report").exists());
    folder.write("b/runs.csv", RUNS);
    for (flags, cause) in [
        ("a --only phase=late", "no samples that meet"),
        ("a --only colour=red", "no column `colour`"),
        ("a --only phase", "such as workers="),
        ("b --by-phase", "no `phase`"),
    ] {
        folder.program(&format!("report {flags}")).refuses(cause);
    }
}

#[test]
fn a_figure_comes_alone_at_a_columns_width_with_its_data() {
    let folder = Folder::new();
    folder.write("a/runs.csv", phased_runs());
    folder.program("report a --only phase=endgame --figure effects --out paper").exits(0);
    assert_eq!(folder.path("paper").read_dir().unwrap().count(), 2);
    assert_contains(&folder.read("paper/effects-column.svg"), &["width=\"85mm\"", "WK against GK"]);
    assert_contains(
        &folder.read("paper/effects-column.csv"),
        &["time_low", ",2,killers,WK against GK,0.5,"],
    );
    assert_contains(
        &folder.program("report a --figure speed-up").text(),
        &["depth-9-speed-up-column.svg"],
    );
    folder.program("report a --figure speed").refuses("there are effects, depth-9-speed-up,");
}

#[test]
fn a_page_gets_its_tables_and_keeps_its_other_bytes() {
    let folder = Folder::new();
    folder.write("results/a/runs.csv", phased_runs());
    let head =
        b"Caf\xe9\r\n```\r\n<!-- report: x -->\r\n```\r\n<!-- report: effects a by-phase -->\r\n";
    let tail = b"\r\n| mine |\r\n<!-- report: scaling a tables=wk-gb -->";
    folder.write("results/page.md", [&head[..], b"| old |\r\n", tail].concat());
    assert_contains(
        &folder.program("report --fill results/page.md --check").exits(1)[1],
        &["line 5"],
    );
    folder.program("report --fill results/page.md").exits(0);
    folder.program("report --fill results/page.md --check").exits(0);
    let page = std::fs::read(folder.path("results/page.md")).unwrap();
    let text = String::from_utf8_lossy(&page);
    assert!(page.starts_with(head) && !text.contains("old"));
    assert_contains(
        &text,
        &["endgame | 2 | WK against GK | -50.0%", "|\r\n\r\n| mine |", "-->\r\n| Workers"],
    );
    folder.write("bad.md", "\n<!-- report: efects a -->\n");
    folder.program("report --fill bad.md").refuses("bad.md, line 2: there is no table `efects`");
}

#[test]
fn a_page_keeps_folders_apart_and_sets_their_effects_against_the_margin() {
    let folder = Folder::new();
    let runs = |seconds: &str| {
        let pair = |repeat| format!("p,9,2,GK/GB,{repeat},9,1\np,9,2,WK/GB,{repeat},9,{seconds}\n");
        format!("{}\n{}{}", RUNS.lines().next().unwrap(), pair(1), pair(2))
    };
    folder.write("runs/near/runs.csv", runs("0.99"));
    folder.write("runs/far|off/runs.csv", runs("0.5"));
    folder.write("runs/alone/runs.csv", RUNS);
    folder.write("page.md", "<!-- report: margins runs/near runs/far|off by-folder -->\n");
    folder.program("report --fill page.md").exits(0);
    let page = folder.read("page.md");
    let cells = |row: &str| Vec::from_iter(row.split(" | ").map(String::from));
    let rows = Vec::from_iter(page.lines().skip(3).map(cells));
    let shown = Vec::from_iter(rows.iter().map(|row| [&*row[0], &row[3][..5], &*row[6]]));
    assert_eq!(shown, [["| near", "-1.0%", "inside |"], [r"| far\|off", "-50.0", "beyond |"]]);

    folder.write("page.md", "<!-- report: margins runs/near runs/alone by-folder -->\n");
    folder.program("report --fill page.md").refuses("runs/alone have no margins");
    folder.write("page.md", "<!-- report: margins by-folder -->\n");
    folder.program("report --fill page.md").refuses("at least one folder");
}

#[test]
fn a_torn_or_huge_file_is_refused_for_what_it_is() {
    let folder = Folder::new();
    folder.write("a/runs.csv.gz", b"\x1f\x8b\x08\0");
    std::fs::File::create(folder.path("huge")).unwrap().set_len(1100 << 20).unwrap();
    for command in ["report", "sweep --dry-run --config", "sweep --dry-run --positions"] {
        folder.program(&format!("{command} a/runs.csv.gz")).refuses("in its gzip data");
        folder.program(&format!("{command} huge")).refuses("larger than the limit");
    }
    folder.program("report a").refuses("runs.csv.gz: in its gzip data");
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

#[test]
fn the_published_samples_are_read_packed_and_drawn_without_cuts() {
    let runs = concat!(env!("CARGO_MANIFEST_DIR"), "/../results/locality/1-thesis/start");
    let figure = |name: &str, flags: &str| {
        let folder = Folder::new();
        let command = format!("report '{runs}/runs.csv.gz' --out o --figure {name} {flags}");
        let [files, _] = folder.program(&command).exits(0);
        folder.read(files.lines().next().unwrap())
    };
    let effects = figure("effects", "");
    assert!(effects.contains("Depth 9") && effects.contains("Depth 10") && !effects.contains('…'));
    let speed_up = figure("speed-up", "--only depth=10");
    assert!(speed_up.contains("WK/GB = PK/GB") && !speed_up.contains("\nPK/GB\n"));
}
