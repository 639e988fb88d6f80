//! `search --positions`: files of positions, and test suites.

#[cfg(target_os = "linux")]
use std::io::{BufRead, BufReader};

use crate::harness::*;

const SEARCH: &str = "search --workers 1 --hash 1 --set endgames=false";
/// Only `d2c1` wins in two.
const TACTIC: &str = "8/eesw1sw4/6NWSW/8/3NW4/3ne4/2SW5/6WW1 B";

/// Searches a file in which `@` stands for [`TACTIC`].
fn search(file: &str, flags: &str, status: i32) -> [String; 2] {
    let folder = Folder::new();
    folder.write("p.txt", file.replace('@', TACTIC));
    folder.program(&format!("{SEARCH} --depth 3 --positions p.txt {flags}")).exits(status)
}

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(output: &str, field: &str) -> Value {
    objects(output).iter().map(|object| object[field].clone()).collect()
}

#[test]
fn each_result_is_that_of_a_search_of_its_own() {
    for profile in ["strong", "classic"] {
        let flags = format!("{SEARCH} --depth 5 --profile {profile}");
        let file = format!("a\t{START}\nb\t{TACTIC}\na\t{START}\n");
        let output = program(&format!("{flags} --positions - --json")).input(file).text();
        assert_eq!(column(&output, "name"), json!(["a", "b", "a"]));
        for result in objects(&output) {
            let mut alone = program(&format!("{flags} --fen {}", result["fen"])).json();
            alone.as_object_mut().unwrap().remove("seconds");
            assert_fields(&result, alone);
            assert_eq!(result.get("solved"), None);
        }
    }
}

#[test]
fn a_bad_line_is_reported_and_skipped() {
    let file = "name,fen,bm\na,not a fen\nb,@\n\nc,9/8/8/8/8/8/8/8 W\nd,@,a0a1\ne,@,Nf3\n,@\n";
    let [output, errors] = search(file, "--json", 2);
    assert_eq!(column(&output, "name"), json!(["b", "position-6"]));
    assert_eq!(column(&output, "line"), json!([3, 8]));
    let faults = [
        "p.txt, line 2: bad FEN",
        "line 5: bad FEN: rank 7",
        "line 6: best move: a0a1 is illegal",
        "line 7: best move: `Nf3` is not a move",
        "4 bad lines were skipped",
    ];
    assert_contains(&errors, &faults);
    for (line, cause) in [
        ("@ bm;", "need a move"),
        ("@ id \"a; bm d2c1;", "quote is not closed"),
        ("@ bm d2c1; am d2c1;", "both a best move and one to avoid"),
    ] {
        assert_contains(&search(line, "", 2)[1], &["line 1: ", cause]);
    }
}

#[test]
fn every_layout_gives_the_same_test() {
    for file in [
        "name\tfen\tbestmove\na, b\t@\td2R d2c1",
        "\u{feff}My suite\r\n\r\nBest Move;FEN;ID\r\n\"D2R, D2C1!\";@ - - 0 1;a, b\r\n",
        "name,fen,bm\n\"a, b\",@,d2R,d2c1",
        "a, b\t@\td2R d2c1 # two",
        "@ bm d2R d2c1; id \"a, b\";",
        "@ - - c0 \"bm a0a1; no\"; id \"a, b\"; acd 9; bm d2R d2c1",
        "# EPD\n@ KQkq - 0 1;\tBM d2R;bm d2c1;\tid \"a, b\"",
    ] {
        let [output, score] = search(file, "--json", 0);
        let expected =
            json!({ "name": "a, b", "fen": TACTIC, "bm": ["d2R", "d2c1"], "solved": true });
        assert_fields(&serde_json::from_str(&output).unwrap(), expected);
        assert_eq!(score, "solved 1 of 1 (100%)\n", "{file}");
    }
}

#[test]
fn a_suite_is_scored_by_its_best_moves_and_those_to_avoid() {
    let epd = "@ bm d2c1;\n@ bm d2R;\n@ am d2c1;\n@ am d2R;\n@ id \"\u{1b}[2Jno test\";";
    for file in [epd, "fen,best,avoid\n@,d2c1,\n@,d2R,-\n@,,d2c1\n@,,d2R\n@,,"] {
        let [output, _] = search(file, "--json", 0);
        assert_eq!(column(&output, "solved"), json!([true, false, false, true, null]));
        assert_eq!(column(&output, "name")[3], "position-4");
    }
    let [table, _] = search(epd, "", 0);
    let rows = ["solved at depth ", "missed: best is d2R\n", "missed: avoid d2c1\n", "[2Jno test"];
    assert_contains(&table, &rows);
    assert_contains(&table, &["Black wins in 2", "\n5 positions, ", "\nsolved 2 of 4 (50%)\n"]);
}

#[test]
fn a_test_is_solved_at_the_depth_from_which_the_choice_stays_right() {
    let classic = format!("{SEARCH} --profile classic");
    let best = |depth| program(&format!("{classic} --depth {depth}")).json()["bestmove"].clone();
    let choices = [1, 2, 3].map(best);
    let expected = 1 + choices.iter().rposition(|choice| *choice != choices[2]).unwrap() + 1;
    let [output, _] = search(&format!("{START} bm {};", choices[2]), "--json --profile classic", 0);
    assert_eq!(column(&output, "solved_depth"), json!([expected]));
}

#[test]
fn nothing_to_search_and_a_second_position_are_refused() {
    program("search --positions absent.epd").refuses("cannot read absent.epd");
    program("search --positions -").input("name,fen\n").refuses("has no positions");
    program("search --positions suite --moves e0d0").refuses("cannot be used with");
}

#[cfg(target_os = "linux")]
#[test]
fn results_stream_and_ctrl_c_scores_only_whole_searches() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    folder.write("p.epd", format!("{WON} am b0R;\n{START} bm h3R;"));
    let run = folder.program(&format!("{SEARCH} --positions p.epd --time 100s"));
    let mut child = KillOnDrop(run.spawn());
    let mut lines = BufReader::new(child.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.nth(1).unwrap().starts_with("position-1"));
    kill_process(Pid::from_child(&child.0), Signal::INT).unwrap();
    assert_eq!(lines.last().unwrap(), "solved 1 of 1 (100%)");
}
