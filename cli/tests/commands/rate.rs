//! `leiserchess rate`

use crate::harness::*;

/// A game as the course's referee writes it.
fn game(white: &str, black: &str, moves: &str, result: &str) -> String {
    format!(
        "[Event \"basic\"]\n[Site \"Local\"]\n[Round \"0\"]\n[White \"{white}\"]\n\
         [Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n"
    )
}

impl Folder {
    fn rate(&self, text: impl AsRef<[u8]>, flags: &str) -> Run {
        self.write("games.pgn", text);
        self.program(&format!("rate games.pgn {flags}"))
    }
}

fn three_to_one() -> String {
    game("a", "b", "", "1-0").repeat(3) + &game("b", "a", "", "1-0")
}

#[test]
fn a_match_is_rated_as_it_reported_itself() {
    let folder = Folder::new();
    let words = "--engine name=deep depth=2 --engine name=flat depth=1 --games 6 --pgn games.pgn";
    let (played, _) = folder.program(&format!("match {words}")).json_and_log();
    let rated = folder.program("rate games.pgn --anchor flat --elo 1000").json();
    let (deep, of_match) = (&rated["ratings"][0], &played["engines"][0]);
    assert_fields(deep, json!({ "name": "deep", "games": 6, "pairs": of_match["pairs"] }));
    let gap = deep["elo"].as_f64().unwrap() - of_match["elo"].as_f64().unwrap();
    assert!((gap - 1000.0).abs() < 0.01, "{deep} {of_match}");
    assert_fields(&rated["ratings"][1], json!({ "elo": 1000.0, "low": 1000.0, "high": 1000.0 }));

    let games = folder.read("games.pgn");
    for (old, new, groups) in [("depth=2", "depth=3", 1), ("\"2013\"", "\"2016\"", 2)] {
        folder.write("other.pgn", games.replace(old, new));
        let (list, log) = folder.program("rate games.pgn other.pgn").json_and_log();
        assert_contains(&log, &["`deep` played with 2 different settings", "`deep #2`"]);
        assert_fields(&list, json!({ "games": 12, "groups": groups, "duplicates": 0 }));
    }
    let report = folder.program("rate games.pgn games.pgn").text();
    assert_contains(&report, &["Games rated: 12", "Duplicates: 6"]);
}

#[test]
fn the_report_has_a_list_and_a_cross_table_for_each_group() {
    let text = three_to_one() + &game("x", "y", "", "0-1") + &game("a", "z", "1. e0d0", "*");
    let report = Folder::new().rate(&text, "").text();
    let report = Vec::from_iter(report.split_whitespace()).join(" ");
    let parts = [
        "No games link these 2 groups",
        "Group 1",
        "1 a 95 -",
        " 4 75.0% 191 (-",
        "2 b -95 ",
        "1 a - 3/4 2 b 1/4 -",
        "Group 2",
        "1 y * 95 ",
        "* Only clean sweeps",
        "Games rated: 5 Unfinished, and not rated: 1",
    ];
    assert_contains(&report, &parts);
    let list = Folder::new().rate(&text, "").json();
    assert_fields(&list, json!({ "games": 5, "unfinished": 1, "groups": 2 }));
    assert_fields(&list["ratings"][2], json!({ "name": "y", "group": 2, "clean_sweep": true }));
    assert_fields(&list["pairings"][0], json!({ "first": "a", "wins": 3, "losses": 1 }));
}

#[test]
fn the_referees_pairs_are_found_by_their_openings() {
    let [one, other] = ["e0d0", "h0g0"].map(|mv| format!("1. {mv} {{0 0 0}} a4a3 {{0 0 0}}"));
    let text = [
        game("a", "b", &format!("{one} 2. h3R {{17 3 99}}"), "1-0"),
        game("b", "a", &other, "1/2-1/2"),
        game("b", "a", &format!("{one} 2. h3L {{17 3 99}}"), "0-1"),
    ];
    let list = Folder::new().rate(text.concat(), "").json();
    assert_fields(&list["pairings"][0], json!({ "games": 3, "pairs": [0, 0, 0, 0, 1] }));
}

#[test]
fn whoever_zaps_their_own_king_loses() {
    let moves = "1. g2g3 {0 0 0} a7b7 {0 0 0} 2. f1g0 b7a7 3. g0L a7b7 4. h3R";
    let text = game("a", "b", moves, "1-0") + &game("b", "a", "1. i3i4 {0 0 0}", "1-0");
    let (list, log) = Folder::new().rate(text, "").json_and_log();
    assert_contains(&log, &["games.pgn: game 1, line 1: the winner's King was zapped"]);
    assert_fields(&list, json!({ "games": 2, "reversed": 1 }));
    assert_fields(&list["ratings"][0], json!({ "name": "b", "wins": 2 }));
}

#[test]
fn files_as_people_save_them_read_alike() {
    let clean = three_to_one();
    let expected = Folder::new().rate(&clean, "").json();
    let wide = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    let variants = [
        format!("\u{feff}My games\n\n{}", clean.replace('\n', "\r\n")),
        clean.replace("\n\n", "\n").replace("[White", "  [white"),
        clean.replace('\n', "\n\n").replace("[Event", "\u{feff}[Event"),
        clean.replace("]\n\n", "]\n").replace("]\n", "] "),
        clean.replace("[Result \"1-0\"]", "# no result"),
        clean.replace("\n 1-0", "1. e0d0 {not 0-1\n[%clk 0:01]} (1. h0g0 0-1)"),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([wide.collect()]) {
        let found = Folder::new().rate(&bytes, "").json();
        assert_eq!(found["ratings"], expected["ratings"], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_damaged_game_is_named_and_skipped() {
    let text = [
        game("a", "b", "", "1-0").replace("\n 1-0", "\n 0-1"),
        game("a", "?", "", "1-0"),
        game("a", "a", "", "1-0"),
        game("a", "b", "", "2-0"),
        three_to_one().replace("\"b\"", "\"b\u{1b}[2J\""),
    ];
    let [report, log] = Folder::new().rate(text.concat(), "").exits(0);
    let warnings = [
        "game 1, line 8: the moves end with 0-1, but the Result tag says 1-0; the game is skipped",
        "game 2, line 10: no Black tag names the player",
        "game 3, line 19: `a` plays itself",
        "game 4, line 33: the Result tag is `2-0`",
    ];
    assert_contains(&log, &warnings);
    assert_contains(&report, &["b [2J", "Games rated: 4", "Skipped, and not rated: 4"]);
}

#[test]
fn nothing_to_rate_is_refused() {
    Folder::new().rate("cpus = 2\n", "").refuses("games.pgn: there is no game record with tags");
    Folder::new().rate("", "").refuses("there is no game to rate");
    Folder::new()
        .rate(game("a", "b", "", "*"), "")
        .refuses("no finished game to rate, and 1 unfinished");
    Folder::new().rate(three_to_one(), "absent.pgn").refuses("cannot read absent.pgn");
    Folder::new()
        .rate(three_to_one(), "--anchor A")
        .refuses("`A` has no rated game; the nearest name is `a`");
}

#[test]
fn games_are_found_as_every_other_command_finds_them() {
    let games =
        [("a", "b", "1. d3d4"), ("b", "a", "1. e0d0"), ("a", "b", "1. h3R"), ("a", "b", "1. e3L")];
    let clean =
        String::from_iter(games.map(|(white, black, moves)| game(white, black, moves, "1-0")));
    let expected = Folder::new().rate(&clean, "").json();
    assert_fields(&expected["ratings"][0], json!({ "name": "a", "games": 4, "wins": 3 }));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut packed, clean.as_bytes()).unwrap();
    let variants = [
        clean.replace("1-0\n\n[", "1-0["),
        clean.replace("d3d4", "d3d4\n% it was not 0-1\n# nor 1/2-1/2\n"),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([packed.finish().unwrap()]) {
        assert_eq!(Folder::new().rate(&bytes, "").json(), expected);
        let folder = Folder::new();
        folder.write("games.pgn", bytes);
        assert_eq!(records(&folder.program("review games.pgn --depth 1").text()).len(), 4);
    }
}
