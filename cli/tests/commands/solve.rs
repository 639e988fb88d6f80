use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::{WON, output_of, program};

const CORNERS: &str = "ss7/8/8/8/8/8/8/7NN W";

/// It never sees the user's cache.
fn solve(args: &[&str]) -> Command {
    let mut command = program(&["solve"]);
    command.args(args).env("LEISERCHESS_CACHE", "off");
    command
}

fn answer(args: &[&str]) -> Value {
    serde_json::from_str(&output_of(solve(args).arg("--json"))).unwrap()
}

/// The answer and the warnings.
fn warned(command: &mut Command) -> (Value, String) {
    let output = command.arg("--json").assert().success().get_output().clone();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn verdict(answer: &Value) -> Value {
    json!([answer["mover"], answer["plies"]])
}

#[test]
fn the_best_line_from_the_corners_wins_in_every_edition() {
    for rules in ["2013", "2016", "2018"] {
        let corners = ["--rules", rules, "--fen", CORNERS];
        let found = answer(&corners);
        assert_eq!(verdict(&found), json!(["win", 21]));
        assert_eq!(found["bestmove"], found["pv"][0]);

        let line: Vec<String> = serde_json::from_value(found["pv"].clone()).unwrap();
        let after =
            |moves: &[String]| answer(&[&corners[..], &["--moves", &moves.join(" ")]].concat());
        assert_eq!(verdict(&after(&line[..1])), json!(["loss", 20]));
        let end = after(&line);
        assert_eq!(verdict(&end), json!(["loss", 0]));
        assert_eq!((&end["bestmove"], &end["result"]), (&Value::Null, &json!("1-0")));
    }
}

#[test]
fn the_text_names_the_winner_the_distance_and_the_moves() {
    let text = output_of(&mut solve(&["--fen", WON, "--all-moves"]));
    assert!(text.starts_with("White to move: win in 1 ply. White zaps"), "{text}");
    assert!(text.contains("Best line: b0a0\n\nb0a0   win in 1 ply\n"), "{text}");
    let text = output_of(&mut solve(&["--fen", CORNERS, "--moves", "h0g0"]));
    assert!(text.contains("loss in 20 plies. White zaps the King with its move 10."), "{text}");
    let text = output_of(&mut solve(&["--fen", WON, "--moves", "b0a0"]));
    assert!(text.starts_with("The game is over: 1-0"), "{text}");
}

#[test]
fn a_draw_has_a_move_and_no_distance() {
    let found = answer(&["--fen", "ss7/8/8/8/8/8/8/7EE W", "--all-moves"]);
    assert_eq!(verdict(&found), json!(["draw", null]));
    assert_eq!(found["moves"][0], json!({ "move": "h0g1", "mover": "draw", "plies": null }));
    assert_eq!((&found["bestmove"], &found["moves"][1]["mover"]), (&json!("h0g1"), &json!("loss")));
}

#[test]
fn ko_turns_a_win_into_a_loss_however_the_last_move_is_given() {
    let (board, after_swap) = ("8/8/8/8/8/8/NN7/1nn6 W", "8/8/8/8/8/8/NN7/1nn6 W a1b0");
    assert_eq!(verdict(&answer(&["--fen", board])), json!(["win", 3]));
    assert_eq!(verdict(&answer(&["--fen", after_swap])), json!(["loss", 2]));
    let played = answer(&["--fen", "8/8/8/8/8/8/nn7/1NN6 B", "--moves", "a1b0"]);
    assert_eq!(verdict(&played), json!(["loss", 2]));
    // Without Ko, the Kings swap for ever.
    assert_eq!(answer(&["--fen", after_swap, "--set", "use_ko=0"])["mover"], "draw");
}

#[test]
fn the_past_can_draw_a_won_position() {
    let (start, round) = ("ss7/8/8/8/8/8/8/6NN1 B", "a7U g0h0 a7U");
    let twice = format!("{round} h0g0 {round}");
    let (found, warning) = warned(&mut solve(&["--fen", start, "--moves", &twice]));
    assert_eq!((verdict(&found), &found["pv_drawn_after"]), (json!(["win", 21]), &json!(1)));
    assert!(warning.contains("drawn by repetition"), "{warning}");

    let over = answer(&["--fen", start, "--moves", &format!("{twice} h0g0")]);
    assert_eq!((verdict(&over), &over["result"]), (json!(["draw", null]), &json!("1/2-1/2")));
}

#[test]
fn what_cannot_be_solved_is_refused_by_name() {
    for (args, cause) in [
        (&[][..], "has 14 pieces"),
        (&["--fen", "ss7/8/8/3nwNW3/8/8/8/7NN W"], "has 4 pieces"),
        (&["--fen", "8/8/8/8/8/8/8/7NN W"], "Black has no King"),
        (&["--fen", CORNERS, "--workers", "0"], "threads"),
        (&["--fen", CORNERS, "--cache", ""], "give a folder"),
        (&["--fen", CORNERS, "--verify"], "cannot be used with"),
        (&["--stats", "--all-moves"], "cannot be used with"),
        (&["--build"], "needs a cache folder"),
    ] {
        let output = solve(args).assert().code(2).stdout("").get_output().clone();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn a_damaged_three_piece_table_is_rebuilt_and_then_serves() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("endgame-2018-3-pieces.v1"), "not a table").unwrap();
    let board = "8/8/8/8/NW7/ee7/8/2NN5 W";
    let mut first = solve(&["--rules", "2018", "--fen", board]);
    let (found, warning) = warned(first.env("LEISERCHESS_CACHE", folder.path()));
    assert_eq!(verdict(&found), json!(["win", 13]));
    assert!(warning.contains("is damaged") && warning.lines().count() == 1, "{warning}");

    let cached = |args: &[&str]| {
        answer(&[&["--rules", "2018", "--cache", folder.path().to_str().unwrap()], args].concat())
    };
    // The only way to win would undo this double move.
    assert_eq!(cached(&["--fen", &format!("{board} a3b3a2")])["mover"], "draw");
    let table = cached(&["--build", "--stats"]);
    let with_pawn = &table["statistics"][1];
    let boards: u64 = ["wins", "draws", "losses"].iter().flat_map(|&n| with_pawn[n].as_u64()).sum();
    assert_eq!(boards, 64 * 63 * 62 * 4 * 4 * 4 / 8);
    let longest = with_pawn["longest_loss"]["fen"].as_str().unwrap();
    assert_eq!(verdict(&cached(&["--fen", longest])), json!(["loss", 54]));

    let sees_the_loss = |profile: &str, cache: &std::path::Path| {
        let mut search =
            program(&["search", "--json", "--rules=2018", "--depth=1", "--fen", longest]);
        search.args(["--profile", profile]).env("LEISERCHESS_CACHE", cache);
        serde_json::from_str::<Value>(&output_of(&mut search)).unwrap()["score"] == -(32_000 - 53)
    };
    assert!(sees_the_loss("strong", folder.path()));
    assert!(!sees_the_loss("classic", folder.path()) && !sees_the_loss("strong", "off".as_ref()));
}
