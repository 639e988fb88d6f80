//! `--rules` and the `rules` option, as a user gives them.

use std::fs;
use std::time::Duration;

use assert_cmd::Command;
use leiserchess_engine::board::Edition;
use serde_json::Value;
use tempfile::tempdir;

/// Each later edition, the moves from its start, and a line that only it allows.
const LATER: [(Edition, usize, &str); 2] =
    [(Edition::Y2016, 65, "f4e5 a3a2"), (Edition::Y2018, 61, "f3e4 d5e4f5")];

fn program(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leiserchess"));
    command.args(args).timeout(Duration::from_secs(120));
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(2).stdout("").get_output().stderr.clone()).unwrap()
}

fn json(edition: Edition, args: &[&str]) -> Value {
    let output = stdout(program(args).args(["--json", "--rules", &edition.to_string()]));
    serde_json::from_str(&output).unwrap()
}

fn protocol(script: &str) -> String {
    stdout(program(&[]).write_stdin(script))
}

#[test]
fn each_command_plays_the_edition_that_it_is_given() {
    for (edition, first_moves, line) in LATER {
        assert_eq!(json(edition, &["show"])["fen"], edition.start_fen());
        assert_eq!(json(edition, &["perft", "1"])["count"], first_moves);
        assert!(refusal(&mut program(&["show", "--moves", line])).contains("is illegal"));

        let found = json(edition, &["search", "--moves", line, "--depth", "3"]);
        let legal = json(edition, &["show", "--moves", line])["legal_moves"].clone();
        assert!(legal.as_array().unwrap().contains(&found["bestmove"]), "{found}");

        let bench = json(edition, &["bench", "--depth", "1"]);
        assert_eq!(bench["rules"], edition.to_string());
        assert_eq!(bench["positions"][12]["fen"], edition.suite()[12].1);
    }
}

#[test]
fn the_protocol_sets_up_and_counts_under_its_rules_option() {
    assert!(protocol("uci\n").contains("rules type combo default 2013 var 2013 var 2016 var 2018"));
    for (edition, first_moves, line) in LATER {
        let answer =
            |script| protocol(&format!("setoption name rules value {edition}\n{script}\n"));
        assert_eq!(answer("perft 1"), format!("perft 1 {first_moves}\n"));
        assert!(
            answer("position endgame\nposition startpos\ndisplay").contains(edition.start_fen())
        );
        assert_eq!(answer("position endgame\nperft 1"), "perft 1 6\n");
        let search = format!("position startpos moves {line}\ngo depth 3");
        let search = answer(&search);
        assert!(search.contains("\nbestmove ") && !search.contains("error"), "{search}");
    }
}

#[test]
fn a_fen_of_another_edition_is_refused_everywhere() {
    let (fen, cause) = (Edition::Y2018.start_fen(), "doesn't fit the 2013 edition");
    for command in [&["show"][..], &["search"], &["perft", "1"]] {
        assert!(refusal(program(command).args(["--fen", fen])).contains(cause), "{command:?}");
    }
    assert!(protocol(&format!("position fen {fen}\n")).contains(cause));

    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.tsv"), fen).unwrap();
    let mut sweep = program(&["sweep", "--dry-run", "--positions", "mine.tsv"]);
    let message = refusal(sweep.current_dir(&folder));
    assert!(message.contains("mine.tsv, line 1") && message.contains(cause), "{message}");
}

#[test]
fn a_sweep_searches_its_editions_suite_and_keeps_its_folder_to_that_edition() {
    let folder = tempdir().unwrap();
    let sweep = |year| {
        let grid = "--positions endgame-1 --depth 3 --workers 1 --tables WK/WB --repeats 1";
        let mut command = program(&["sweep", "--out", "out", "--pin", "off", "--rules", year]);
        command.args(grid.split(' ')).current_dir(&folder);
        command
    };
    sweep("2016").assert().success();
    let runs = fs::read_to_string(folder.path().join("out/runs.csv")).unwrap();
    let mut rows = runs.lines().map(|line| line.split(','));
    let row: Vec<_> = rows.next().unwrap().zip(rows.next().unwrap()).collect();
    let cell = |column| row.iter().find(|(name, _)| *name == column).unwrap().1;

    let (_, fen) = Edition::Y2016.suite().iter().find(|(name, _)| *name == "endgame-1").unwrap();
    let same = ["search", "--fen", fen, "--depth", "3", "--workers", "1", "--seed", cell("seed")];
    let replay = json(Edition::Y2016, &[&same[..], &["--profile", "classic"]].concat());
    assert_eq!(replay["nodes"].to_string(), cell("nodes"));
    assert!(refusal(&mut sweep("2018")).contains("2016"));
}
