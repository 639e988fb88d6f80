//! The strong profile.

use std::time::Duration;

use leiserchess_engine::board::{Board, Color, Edition, Game, Position};
use leiserchess_engine::endgame::{Cache, Material, Table, Verdict};
use leiserchess_engine::{BENCH_DEPTH, Clock, Limits, Options, Report, bench};

use crate::{SCHEDULERS, assert_lines_are_legal, engine, essence, game, options, start};

/// For each edition. A commit that changes one gives the new count and the reason.
const SIGNATURES: [u64; 10] =
    [129_813, 93_319, 62_033, 58_307, 59_432, 120_327, 110_547, 45_350, 75_004, 46_185];

/// The score then depends on no ordering and no schedule.
const EXACT: &str = "without=all use_tt=0 detect_draws=0";

fn search(settings: &str, game: &Game, limits: Limits) -> Report {
    engine(&format!("profile=strong hash=1 {settings}")).search(game, &limits).unwrap()
}

fn suite(edition: Edition) -> impl Iterator<Item = Game> {
    edition.suite().iter().map(move |(_, fen)| Game::from_fen(edition.into(), fen).unwrap())
}

/// King against King, with White's on a1.
fn king_endings(edition: Edition) -> impl Iterator<Item = Position> {
    let ranks = ["ss7", "3ww4", "6ee1", "2nn5", "5ss2"];
    (0..6).flat_map(move |above| {
        ranks.map(|rank| {
            let fen = format!("{}{rank}/{}EE7/8 W", "8/".repeat(above), "8/".repeat(5 - above));
            let pieces = Position::from_fen(Default::default(), &fen).unwrap().board().pieces();
            let board = Board::new(edition.rulebook().side, pieces, Color::White);
            Position::from_fen(edition.into(), &board.to_string()).unwrap()
        })
    })
}

#[test]
fn bench_gives_the_signatures_on_every_instruction_set() {
    for simd in [1, 0] {
        let nodes = |edition| {
            let settings =
                format!("profile=strong hash=1 rules={edition} simd={simd} ownbook=true");
            bench(&options(&settings), BENCH_DEPTH).unwrap().nodes
        };
        assert_eq!(Edition::ALL.iter().map(nodes).collect::<Vec<_>>(), SIGNATURES, "simd={simd}");
    }
}

#[test]
fn in_exact_mode_every_schedule_gives_the_serial_score() {
    let teams = ["threads=3", "threads=3 scheduler=rayon", "threads=5 simulate=4 tables=IK/IB"];
    for game in Edition::ALL.iter().filter_map(|&edition| suite(edition).last()) {
        let serial = search(EXACT, &game, Limits::depth(3));
        for team in teams {
            let report = search(&format!("{EXACT} {team} split_depth=1"), &game, Limits::depth(3));
            assert_eq!(report.score, serial.score, "{team}: {}", game.board());
            assert!(report.counters.splits > 0);
        }
    }
}

#[test]
fn every_scheduler_and_kind_of_table_gives_legal_lines() {
    let tables = ["GK/GB", "PK/PB", "LGK/LGB", "NK/NB"];
    for (game, tables) in Edition::ALL.iter().flat_map(|&e| suite(e).step_by(4).zip(tables)) {
        for scheduler in SCHEDULERS {
            let settings = format!("threads=3 multipv=2 tables={tables} {scheduler}");
            let report = search(&settings, &game, Limits::depth(6));
            assert_lines_are_legal(&game, &report);
            assert_eq!((report.depth, report.lines.len()), (6, 2));
        }
    }
}

#[test]
fn leaving_out_any_technique_changes_the_search() {
    let everything = options("without=all").get("without").unwrap();
    let clock = Limits::clock(Clock::new(Duration::from_millis(400), Duration::ZERO));
    // A budget of time matters only where a depth ends near it, so one position is too few.
    let nodes = |without| {
        let settings = format!("simulate=1 without={without}");
        suite(Edition::Y2016).map(|game| search(&settings, &game, clock).nodes).sum::<u64>()
    };
    let with_all = nodes("none");
    everything
        .split(',')
        .for_each(|technique| assert_ne!(nodes(technique), with_all, "{technique}"));
}

#[test]
fn the_history_has_its_locality_and_lasts_until_it_is_cleared() {
    let nodes = |tables| {
        search(&format!("simulate=4 threads=4 tables=WK/{tables}"), &start(), Limits::depth(8))
            .nodes
    };
    let [own, per_core, others @ ..] = ["WB", "PB", "GB", "IB", "NB"].map(nodes);
    assert!(own == per_core && !others.contains(&own));

    let (mut engine, limits) = (engine("profile=strong use_tt=0 tables=NK/WB"), Limits::depth(6));
    let fresh = essence(engine.search(&start(), &limits).unwrap());
    assert_ne!(engine.search(&start(), &limits).unwrap().nodes, fresh.nodes);
    engine.clear();
    assert_eq!(essence(engine.search(&start(), &limits).unwrap()), fresh);
}

/// Passes would prove wins and losses that zugzwang denies, and miss those that it brings.
#[test]
fn in_king_endings_a_forced_zap_is_claimed_only_where_the_table_has_it() {
    for &edition in Edition::ALL {
        let table = Table::load_or_build(edition.into(), Material::Kings, &Cache::off(), |_| {});
        let mut claims = 0;
        for position in king_endings(edition) {
            let score = search("", &position.into(), Limits::nodes(20_000)).score;
            let verdict = table.probe(&position).unwrap();
            if let Some(plies) = score.plies_to_zap() {
                assert!(verdict.plies().is_some_and(|least| least <= plies), "{position:?}");
                assert_eq!(matches!(verdict, Verdict::Win(_)), score.centipawns() > 0);
                claims += 1;
            }
        }
        assert!(claims >= 10, "{edition}: {claims}");
    }
}

#[test]
fn with_the_tables_depth_1_knows_every_king_ending_and_classic_still_does_not() {
    for &edition in Edition::ALL {
        let table = Table::load_or_build(edition.into(), Material::Kings, &Cache::off(), |_| {});
        let mut engines =
            ["strong", "classic"].map(|p| engine(&format!("profile={p} endgames=true")));
        let mut long_wins = 0;
        for position in king_endings(edition) {
            let [strong, classic] = engines.each_mut().map(|engine| {
                engine.search(&position.into(), &Limits::depth(1)).unwrap().score.plies_to_zap()
            });
            assert_eq!(strong, table.probe(&position).unwrap().plies(), "{position:?}");
            if strong > Some(3) {
                assert_eq!(classic, None);
                long_wins += 1;
            }
        }
        assert!(long_wins > 0);
    }
}

#[test]
fn the_greatest_depth_is_reached_where_kings_can_threaten_for_ever() {
    let chase = game("8/8/3ss4/8/8/1EE6/8/8 W", "");
    let report = search("detect_draws=0", &chase, Limits::depth(100));
    assert_eq!(report.depth, 100);
    assert_lines_are_legal(&chase, &report);
}

#[test]
fn a_clock_is_never_overspent() {
    for (millis, increment) in [(0, 0), (12, 500), (60, 0), (400, 40)] {
        let [left, increment] = [millis, increment].map(Duration::from_millis);
        let report =
            search("simulate=2 threads=2", &start(), Limits::clock(Clock::new(left, increment)));
        assert_lines_are_legal(&start(), &report);
        let spent = Duration::from_nanos(report.ticks.unwrap());
        assert!(spent < left / 2 + Duration::from_millis(1), "{spent:?} of {left:?}");
    }
}

#[test]
fn the_book_serves_only_those_who_ask_for_it_and_only_for_play() {
    let from_book = search("ownbook=true", &start(), Limits::depth(3));
    assert_eq!((from_book.depth, from_book.nodes), (0, 0));
    assert_lines_are_legal(&start(), &from_book);
    for settings in ["", "ownbook=true multipv=2"] {
        assert_eq!(search(settings, &start(), Limits::depth(3)).depth, 3);
    }
    let out_of_book = suite(Edition::Y2013).last().unwrap();
    assert_eq!(search("ownbook=true", &out_of_book, Limits::depth(3)).depth, 3);
}

#[test]
fn weights_come_from_a_file_of_the_right_edition() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../nnue/weights/2013.weights");
    let mut from_file = options("profile=strong");
    from_file.set("evaluation", path).unwrap();
    let (mut engine, limits) = (engine("profile=strong evaluation=classic"), Limits::depth(5));
    let classic = engine.search(&start(), &limits).unwrap();
    engine.configure(from_file).unwrap();
    let learned = essence(engine.search(&start(), &limits).unwrap());
    assert_eq!(learned, essence(search("hash=16", &start(), limits)));
    assert_ne!(learned.nodes, classic.nodes);

    let refusal = engine.search(&Game::new(Edition::Y2018.into()), &limits).unwrap_err();
    assert!(refusal.is_bad_input() && refusal.to_string().contains("for the 2013 rules"));
    for (path, cause) in
        [(".", "not an ordinary file"), ("Cargo.toml", "weights"), ("absent", "os error")]
    {
        let refusal = Options::default().set("evaluation", path).unwrap_err().to_string();
        assert!(refusal.split_once("`: ").unwrap().1.contains(cause), "{refusal}");
    }
}
