//! What the commands print.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use leiserchess_engine::{BENCH_DEPTH, Options, bench};
use serde_json::json;

use crate::{PROGRAM, START, WON, json, output_of, program, text};

#[test]
fn search_prints_each_depth_and_ends_with_the_best_move() {
    let output = text(&["search", "--depth", "4", "--workers", "2", "--stats"]);
    let depths: Vec<u32> = output
        .lines()
        .skip(1)
        .filter_map(|line| line.split_whitespace().next()?.parse().ok())
        .collect();
    assert_eq!(depths, [1, 2, 3, 4], "{output}");
    assert!(output.contains("first_move_cutoffs") && !output.contains("simulated"));
    assert!(output.lines().last().unwrap().starts_with("bestmove "));
}

#[test]
fn search_json_has_the_contracted_fields() {
    let result =
        json(&["search", "--depth", "4", "--workers", "3", "--tables", "gk-pb", "--multipv", "2"]);
    assert_eq!(
        (&result["depth"], &result["workers"], &result["tables"]),
        (&json!(4), &json!(3), &json!("GK/PB"))
    );
    assert_eq!(
        (&result["bestmove"], &result["score"]),
        (&result["pv"][0], &result["lines"][0]["score"])
    );
    assert!(result["nodes"].as_u64() > Some(1000) && result["seconds"].as_f64() > Some(0.0));
    assert!(result["lines"][1].is_object() && result["counters"]["tt_hits"].is_u64());
    assert_eq!(result.get("ticks"), None);
}

#[test]
fn simulated_figures_are_labelled() {
    let args = ["search", "--depth", "5", "--simulate", "6"];
    let result = json(&args);
    assert_eq!((&result["workers"], &result["simulated_cores"]), (&json!(6), &json!(6)));
    assert_eq!(result["ticks"].as_u64().unwrap(), json(&args)["ticks"]);
    assert!(
        text(&args).contains("6 workers on 6 simulated cores")
            && text(&args).contains("simulated s")
    );
}

#[test]
fn work_and_span_are_reported_on_request() {
    let result =
        json(&["search", "--profile=classic", "--depth=1", "--work-span", "--set=split_depth=1"]);
    assert_eq!(
        (&result["work_span"]["work"], &result["work_span"]["span"]),
        (&json!(61), &json!(3))
    );
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let run = |command: &[&str]| json(&[command, &["--fen", WON, "--moves", "b0a0"]].concat());
    let shown = run(&["show"]);
    assert_eq!(
        (&shown["result"], &shown["legal_moves"], &shown["eval"]),
        (&json!("1-0"), &json!([]), &json!(null))
    );
    assert_eq!(run(&["search"])["bestmove"], json!(null));
    assert_eq!(run(&["perft", "2"])["count"], 0);
}

#[test]
fn show_gives_the_position_as_data_and_as_a_plain_picture() {
    let shown = json(&["show"]);
    assert_eq!(
        (&shown["fen"], &shown["eval"], &shown["result"]),
        (&json!(START), &json!(0), &json!("*"))
    );
    assert_eq!(shown["legal_moves"].as_array().unwrap().len(), 60);

    let picture = text(&["show", "--fen", "ss7/8/8/8/8/3SW3SW/8/7NN w"]);
    assert!(
        picture.contains("2  :   .   .   SW ------------ SW\n1  :   .   .   .   .   .   .   |"),
        "{picture}"
    );
    assert!(picture.contains("d2, and would zap d2") && !picture.contains('\u{1b}'), "{picture}");
}

#[test]
fn perft_ends_with_the_count() {
    assert_eq!(text(&["perft", "3"]), "perft 3 218126\n");
    assert_eq!(text(&["perft", "0", "--divide"]), "perft 0 1\n");
    assert_eq!(text(&["perft", "2", "--set", "use_ko=0"]), "perft 2 4489\n");
    let divided = text(&["perft", "2", "--divide", "--workers", "3"]);
    assert_eq!((divided.lines().count(), divided.lines().last()), (61, Some("perft 2 3596")));
}

#[test]
fn bench_ends_with_the_signature() {
    let signature = bench(&Options::default(), BENCH_DEPTH).unwrap().nodes;
    assert!(text(&["bench"]).ends_with(&format!("\nnodes {signature}\n")));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(text(&["completions", shell]).contains("scheduler"));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    let mut command = Command::new(PROGRAM);
    command.args(["search", "--depth", "100"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let ended =
        Command::new(PROGRAM).args(["search", "--depth", "100"]).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("could not write to standard output"));
}

#[test]
fn strong_is_the_default_but_for_measuring() {
    assert_eq!(json(&["search", "--depth", "1"])["profile"], "strong");
    let greeting = output_of(program(&[]).write_stdin("uci\n"));
    assert!(greeting.contains("name profile type combo default strong"), "{greeting}");
    assert!(greeting.contains("name ownbook type check default false"), "{greeting}");
    let nodes =
        |profile: &[&str]| json(&[&["bench", "--depth", "3"], profile].concat())["nodes"].take();
    assert_eq!(nodes(&[]), nodes(&["--profile", "classic"]));
    assert_ne!(nodes(&[]), nodes(&["--profile", "strong"]));
}
