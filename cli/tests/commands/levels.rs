//! The option `level`, in each command that takes it.

use crate::harness::*;

#[test]
fn the_protocol_offers_every_level_and_plays_as_search_does() {
    let offered = "option name level type combo default 8 var 1 var 1.5 var 2 ";
    let script = "uci\nsetoption name Level value 4.5\nsetoption name level value 9\ngo depth 8\n";
    let found = program("search --set level=4.5").json();
    assert!(found["nodes"].as_u64().unwrap() < 1_000, "{found}");
    let best = format!("bestmove {}", found["bestmove"].as_str().unwrap());
    let replies = program("").input(script).text();
    assert_contains(&replies, &[offered, " var 7.5 var 8\n", "from 1 to 8", &best]);
    assert!(program("search --set level=4.5").text().starts_with("level 4.5, 1 worker"));
    program("search --set level=3.2").refuses("whole or a half");
}

#[test]
fn a_higher_level_wins_a_match() {
    for (higher, lower) in [("2.5", "1"), ("4", "2.5")] {
        let engines = format!("--engine level={higher} --engine level={lower}");
        let (result, _) = program(&format!("match {engines} --depth 99 --games 20")).json_and_log();
        assert!(result["pairings"][0]["wins"].as_u64().unwrap() >= 15, "{result}");
    }
}

#[test]
fn play_saves_a_level_however_it_is_given_and_resumes_it() {
    let folder = Folder::new();
    let play = |flags: &str| folder.program(&format!("play --hash=1 {flags}")).input("").text();
    folder.program("play --level=3.5 --save=g.pgn").input("e0d0\n").text();
    assert_contains(&play("--resume=g.pgn"), &["Black: engine, level 3.5."]);
    assert_contains(&play("--resume=g.pgn --set=level=8"), &["Black: engine, level 8."]);

    folder.program("play --set=level=1.5 --save=set.pgn").input("e0d0\n").text();
    let record = records(&folder.read("set.pgn")).remove(0);
    assert_eq!([record.tag("Level"), record.tag("Option_level")], [Some("1.5"), None]);
}

#[test]
fn a_hint_has_full_strength_at_any_level() {
    let corners = "--fen 'ss7/8/8/8/8/8/8/7NN W'";
    let output = program(&format!("play --set=level=1 {corners}")).input("hint\n").text();
    // Only the steps to g0 and g1 win.
    assert_contains(&output, &["Hint: h0g"]);
}
