//! `leiserchess lookahead`

use std::fs;

use serde_json::Value;

use crate::{WON, json, output_of, program, text};

fn words(line: &str) -> Vec<&str> {
    ["lookahead"].into_iter().chain(line.split('|')).collect()
}

#[test]
fn each_study_prints_a_table_and_writes_its_files() {
    let folder = tempfile::tempdir().unwrap();
    for (line, table, column) in [
        ("two-values|--depth|3|--trees|50", "errors", "equal_rates_sampled"),
        ("real-values|--height|3|--trees|50", "errors", "held_error"),
        ("maximax|--branching|2|--trees|50", "errors", "pathology"),
        ("maze|--size|5|--mazes|50", "errors", "pathology"),
        ("nodes|--depth|2|--rules|2018", "means", "times_minimum"),
    ] {
        let (args, study) = (words(line), words(line)[1]);
        let run = program(&args).arg("--out").arg(folder.path()).assert().success();
        let shown = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(shown.contains(column) && shown.contains(" ± "), "{shown}");

        let read =
            |end: &str| fs::read_to_string(folder.path().join(study.to_owned() + end)).unwrap();
        let (findings, csv) = (json(&args), read(&format!("-{table}.csv")));
        assert_eq!(serde_json::from_str::<Value>(&read(".json")).unwrap(), findings);
        assert_eq!(csv.lines().count(), 1 + findings[table].as_array().unwrap().len());
        assert!(csv.contains(&format!(",{column},{column}_se")), "{csv}");
        assert!(read(&format!("-{table}.svg")).starts_with("<svg"));
    }
}

#[test]
fn every_flag_reaches_its_setting() {
    for line in [
        "two-values|--branching|3|--depth|2|--static-error|0.2|--trees|4|--seed|7",
        "real-values|--branching|3|--height|2|--noise|0.3|--static-error|0.2|--trees|4|--draws|5|--seed|7",
        "maximax|--branching|4,2|--similarity|0.3|--granularity|7,inf|--height|4|--shallow|2|--deep|3|--noise|0.2|--trees|5|--seed|7",
        "maze|--size|6|--search|walk|--heuristic|optimistic|--granularity|7|--shallow|2|--deep|3|--noise|0.5|--mazes|4|--seed|7",
        &format!("nodes|--rules|2016|--fen|{WON}|--depth|2|--minimax-depth|1|--seed|7"),
    ] {
        let args = words(line);
        let settings = &json(&args)["settings"];
        for [flag, value] in args[2..].as_chunks().0 {
            let setting = settings[flag[2..].replace('-', "_")].to_string();
            assert_eq!(setting.replace(['[', ']', '"'], ""), *value, "{line}: {flag}");
        }
    }
    assert_eq!(json(&words("maximax|--trees|2|--noise-first"))["settings"]["noise_first"], true);
}

#[test]
fn untidy_lists_read_as_the_clean_ones() {
    assert_eq!(
        text(&words("--workers|3|maze|--mazes|9|--granularity|2, INF|--search|Walk")),
        text(&words("maze|--mazes|9|--granularity|2|inf|--search|walk")),
    );
}

#[test]
fn in_solved_endgames_the_search_agrees_with_the_table_for_any_number_of_workers() {
    let cache = tempfile::tempdir().unwrap();
    let run = |workers| {
        let mut command = program(&words("endgames|--depth|4|--positions|150|--noise|50|--json"));
        output_of(command.args(["--workers", workers]).env("LEISERCHESS_CACHE", cache.path()))
    };
    let output = run("3");
    assert_eq!(run("1"), output);

    let findings: Value = serde_json::from_str(&output).unwrap();
    let errors = |scope: &str, evaluation: &str| -> Vec<f64> {
        let rows = findings["errors"].as_array().unwrap().iter();
        let rows = rows.filter(|row| row["scope"] == scope && row["evaluation"] == evaluation);
        rows.map(|row| row["error"].as_f64().unwrap()).collect()
    };
    // A blind search proves nothing about a quiet choice, so it guesses at every depth. Elsewhere
    // what it proves is true, and only helps.
    let guess = findings["scopes"][1]["random_error"].as_f64().unwrap();
    assert_eq!(errors("quiet", "blind"), [guess; 4]);
    let blind = errors("critical", "blind");
    assert!(blind.is_sorted_by(|a, b| a > b), "{blind:?}");
    assert_ne!(errors("quiet", "noisy"), errors("quiet", "real"));
    let clustering = findings["clustering"][0]["clustering"].as_f64().unwrap();
    assert!(0.0 < clustering && clustering < 1.0, "{clustering}");
}

#[test]
fn refusals_come_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let (file, unmade) = (folder.path().join("file"), folder.path().join("unmade"));
    fs::write(&file, "").unwrap();
    for (line, cause) in [
        ("maximax|--similarity|-0.5", "similarity must be from 0 to 1"),
        ("maximax|--granularity|fine", "a whole number or inf"),
        ("maze|--heuristic|hopeful", "balanced or optimistic or pessimistic"),
        ("maze|--workers|0", "from 1 to 1024"),
        ("two-values|--depth|-1", "--depth"),
        ("endgames|--rules|1999", "not an edition"),
        ("endgames|--noise|0", "noise must be from 1"),
        (&format!("nodes|--fen|{WON}|--moves|b0a0"), "the game is over"),
        (&format!("real-values|--height|70|--out|{}", unmade.display()), "too big for memory"),
        (&format!("maze|--mazes|1000000000|--out|{}", file.display()), "a folder is needed"),
    ] {
        let refused = program(&words(line)).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert!(!unmade.exists());
}
