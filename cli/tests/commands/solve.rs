//! `leiserchess solve`

use crate::harness::*;

const CORNERS: &str = "ss7/8/8/8/8/8/8/7NN W";

fn solve(fen: &str, flags: &str) -> Run {
    program(&format!("solve --fen '{fen}' {flags}"))
}

fn verdict(answer: &Value) -> Value {
    json!([answer["mover"], answer["plies"]])
}

#[test]
fn the_best_line_from_the_corners_wins_in_every_edition() {
    for rules in ["2013", "2016", "2018"] {
        let found = solve(CORNERS, &format!("--rules {rules}")).json();
        assert_eq!(verdict(&found), json!(["win", 21]));
        assert_eq!(found["bestmove"], found["pv"][0]);

        let line: Vec<String> = serde_json::from_value(found["pv"].clone()).unwrap();
        let after = |moves: &str| solve(CORNERS, &format!("--rules {rules} --moves '{moves}'"));
        assert_eq!(verdict(&after(&line[0]).json()), json!(["loss", 20]));
        let end = after(&line.join(" ")).json();
        assert_eq!(verdict(&end), json!(["loss", 0]));
        assert_fields(&end, json!({ "bestmove": null, "result": "1-0" }));
    }
}

#[test]
fn the_text_names_the_winner_the_distance_and_the_moves() {
    let text = solve(WON, "--all-moves").text();
    assert!(text.starts_with("White to move: White wins in 1.\n"), "{text}");
    assert!(text.contains("Best line: b0a0\n\nb0a0   White wins in 1\n"), "{text}");
    let text = solve(CORNERS, "--moves h0g0").text();
    assert!(text.starts_with("Black to move: White wins in 10.\n"), "{text}");
    let text = solve(WON, "--moves b0a0").text();
    assert!(text.starts_with("The game is over: 1-0"), "{text}");
}

#[test]
fn a_draw_has_a_move_and_no_distance() {
    let found = solve("ss7/8/8/8/8/8/8/7EE W", "--all-moves").json();
    assert_eq!(verdict(&found), json!(["draw", null]));
    assert_eq!(found["moves"][0], json!({ "move": "h0g1", "mover": "draw", "plies": null }));
    assert_eq!((&found["bestmove"], &found["moves"][1]["mover"]), (&json!("h0g1"), &json!("loss")));
}

#[test]
fn ko_turns_a_win_into_a_loss_however_the_last_move_is_given() {
    let (board, after_swap) = ("8/8/8/8/8/8/NN7/1nn6 W", "8/8/8/8/8/8/NN7/1nn6 W a1b0");
    assert_eq!(verdict(&solve(board, "").json()), json!(["win", 3]));
    assert_eq!(verdict(&solve(after_swap, "").json()), json!(["loss", 2]));
    let played = solve("8/8/8/8/8/8/nn7/1NN6 B", "--moves a1b0").json();
    assert_eq!(verdict(&played), json!(["loss", 2]));
    // Without Ko, the Kings swap for ever.
    assert_eq!(solve(after_swap, "--set use_ko=0").json()["mover"], "draw");
}

#[test]
fn the_past_can_draw_a_won_position() {
    let (start, round) = ("ss7/8/8/8/8/8/8/6NN1 B", "a7U g0h0 a7U");
    let twice = format!("{round} h0g0 {round}");
    let found = solve(start, &format!("--moves '{twice}'")).json();
    assert_eq!((verdict(&found), &found["bestmove"]), (json!(["win", 21]), &json!("h0g1")));
    assert_eq!(found["pv_drawn_after"], Value::Null);

    let late =
        |count| verdict(&solve(&format!("ss7/8/8/8/8/8/8/7NN W - - {count} 120"), "").json());
    assert_eq!([late(179), late(180)], [json!(["win", 21]), json!(["draw", null])]);

    let over = solve(start, &format!("--moves '{twice} h0g0'")).json();
    assert_eq!((verdict(&over), &over["result"]), (json!(["draw", null]), &json!("1/2-1/2")));
}

#[test]
fn what_cannot_be_solved_is_refused_by_name() {
    for (fen, flags, cause) in [
        ("ss7/8/8/3nwNW3/8/8/8/7NN W", "", "has 4 pieces"),
        ("8/8/8/8/8/8/8/7NN W", "", "Black has no King"),
        (CORNERS, "--workers 0", "threads"),
        (CORNERS, "--cache ''", "give a folder"),
        (CORNERS, "--verify", "cannot be used with"),
    ] {
        solve(fen, flags).refuses(cause);
    }
    program("solve").refuses("has 14 pieces");
    program("solve --stats --all-moves").refuses("cannot be used with");
    program("solve --build").refuses("needs a cache folder");
}

#[test]
fn a_damaged_three_piece_table_is_rebuilt_and_then_serves() {
    let folder = Folder::new();
    folder.write("endgame-2018-3-pieces.v1", "not a table");
    let board = "8/8/8/8/NW7/ee7/8/2NN5 W";
    let (found, warning) = solve(board, "--rules 2018").cache(&folder).json_and_log();
    assert_eq!(verdict(&found), json!(["win", 13]));
    assert!(warning.contains("is damaged") && warning.lines().count() == 1, "{warning}");

    let cached = |flags: &str| folder.program(&format!("solve --rules 2018 --cache . {flags}"));
    // The only way to win would undo this double move.
    assert_eq!(cached(&format!("--fen '{board} a3b3a2'")).json()["mover"], "draw");
    let with_pawn = &cached("--build --stats").json()["statistics"][1];
    let boards: u64 = ["wins", "draws", "losses"].iter().flat_map(|&n| with_pawn[n].as_u64()).sum();
    assert_eq!(boards, 64 * 63 * 62 * 4 * 4 * 4 / 8);
    let longest = format!("--fen '{}'", with_pawn["longest_loss"]["fen"].as_str().unwrap());
    assert_eq!(verdict(&cached(&longest).json()), json!(["loss", 54]));

    let search = |flags| program(&format!("search --rules 2018 --depth 1 {longest} {flags}"));
    let sees_the_loss = |search: Run| search.json()["score"] == -(32_000 - 53);
    assert!(sees_the_loss(search("--profile strong").cache(&folder)));
    assert!(!sees_the_loss(search("--profile classic").cache(&folder)));
    assert!(!sees_the_loss(search("--profile strong")));
}

#[test]
fn the_exported_fen_keeps_ko() {
    let solve = |arguments: &str| program(&format!("solve --all-moves {arguments}")).json();
    let played = solve("--fen '8/8/8/3NNss3/8/8/8/8 W' --moves d4e4");
    let moves_from = |field: &str| solve(&format!("--fen {}", played[field]))["moves"].take();
    assert_eq!(moves_from("fen_with_ko"), played["moves"]);
    assert_ne!(moves_from("fen"), played["moves"]);
}
