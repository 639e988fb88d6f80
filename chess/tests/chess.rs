//! Chess under every scheduler, table configuration and machine.

use std::collections::HashSet;
use std::process::Command;

use cozy_chess::{Board, GameStatus, Move};
use leiserchess_bench_harness::Subject;
use leiserchess_chess::{ChessSweep, search};
use leiserchess_search::tables::TableConfig;
use leiserchess_search::{Config, Limits, Report, SchedulerKind, Searcher, Splitting};

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 4 8";
const PROMOTIONS: &str = "8/1P3k2/8/3pP3/8/8/5Kp1/8 w - d6 0 50";

fn run(config: Config, fen: &str, depth: u32) -> Report<Move> {
    let mut searcher = Searcher::new(Config { hash_mb: 1, ..config }).unwrap();
    search(&mut searcher, &fen.parse().unwrap(), &Limits::depth(depth)).unwrap()
}

/// Every scheduler on real threads, and each that can be on simulated cores.
fn machines(workers: usize) -> impl Iterator<Item = Config> {
    let splitting = Splitting { min_depth: 1, ..Splitting::default() };
    let on_both = move |&scheduler| {
        [None, Some(leiserchess_simulator::Machine::default().simulate(12))]
            .map(|simulate| Config { workers, scheduler, simulate, splitting, ..Config::default() })
    };
    SchedulerKind::ALL.iter().flat_map(on_both).filter(|config| config.check().is_ok())
}

#[test]
fn mates_in_two_and_three_are_found() {
    for (fen, moves) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2),
        ("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", 3),
    ] {
        let plies = 2 * moves - 1;
        assert_eq!(run(Config::default(), fen, plies - 2).score.plies_to_zap(), None, "{fen}");
        for config in machines(3) {
            let report = run(config.clone(), fen, plies);
            assert_eq!(report.score.centipawns(), 32_001 - plies as i32, "{fen} {config:?}");
            let mut board: Board = fen.parse().unwrap();
            report.lines[0].moves.iter().for_each(|&mv| board.play(mv));
            assert_eq!(board.status(), GameStatus::Won, "{fen} {config:?}");
        }
    }
}

#[test]
fn a_stalemate_is_a_draw_and_a_checkmate_a_loss() {
    let end = |fen| {
        let report = run(Config::default(), fen, 3);
        (report.best_move.map(|mv| mv.to_string()), report.score.centipawns())
    };
    assert_eq!(end("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), (None, 0));
    assert_eq!(end("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"), (None, -32_000));
    // Black is a Queen down, and forces White to take its last piece that can move.
    assert_eq!(end("7k/5Q2/8/8/8/6r1/7P/7K b - - 0 1"), (Some("g3g1".into()), 0));
}

#[test]
fn exact_scores_are_equal_for_1_2_and_24_workers_in_every_configuration() {
    let exact = |config| Config { use_transpositions: false, detect_repetitions: false, ..config };
    let mut tables = TableConfig::all();
    tables.extend(["LGK/LPB", "IK/IB", "NK/NB"].map(|name| name.parse::<TableConfig>().unwrap()));
    for (fen, depth) in [(MIDDLEGAME, 3), (PROMOTIONS, 4)] {
        let expected = run(exact(Config::default()), fen, depth).score;
        for config in [1, 2, 24].into_iter().flat_map(machines) {
            for &tables in &tables {
                let report = run(exact(Config { tables, ..config.clone() }), fen, depth);
                assert_eq!(report.score, expected, "{fen} {tables} {config:?}");
                let splits = config.workers > 1 && config.scheduler != SchedulerKind::LazySmp;
                assert_eq!(report.counters.splits > 0, splits);
            }
        }
    }
}

#[test]
fn a_sweep_writes_a_folder_that_a_report_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (positions, runs) = (folder.path().join("fens.txt"), folder.path().join("runs"));
    std::fs::write(&positions, format!("{MIDDLEGAME}\r\n\r\n{PROMOTIONS}\r\n")).unwrap();
    let mut sweep = Command::new(env!("CARGO_BIN_EXE_chess-sweep"));
    sweep.arg(&runs).arg(format!("positions={}", positions.display()));
    sweep.args(["simulate=4", "workers=1,4", "depth=3", "repeats=1", "tables=GK/GB,WK/PB"]);
    let output = sweep.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report = leiserchess_bench_harness::Report::load(&[runs]).unwrap().to_string();
    assert!(report.contains("subject=chess") && report.contains("WK/PB"), "{report}");
}

#[test]
fn the_corpus_has_distinct_positions_and_grows_at_its_end() {
    let fens = |count: usize| {
        let positions = ChessSweep::default().positions(&format!("corpus:{count}")).unwrap();
        Vec::from_iter(positions.into_iter().map(|position| position.fen))
    };
    let twelve = fens(12);
    assert_eq!(HashSet::<&String>::from_iter(&twelve).len(), 12);
    assert_eq!(fens(5), twelve[..5]);
    for count in ["0", "10001", "many"] {
        let error = ChessSweep::default().positions(&format!("corpus:{count}")).unwrap_err();
        assert!(error.to_string().contains("from 1 to 10000"), "{error}");
    }
}

#[test]
fn a_machine_with_coherence_charges_for_global_killers() {
    let transfers = |machine: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut sweep = Command::new(env!("CARGO_BIN_EXE_chess-sweep"));
        sweep.arg(folder.path()).arg(format!("machine={machine}"));
        sweep.args(["simulate=4", "workers=4", "depth=4", "repeats=1", "tables=GK/GB"]);
        assert!(sweep.output().unwrap().status.success());
        let runs = std::fs::read_to_string(folder.path().join("runs.csv")).unwrap();
        let (header, row) = runs.split_once('\n').unwrap();
        let mut cells = header.split(',').zip(row.split(','));
        cells.find(|&(name, _)| name == "killer_transfers").unwrap().1.parse::<u64>().unwrap()
    };
    assert_eq!(transfers("flat"), 0);
    assert!(transfers("x5650") > 0);
}
