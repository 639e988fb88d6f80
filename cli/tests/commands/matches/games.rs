//! Matches between engines that behave.

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_engine::board::{Color, Edition};

use super::*;

fn opening(record: &Record) -> String {
    let moves = record.game().moves().iter().enumerate();
    let book = moves.filter(|&(index, _)| record.comment(index) == Some("book"));
    book.map(|(_, mv)| mv.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_results_are_those_of_the_games_in_every_edition() {
    for edition in Edition::ALL {
        let folder = Folder::new();
        let engines = "--engine name=deep depth=2 --engine name=shallow --depth 1";
        let (results, log) = folder.play_and_log(&format!("{engines} --games 4 --rules {edition}"));
        assert!(log.contains("Game 1/4  deep: +"), "{log}");

        let (records, mut pairs, mut wins) = (folder.records(), [0; 5], 0);
        for pair in records.chunks(2) {
            assert_eq!([tag(&pair[0], "White"), tag(&pair[1], "Black")], ["deep"; 2]);
            assert_eq!(opening(&pair[0]), opening(&pair[1]));
            let half_points = [Color::White, Color::Black].map(|side| {
                let record = &pair[side as usize];
                assert_eq!(record.game().start().rules().edition, *edition);
                assert_eq!(record.result(), record.game().outcome().into());
                let has_won = record.result() == GameResult::Won(side);
                wins += u32::from(has_won);
                2 * usize::from(has_won) + usize::from(record.result() == GameResult::Drawn)
            });
            pairs[half_points[0] + half_points[1]] += 1;
        }
        assert_ne!(opening(&records[0]), opening(&records[2]));
        assert_eq!(results["pairings"][0]["pairs"], json!(pairs));
        assert_eq!(results["engines"][1]["losses"], wins);
        assert_eq!(results["engines"][0]["median_depth"], 2);
        assert_eq!(results["terminations"]["normal"], 4);
    }
}

#[test]
fn a_round_robin_has_all_pairings_and_a_gauntlet_those_of_the_first() {
    let words = "--engine name=a --engine name=b --engine name=c --depth 1 --games 2 --max-moves 4";
    for (format, games) in [("", [4, 4, 4]), ("--gauntlet", [4, 2, 2])] {
        let results = Folder::new().play(&format!("{words} {format} --concurrency 2"));
        assert_eq!([0, 1, 2].map(|engine| results["engines"][engine]["games"].clone()), games);
    }
}

#[test]
fn a_file_gives_the_openings_and_repeated_games_are_reported() {
    let folder = Folder::new();
    folder.write("book", "\u{feff}# two\r\n\r\n1. E0D0, a4a3 # the first\r\n\th0g0");
    let words = "--engine --engine --nodes 200 --openings book --games 6 --max-moves 5";
    let (results, log) = folder.play_and_log(words);
    let openings: Vec<String> = folder.records().iter().step_by(2).map(opening).collect();
    assert_eq!(openings, ["e0d0 a4a3", "h0g0", "e0d0 a4a3"]);
    assert!(log.contains("the openings start over after round 2"), "{log}");
    let repeats = [("1.2", "1.1"), ("2.2", "2.1"), ("3.1", "1.1"), ("3.2", "1.1")];
    let repeats = repeats.map(|(game, repeats)| json!({ "game": game, "repeats": repeats }));
    assert_fields(&results, json!({ "duplicates": repeats, "draws": 6, "plies": 60 }));

    let [report, _] = folder.a_match(&format!("{words} --pgn games.pgn")).exits(0);
    assert_contains(&report, &["Games  +0 -0 =6 (50.0%)", "Elo    +0.0 (95%: -"]);
    assert_contains(&report, &["Duplicate games: 4 (1.2 = 1.1, "]);
}

#[test]
fn an_sprt_stops_at_its_verdict_and_stays_stopped() {
    let folder = Folder::new();
    let loser = folder.mock("loser", "go*) echo bestmove none");
    let words = format!("--engine {loser} --depth 1 --opening-plies 0 --sprt 0 200 model=logistic");
    let results = folder.play(&words);
    // Each pair adds ln(0.76 / 0.5) = 0.418, and the bound is 2.944.
    assert_eq!((&results["games"], &results["sprt"]["verdict"]), (&json!(16), &json!("H1")));
    assert_eq!(results["sprt"]["model"], "logistic");
    assert_eq!(folder.play(&words), results);
}

#[test]
fn each_engine_is_sent_its_own_limits_and_options() {
    let folder = Folder::new();
    let spy = |name| folder.script(name, &format!("tee {name}.log | $REAL"));
    let (timed, counted) = (spy("timed"), spy("counted"));
    folder.play(&format!(
        "{timed} tc=1:40+2 depth=1 Tables=gk/gb workers=2 {counted} hash=2 --nodes 300 --time 90s \
         --hash 1 --seed 5 --games 2 --opening-plies 0 --max-moves 1"
    ));
    let expected = [
        ("timed", "setoption name tables value gk/gb"),
        ("timed", "setoption name threads value 2"),
        ("timed", "setoption name hash value 1"),
        ("timed", "go time 100000 inc 2000 wtime 100000 winc 2000 btime 100000 binc 2000 depth 1"),
        ("counted", "setoption name hash value 2"),
        ("counted", "setoption name seed value 5"),
        ("counted", "go movetime 90000 nodes 300"),
    ];
    for (name, line) in expected {
        let log = folder.read(&format!("{name}.log"));
        assert!(log.lines().any(|sent| sent == line), "{log}");
        // One process has played both games.
        assert_eq!(log.matches("ucinewgame").count(), 2);
    }
}

#[test]
fn an_engine_of_the_course_is_recognised_and_restarted() {
    let folder = Folder::new();
    let course = folder.mock(
        "course",
        "ucinewgame) echo 'Illegal command.  Use help'; echo started $CILK_NWORKERS >>log;; \
         generate) echo info h0g0 d3R;; \
         'position startpos') move=h0g0;; position*) move=a7b7;; \
         go*) echo $line >>log; echo 'info depth +inf nodes +inf'; echo bestmove $move",
    );
    let rest = "--engine depth=1 --games 2 --opening-plies 0 --max-moves 1";
    let results = folder.play(&format!("{course} tc=100+1 workers=3 {rest}"));
    assert_eq!(results["forfeits"], json!([]));
    let game = "started 3\ngo time 100000 inc 1000\n";
    assert_eq!(folder.read("log"), format!("started 3\n{game}{game}"));
    let by_nodes = format!("{course} nodes=100 {rest}");
    folder.refuses(&by_nodes, "course: the course's engines take one limit");
    folder.refuses(&format!("{course} {rest} --rules 2016"), "course: it plays the 2013 edition");
}

#[test]
fn too_many_games_at_once_get_a_warning() {
    let cpus = std::thread::available_parallelism().unwrap().get();
    let folder = Folder::new();
    let [a, b] = ["a", "b"].map(|name| folder.mock(name, "go*) exit"));
    let warns = |concurrency| {
        let words = format!("{a} workers={cpus} {b} --games 2 --concurrency {concurrency}");
        folder.a_match(&words).exits(0)[1].contains("oversubscribes")
    };
    assert_eq!([warns(1), warns(2)], [false, true]);
}
