//! `--machine` and `calibrate`

use crate::harness::*;

const SEARCH: &str = "search --depth 5 --profile classic --hash 1 --tables GK/GB --simulate 8";

#[test]
fn every_simulated_figure_names_its_machine() {
    let line = format!("{SEARCH} --machine X5650");
    let text = program(&format!("{line} --stats")).text();
    assert_contains(
        &text,
        &["on 8 simulated cores of x5650", "nodes/s (x5650)", "killer_stall_ns"],
    );
    assert!(!program(&format!("{SEARCH} --stats")).text().contains("killer_stall_ns"));
    assert_eq!(program(SEARCH).json()["machine"], "flat");

    let folder = Folder::new();
    assert_eq!(folder.program(&format!("{line} --trace trace.json")).json()["machine"], "x5650");
    assert_contains(&folder.read("trace.json"), &["simulated cores: 8 of x5650"]);

    let script =
        "setoption name machine value x5650\nsetoption name simulate value 2\ngo depth 2\n";
    assert_contains(&program("uci").input(script).text(), &["simulated, on 2 cores of x5650"]);
}

#[test]
fn the_default_tables_suit_the_machine_and_are_named() {
    let line = "search --depth 3 --profile classic --hash 1 --simulate 12 --machine x5650";
    assert_contains(&program(line).text(), &["unpinned, tables WK/MB"]);
    assert_eq!(program(line).json()["tables"], "WK/MB");
    assert_eq!(program(&format!("{line} --tables WK/GB")).json()["tables"], "WK/GB");
    assert_eq!(program(&line.replace("classic", "strong")).json()["tables"], "WK/GB");
    let offered = "option name tables type combo default auto var auto var GK/GB";
    assert_contains(&program("uci").input("uci\n").text(), &[offered]);
}

#[test]
fn a_file_as_an_editor_saves_it_searches_as_its_preset_does() {
    let folder = Folder::new();
    folder.write("same.toml", "\u{feff}# Mine\r\n\r\nVersion = 1\r\nbase = \"x5650\"");
    folder.write("far.toml", "version = 1\nbase = 'x5650'\n[coherence]\nbetween_sockets = 900\n");
    let [preset, same, far] = ["x5650", "same.toml", "far.toml"]
        .map(|machine| folder.program(&format!("{SEARCH} --machine {machine}")).json());
    assert_eq!((&same["ticks"], &same["counters"]), (&preset["ticks"], &preset["counters"]));
    assert!(far["ticks"].as_u64() > preset["ticks"].as_u64());
    assert_eq!(far["machine"], "far.toml");
}

#[test]
fn a_bad_machine_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("bad.toml", "version = 1\n[costs]\nnode = 'fast'\n");
    folder.write("false.toml", "version = 1\nname = 'x5650'\n");
    folder.write("huge.toml", "#".repeat(1 << 17));
    for (machine, cause) in [
        ("bad.toml", "`bad.toml`: line 3: `costs.node` must be a whole number"),
        ("false.toml", "`name` is a preset's"),
        ("huge.toml", "huge.toml"),
        ("flot", "the nearest is `flat`"),
        (".", "cannot read ."),
    ] {
        folder.program(&format!("{SEARCH} --machine {machine}")).refuses(cause);
    }
    program("search --simulate 13 --machine x5650").refuses("only 12 cores");
}

#[test]
fn calibrate_writes_a_machine_that_can_be_simulated() {
    let folder = Folder::new();
    let [printed, _] = folder.program("calibrate --out mine.toml --time 300ms").exits(0);
    assert_contains(
        &printed,
        &["strong_node = ", "lone searches side by side", "--machine mine.toml"],
    );
    let cores = printed.split("--simulate ").nth(1).unwrap().split(' ').next().unwrap();
    let line = format!("search --depth 5 --simulate {cores} --machine mine.toml");
    let transfers = &folder.program(&line).json()["counters"]["scheduler_transfers"];
    assert_eq!(*transfers == 0, cores == "1");
}

#[test]
fn calibrate_refuses_a_file_that_it_cannot_write_before_it_measures() {
    let folder = Folder::new();
    folder.program("calibrate --time 10min --out missing/mine.toml").refuses("cannot write");
    folder.program("calibrate --time 10min --out .").refuses("is a folder");
    folder.program("calibrate --time 1h --out mine.toml").refuses("at most 10min");
}

const SWEEP: &str =
    "sweep --depth 4 --hash 1 --positions corpus:8 --tables GK/GB,CK/CB --workers 8";

#[test]
fn a_sweep_names_its_machine_and_notices_a_changed_file() {
    let folder = Folder::new();
    let file = "version = 1\nname = '<far>'\nbase = 'x5650'\n[coherence]\nbetween_sockets = 900\n";
    folder.write("far.toml", file);
    let sweep = format!("{SWEEP} --simulate 8 --machine far.toml --out out");
    let [summary, _] = folder.program(&sweep).exits(0);
    assert_contains(&summary, &["8 simulated cores of <far>", "Verdict (simulated on <far>)"]);
    let report = folder.program("report out").json();
    assert_eq!(report["effects"][0]["machine"], "<far>");
    assert!(report["scaling"][0]["counters"]["killer_transfers"]["low"].as_f64() > Some(0.0));
    folder.program("report out").exits(0);
    assert!(!folder.read("out/report/report.html").contains("<far>"));

    folder.write("far.toml", file.replace("900", "901"));
    folder.program(&sweep).refuses("had `between_sockets = 900`");
}

#[test]
fn machines_are_an_axis_of_a_sweep() {
    let folder = Folder::new();
    folder.program(&format!("{SWEEP} --simulate 8 --machine flat,x5650 --out out")).exits(0);
    let report = folder.program("report out").json();
    let effects = report["effects"].as_array().unwrap();
    let effect = effects.iter().find(|effect| effect["factor"] == "machine").unwrap();
    assert_eq!((&effect["level"], &effect["baseline"]), (&"x5650".into(), &"flat".into()));
    // Its nodes take five times as long.
    assert!(effect["time"]["low"].as_f64() > Some(2.0), "{effect}");

    folder.program(&format!("{SWEEP} --machine x5650 --dry-run")).refuses("needs `simulate`");
    folder.program("sweep --simulate 13 --machine flat,x5650 --dry-run").refuses("only 12 cores");
}

#[test]
fn a_settings_file_finds_a_machine_beside_itself() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("grids")).unwrap();
    folder.write("grids/one.toml", "version = 1\n[topology]\ncores_per_group = 1\n");
    folder.write("grids/grid.toml", "machine = 'one.toml'\nsimulate = 1\ndepth = 2\nrepeats = 1");
    let [summary, _] = folder.program("sweep --config grids/grid.toml --out out").exits(0);
    assert_contains(&summary, &["1 simulated core of one.toml"]);
}

#[test]
fn the_check_sets_each_prediction_beside_a_real_figure_and_resumes() {
    let folder = Folder::new();
    let line = "calibrate --check --time 100ms --positions 2 --samples out";
    if leiserchess_engine::calibrated_cores() == 1 {
        folder.program(line).refuses("two physical cores");
        return;
    }
    let [first, _] = folder.program(line).exits(0);
    let table = &first[first.find("Predicted against real").unwrap()..];
    assert_eq!(table.matches("against WK/WB").count(), 8, "{table}");
    assert_eq!(table.matches("Speed-up").count(), 2, "{table}");
    assert_eq!(folder.program(line).exits(0)[0], table);
    folder.program("calibrate --check --machine flot").refuses("the nearest is `flat`");
}
