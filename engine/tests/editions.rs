//! The search under each edition's rules.

use leiserchess_engine::board::{Edition, Game};
use leiserchess_engine::{BENCH_DEPTH, Engine, Limits, Options, Report, bench};

const EXACT: &str = "use_tt=0 use_nmm=0 fut_depth=0 lmr_r1=100 lmr_r2=100 detect_draws=0";

fn options(settings: &str) -> Options {
    let mut options = Options::default();
    for setting in ["hash=1", settings].iter().flat_map(|list| list.split_whitespace()) {
        let (name, value) = setting.split_once('=').unwrap();
        options.set(name, value).unwrap();
    }
    options
}

fn engine(settings: &str) -> Engine {
    Engine::new(options(settings)).unwrap()
}

/// Also checks that the best line can be played.
fn search(engine: &mut Engine, game: &Game, depth: u32) -> Report {
    let report = engine.search(game, &Limits::depth(depth)).unwrap();
    let mut played = game.clone();
    report.lines[0].moves.iter().for_each(|&mv| drop(played.play(mv).unwrap()));
    report
}

/// A commit that changes one gives the new count and the reason.
#[test]
fn the_later_editions_have_signatures_too() {
    for (edition, signature) in [(Edition::Y2016, 3_665_658), (Edition::Y2018, 4_467_153)] {
        let mut options = Options::default();
        options.rules = edition.into();
        assert_eq!(bench(&options, BENCH_DEPTH).unwrap().nodes, signature, "{edition}");
    }
}

#[test]
fn exact_scores_depend_on_no_schedule_in_any_edition() {
    let mut serial = engine(EXACT);
    let mut teams = [
        "threads=3 tables=GK/GB",
        "threads=3 scheduler=rayon",
        "threads=2 scheduler=lazy-smp simd=0",
        "threads=12 simulate=12 tables=PK/GB",
    ]
    .map(|team| (team, engine(&format!("{EXACT} split_depth=1 {team}"))));
    for &edition in Edition::ALL {
        for (name, fen) in edition.suite() {
            let game = Game::from_fen(edition.into(), fen).unwrap();
            let score = search(&mut serial, &game, 3).score;
            for (team, engine) in &mut teams {
                assert_eq!(search(engine, &game, 3).score, score, "{edition} {name} with {team}");
            }
        }
    }
}

#[test]
fn one_editions_tables_never_serve_another() {
    let mut reused = engine("");
    for &edition in Edition::ALL {
        let game = Game::from_fen(edition.into(), Edition::Y2013.start_fen()).unwrap();
        let [again, afresh] = [&mut reused, &mut engine("")].map(|each| search(each, &game, 5));
        assert_eq!((again.nodes, again.lines), (afresh.nodes, afresh.lines), "{edition}");
    }
}

/// Each position is won at once under one edition, and in the others not at once.
#[test]
fn the_search_finds_the_wins_that_only_one_edition_allows() {
    for (fen, winner) in [
        // Only repeated fire gets through two Pawns, the first of them White's own.
        ("7ww/8/7nw/8/7NE/8/8/7NN W", Edition::Y2016),
        // Only a swap and a step bring White's King to the a-file.
        ("ee7/8/8/8/8/8/1nw6/2NN5 W", Edition::Y2018),
    ] {
        for &edition in Edition::ALL {
            let game = Game::from_fen(edition.into(), fen).unwrap();
            let wins_at_once = search(&mut engine(""), &game, 2).score.centipawns() == 32_000;
            assert_eq!(wins_at_once, edition == winner, "{fen} in {edition}");
        }
    }
}
