//! Scores read the same in every command for people.

use leiserchess_engine::board::{Color, Game, Outcome, Rules};

use crate::harness::*;

/// Black to move wins with its 11th move.
const CORNERS: &str = "ss7/8/8/8/8/8/8/7NN B";

#[test]
fn a_solved_endgame_has_one_wording_and_its_whole_line() {
    let at_corners = |line: &str| program(&format!("{line} --fen '{CORNERS}'"));
    for line in ["search --depth 1", "show", "solve", "play --level 8 --depth 1"] {
        let text = at_corners(line).input("eval\n").text();
        let (_, rest) = text.split_once("Black wins in 11").unwrap_or_else(|| panic!("{text}"));
        let words = Vec::from_iter(rest.lines().take(2).flat_map(str::split_whitespace));
        let wins = |moves: &[&str]| {
            let mut game = Game::from_fen(Rules::default(), CORNERS).unwrap();
            let played = game.play_text(moves.join(" ").trim_end_matches('.'));
            played.is_ok() && game.outcome() == Some(Outcome::Won(Color::Black))
        };
        assert!(words.windows(21).any(wins), "{text}");
    }
}

#[test]
fn the_protocol_and_json_keep_the_movers_score() {
    let found = program(&format!("search --depth 1 --fen '{CORNERS}'")).json();
    assert_eq!((&found["score"], found["pv"].as_array().unwrap().len()), (&json!(31_980), 21));
    let replies = program("").input(format!("position fen {CORNERS}\ngo depth 1")).text();
    assert_contains(&replies, &["score cp 31980 "]);
}

#[test]
fn a_lead_for_black_is_negative_and_leaves_white_under_half() {
    let black_ahead = "--fen 'ss2nw4/2nw5/1nw6/nw2nwne3/8/6SE1/5SE2/7NN B'";
    let search = format!("search --depth 2 --workers 1 {black_ahead}");
    let for_black = program(&search).json()["score"].as_f64().unwrap();
    let text = program(&search).text();
    let row = Vec::from_iter(text.lines().nth(3).unwrap().split_whitespace());
    assert_eq!(row[..2], ["2", &format!("-{:.2}", for_black / 100.0)]);
    assert!(row[2].trim_end_matches('%').parse::<u32>().unwrap() < 25, "{text}");

    let shown = program(&format!("show {black_ahead}")).text();
    assert_contains(&shown, &["classic evaluation: -", " (White ", "strong evaluation: -"]);
}

#[test]
fn review_names_the_chance_that_a_move_lost() {
    let folder = Folder::new();
    folder.write("g.pgn", format!("[FEN \"{CORNERS}\"] 1... a7U *"));
    let review = folder.program("review g.pgn --depth 2").text().replace('\n', " ");
    let advice = "Blunder. White's chance went from 0% to 100%. ";
    assert_contains(
        &review,
        &["[%eval #11,2] ", advice, " was better (Black wins in 11).", " 11. f0R "],
    );
}
