//! Known-right answers, computed with the course's own engine.
//!
//! A sample lives in `tests/vectors`. Set `LEISERCHESS_VECTORS` to a folder of the same layout to
//! run another set.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fs};

use leiserchess_engine::board::{Game, Outcome, Rules, perft};
use leiserchess_engine::{Engine, Evaluation, Limits, Options, Scheduler, TableConfig};

type Row = HashMap<String, String>;

fn rows(file: &str) -> Vec<Row> {
    let sample = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/vectors");
    let path =
        env::var_os("LEISERCHESS_VECTORS").map_or(sample, PathBuf::from).join("2013").join(file);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<String> = lines.next().unwrap().collect();
    let rows: Vec<Row> = lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "{path:?} has no rows");
    rows
}

fn game(row: &Row) -> Game {
    Game::from_fen(Rules::default(), &row["fen"]).unwrap()
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut names: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    names.sort();
    if names.is_empty() { "-".to_owned() } else { names.join(" ") }
}

#[test]
fn perft_counts() {
    for row in rows("perft.tsv") {
        let count = perft(game(&row).start(), row["depth"].parse().unwrap());
        assert_eq!(count.to_string(), row["legal"], "{row:?}");
    }
}

#[test]
fn games() {
    for plies in rows("games.tsv").chunk_by(|a, b| a["game"] == b["game"]) {
        let mut game = Game::new(Rules::default());
        for row in plies {
            assert_eq!(game.fen(), row["fen"], "{row:?}");
            assert_eq!(
                joined(game.position().unwrap().legal_moves()),
                row["legal_moves"],
                "{row:?}"
            );
            let removed = game.play(row["move"].parse().unwrap()).unwrap();
            assert_eq!(joined(removed), row["removed"], "{row:?}");
            assert_eq!(joined(game.outcome().map(Outcome::result)), row["result"], "{row:?}");
        }
    }
}

#[test]
fn evaluations() {
    for row in rows("eval.tsv") {
        let evaluation = Evaluation::classic(game(&row).start(), &Options::default());
        assert_eq!(evaluation.score.to_string(), row["eval"], "{row:?}");
    }
}

#[test]
fn benchmark_suite() {
    let suite = Rules::default().edition.suite();
    for row in rows("suite.tsv") {
        assert!(suite.contains(&(&row["name"], &row["fen"])), "{row:?}");
    }
}

/// Checks every exact score, with `settings` on top of exact mode.
fn assert_exact(settings: &[(&str, &str)]) {
    let mut options = Options::default();
    let switched_off = ["use_tt", "use_nmm", "fut_depth", "detect_draws"].map(|name| (name, "0"));
    let rest = [("lmr_r1", "100"), ("lmr_r2", "100"), ("hash", "1")];
    for (name, value) in switched_off.iter().chain(&rest).chain(settings) {
        options.set(name, value).unwrap();
    }
    let mut engine = Engine::new(options).unwrap();
    for row in rows("exact.tsv") {
        let report =
            engine.search(&game(&row), &Limits::depth(row["depth"].parse().unwrap())).unwrap();
        assert_eq!(report.score.to_string(), row["score"], "{row:?} with {settings:?}");
    }
}

/// The vectors are shallow, so nodes must split near the leaves for the schedulers to be tested.
fn assert_exact_in_every_configuration(scheduler: Scheduler) {
    for (tables, run) in TableConfig::all().into_iter().zip(0..) {
        for workers in ["1", "2", "5", "24"] {
            assert_exact(&[
                ("scheduler", &scheduler.to_string()),
                ("tables", &tables.to_string()),
                ("threads", workers),
                ("seed", &run.to_string()),
                ("split_depth", ["2", "1", "3"][run / 3]),
                ("pin", ["on", "off"][run % 2]),
            ]);
        }
    }
}

#[test]
fn exact_scores_by_work_stealing() {
    assert_exact_in_every_configuration(Scheduler::Steal);
}

#[test]
fn exact_scores_by_fork_join() {
    assert_exact_in_every_configuration(Scheduler::Rayon);
}

#[test]
fn exact_scores_by_lazy_smp() {
    assert_exact_in_every_configuration(Scheduler::LazySmp);
}

#[test]
fn exact_scores_with_other_settings() {
    assert_exact(&[("simd", "0")]);
    assert_exact(&[("multipv", "3"), ("threads", "3")]);
    for limit in
        [("split_siblings", "3"), ("split_helpers", "1"), ("split_pv", "0"), ("split_hold", "0")]
    {
        assert_exact(&[("threads", "5"), ("split_depth", "2"), limit]);
    }
}

#[test]
fn exact_scores_under_replayable_schedules() {
    for (seed, (cores, workers)) in
        [("2", "2"), ("2", "5"), ("12", "24"), ("64", "64")].into_iter().enumerate()
    {
        for pin in ["on", "off"] {
            let machine = [("simulate", cores), ("threads", workers), ("pin", pin)];
            let search = [("seed", &*seed.to_string()), ("split_depth", "2"), ("tables", "PK/GB")];
            assert_exact(&[&machine[..], &search[..]].concat());
        }
    }
}
