//! What a search finds and reports.

use leiserchess_engine::{BENCH_DEPTH, Control, Limits, Options, TableConfig, bench};

use crate::{
    SCHEDULERS, assert_lines_are_legal, engine, essence, game, options, search_start, start,
};

/// A commit that changes this gives the new count and the reason.
const SIGNATURE: u64 = 6_423_250;

#[test]
fn bench_gives_the_signature_on_every_instruction_set() {
    assert_eq!(bench(&Options::default(), BENCH_DEPTH).unwrap().nodes, SIGNATURE);
    assert_eq!(bench(&options("simd=0"), BENCH_DEPTH).unwrap().nodes, SIGNATURE);
    assert_eq!(engine("simd=0").instruction_set(), "portable");
}

#[test]
fn one_worker_searches_the_same_tree_in_every_configuration() {
    let expected = essence(search_start("", 5));
    let tables = TableConfig::all().into_iter().map(|tables| format!("tables={tables} pin=off"));
    for settings in tables.chain(SCHEDULERS.map(String::from)) {
        assert_eq!(essence(search_start(&settings, 5)), expected, "{settings}");
    }
    assert_ne!(search_start("seed=1", 5).nodes, expected.nodes);
}

#[test]
fn tables_last_until_they_are_cleared() {
    let (mut engine, limits) = (engine(""), Limits::depth(5));
    let fresh = essence(engine.search(&start(), &limits).unwrap());
    assert!(engine.search(&start(), &limits).unwrap().nodes < fresh.nodes / 2);
    engine.clear();
    assert_eq!(essence(engine.search(&start(), &limits).unwrap()), fresh);
}

#[test]
fn a_new_evaluation_forgets_the_old_scores() {
    let (mut engine, limits) = (engine(""), Limits::depth(5));
    engine.search(&start(), &limits).unwrap();
    engine.configure(options("kface=0")).unwrap();
    assert_eq!(
        essence(engine.search(&start(), &limits).unwrap()),
        essence(search_start("kface=0", 5))
    );
}

#[test]
fn every_scheduler_reports_each_depth_once_with_legal_lines() {
    for scheduler in SCHEDULERS {
        let mut depths = Vec::new();
        let report = engine(&format!("{scheduler} threads=4 split_depth=2"))
            .search_with(&start(), &Limits::depth(6), &Control::default(), |it| {
                depths.push(it.depth)
            })
            .unwrap();
        assert_eq!((depths, report.depth), (vec![1, 2, 3, 4, 5, 6], 6), "{scheduler}");
        assert!(report.lines[0].moves.len() >= 6, "{scheduler}: {:?}", report.lines);
        assert_lines_are_legal(&start(), &report);
        assert_eq!(report.counters.splits > 0, scheduler != "scheduler=lazy-smp");
    }
}

#[test]
fn multipv_scores_each_move_as_a_search_after_it_does() {
    let exact = "use_tt=0 use_nmm=0 fut_depth=0 lmr_r1=100 lmr_r2=100 detect_draws=0";
    let report = search_start(&format!("{exact} multipv=256"), 2);
    assert_lines_are_legal(&start(), &report);
    assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score));
    let firsts: std::collections::HashSet<_> =
        report.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((report.lines.len(), firsts.len()), (60, 60));

    // No reply to the best move zaps, so that the root's lack of extensions doesn't matter.
    let mut after = start();
    after.play(report.best_move.unwrap()).unwrap();
    assert_eq!(engine(exact).search(&after, &Limits::depth(1)).unwrap().score, -report.score);
}

#[test]
fn a_win_is_found_and_a_finished_game_has_no_move() {
    let fen = "ss7/8/8/8/8/8/8/1NN6 W";
    let win = engine("").search(&game(fen, ""), &Limits::depth(3)).unwrap();
    assert_eq!((win.score.centipawns(), win.score.plies_to_zap()), (32_000, Some(1)));

    let over = engine("").search(&game(fen, "b0a0"), &Limits::default()).unwrap();
    assert_eq!((over.best_move, over.score.centipawns(), over.nodes), (None, -32_000, 0));
}

#[test]
fn a_lost_side_repeats_a_position_of_the_game() {
    let lost = game("ss7/8/1nwnwnw4/8/8/8/8/7NN W", "h0g0 a7U g0h0 a7U");
    for settings in ["", "threads=3 split_depth=1", "threads=3 split_depth=1 scheduler=rayon"] {
        let report = engine(settings).search(&lost, &Limits::depth(3)).unwrap();
        assert_eq!((report.best_move, report.score.centipawns()), ("h0g0".parse().ok(), -7));
    }
    assert!(
        engine("detect_draws=0").search(&lost, &Limits::depth(3)).unwrap().score.centipawns()
            < -200
    );
}

#[test]
fn counters_add_up() {
    let counters = search_start("", 6).counters;
    assert!(counters.tt_probes > counters.tt_hits && counters.tt_hits > counters.tt_cutoffs);
    assert!(counters.cutoffs > counters.first_move_cutoffs);
    assert!(counters.cutoffs > counters.table_move_cutoffs + counters.killer_cutoffs);
    let serial_only = [counters.tt_cutoffs, counters.table_move_cutoffs, counters.killer_cutoffs];
    assert!(!serial_only.contains(&0));
    let parallel_only = [counters.splits, counters.steals, counters.aborts, counters.wasted_nodes];
    assert_eq!((parallel_only, counters.idle_ns), ([0; 4], 0));
}

#[test]
fn span_is_all_the_work_without_splits_and_known_at_depth_1() {
    let measure =
        |settings, depth| engine(settings).work_and_span(&start(), &Limits::depth(depth)).unwrap();
    let (report, unsplit) = measure("split_depth=100", 5);
    assert_eq!([unsplit.work, unsplit.span, unsplit.burdened_span], [report.nodes; 3]);

    // The root, its first move, and 59 leaves side by side.
    let (_, flat) = measure("split_depth=1", 1);
    assert_eq!((flat.work, flat.span), (61, 3));

    let (report, deep) = measure("split_depth=2 threads=3", 6);
    assert_eq!(deep.work, report.nodes);
    assert!(deep.parallelism() > deep.burdened_parallelism() && deep.burdened_parallelism() > 2.0);
}

#[test]
fn the_most_workers_allowed_finish_a_search() {
    assert_eq!(search_start("threads=1024", 5).depth, 5);
}

#[test]
fn a_search_among_some_moves_scores_just_the_legal_ones() {
    let first_moves = |settings: &str, moves: &str| {
        let moves = Vec::from_iter(moves.split(' ').map(|mv| mv.parse().unwrap()));
        let (limits, control) = (Limits::depth(3), Control::default());
        let report = engine(settings).search_among(&start(), &moves, &limits, &control, |_| {});
        let mut firsts =
            Vec::from_iter(report.unwrap().lines.iter().map(|it| it.moves[0].to_string()));
        firsts.sort();
        firsts
    };
    assert_eq!(first_moves("multipv=9 threads=2", "h0g0 a7U d3R d3R"), ["d3R", "h0g0"]);
    assert_eq!(first_moves("ownbook=true", "h0U"), ["h0U"]);
    assert_eq!(first_moves("multipv=9", "a7U").len(), 9);
}
