//! `leiserchess lookahead`

use crate::harness::*;

fn lookahead(line: &str) -> Run {
    program(&format!("lookahead {line}"))
}

#[test]
fn each_study_prints_a_table_and_writes_its_files() {
    let folder = Folder::new();
    for (line, table, column) in [
        ("two-values --depth 3 --trees 50", "errors", "equal_rates_sampled"),
        ("real-values --height 3 --trees 50", "errors", "held_error"),
        ("maximax --branching 2 --trees 50", "errors", "pathology"),
        ("maze --size 5 --mazes 50", "errors", "pathology"),
        ("nodes --depth 2 --rules 2018", "means", "times_minimum"),
    ] {
        let [shown, _] = folder.program(&format!("lookahead {line} --out .")).exits(0);
        assert!(shown.contains(column) && shown.contains(" ± "), "{shown}");

        let study = line.split(' ').next().unwrap();
        let read = |end: &str| folder.read(&format!("{study}{end}"));
        let (findings, csv) = (lookahead(line).json(), read(&format!("-{table}.csv")));
        assert_eq!(serde_json::from_str::<Value>(&read(".json")).unwrap(), findings);
        assert_eq!(csv.lines().count(), 1 + findings[table].as_array().unwrap().len());
        assert!(csv.contains(&format!(",{column},{column}_se")), "{csv}");
        assert!(read(&format!("-{table}.svg")).starts_with("<svg"));
    }
}

#[test]
fn every_flag_reaches_its_setting() {
    for line in [
        "two-values --branching 3 --depth 2 --static-error 0.2 --trees 4 --seed 7",
        "real-values --branching 3 --height 2 --noise 0.3 --static-error 0.2 --trees 4 --draws 5 --seed 7",
        "maximax --branching 4,2 --similarity 0.3 --granularity 7,inf --height 4 --shallow 2 --deep 3 --noise 0.2 --trees 5 --seed 7",
        "maze --size 6 --search walk --heuristic optimistic --granularity 7 --shallow 2 --deep 3 --noise 0.5 --mazes 4 --seed 7",
        &format!("nodes --rules 2016 --fen '{WON}' --depth 2 --minimax-depth 1 --seed 7"),
    ] {
        let (args, settings) = (shlex::split(line).unwrap(), &lookahead(line).json()["settings"]);
        for [flag, value] in args[1..].as_chunks().0 {
            let setting = settings[flag[2..].replace('-', "_")].to_string();
            assert_eq!(setting.replace(['[', ']', '"'], ""), *value, "{line}: {flag}");
        }
    }
    let settings = &lookahead("maximax --trees 2 --noise-first").json()["settings"];
    assert_eq!(settings["noise_first"], true);
}

#[test]
fn untidy_lists_read_as_the_clean_ones() {
    assert_eq!(
        lookahead("--workers 3 maze --mazes 9 --granularity '2, INF' --search Walk").text(),
        lookahead("maze --mazes 9 --granularity 2 inf --search walk").text(),
    );
}

#[test]
fn in_solved_endgames_the_search_agrees_with_the_table_for_any_number_of_workers() {
    let cache = Folder::new();
    let study = "endgames --depth 4 --positions 150 --noise 50 --json";
    let run = |workers| lookahead(&format!("{study} --workers {workers}")).cache(&cache).text();
    let output = run(3);
    assert_eq!(run(1), output);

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
    let folder = Folder::new();
    folder.write("file", "");
    for (line, cause) in [
        ("maximax --similarity -0.5", "similarity must be from 0 to 1"),
        ("maximax --granularity fine", "a whole number or inf"),
        ("maze --heuristic hopeful", "balanced or optimistic or pessimistic"),
        ("maze --workers 0", "from 1 to 1024"),
        ("two-values --depth -1", "--depth"),
        ("endgames --rules 1999", "not an edition"),
        ("endgames --noise 0", "noise must be from 1"),
        (&format!("nodes --fen '{WON}' --moves b0a0"), "the game is over"),
        ("real-values --height 70 --out unmade", "too big for memory"),
        ("maze --mazes 1000000000 --out file", "a folder is needed"),
    ] {
        folder.program(&format!("lookahead {line}")).refuses(cause);
    }
    assert!(!folder.path("unmade").exists());
}
