//! Line mode.

use leiserchess_engine::board::pgn::GameResult;
use leiserchess_engine::board::{Color, Edition};

use crate::harness::*;

#[test]
fn a_bad_move_gets_its_reason_and_another_try() {
    let mut input = b"\xef\xbb\xbf# notes\r\n\r\nd3d5\ra4a3\n\xfd\xfe\n".to_vec();
    input.extend(format!("{}\n 1. E0-D0, # at last", "z".repeat(10_000)).bytes());
    let expected = [
        "d3d5 is illegal: a piece steps only",
        "the piece on a4 is Black's",
        "is not a move",
        "is not a move",
        "White to move.\nWhite played e0d0.\nBlack played ",
        "White to move.\n",
    ];
    let output = Folder::new().run("play", input);
    assert_contains(&output, &expected);
    assert_eq!(output.matches("is not a move").count(), 2);
}

#[test]
fn the_commands_answer_in_words() {
    let input = "pieces\nboard\nmoves\nrules\ntry b0a0\nhint\nb0c0\nundo\nundo\nb0a0\nb0b1\n";
    let expected = [
        "White King on b0, pointing north.\nWhite's beam: b0 b1",
        WON,
        "b0L b0R b0U b0a0",
        "Zap the other King",
        "b0a0 would zap Black's King on a7.",
        "Hint: b0a",
        "Took back b0c0 and ",
        "There is no move of yours to take back.",
    ];
    let output = Folder::new().run(&format!("play --fen '{WON}'"), input);
    assert_contains(&output, &expected);
    assert!(output.ends_with("1-0, White wins: Black's King was zapped.\n"));
}

#[test]
fn a_game_is_looked_through_analysed_and_redone() {
    let folder = Folder::new();
    let input = "e0d0\na4a3\nstart\nfen\nnext\nanalyse\nb5U\nquit\nend\nundo\nredo\nredo\nh3R\n";
    let expected = [
        "Looking back: the start.",
        &format!("FEN {START}"),
        "Looking back: 1. White played e0d0.",
        "Black to move. Next: a4a3.",
        "Back in the game.",
        "The present position: 1. Black played a4a3.",
        "Played a4a3 again.",
        "There is nothing to redo.",
        "1. e0d0 a4a3 (1... b5U) *",
    ];
    assert_contains(&folder.run("play --human=both --save=g.pgn", input), &expected);
    assert!(folder.read("g.pgn").ends_with("1. e0d0 a4a3 2. h3R *\n\n"));
}

#[test]
fn zapping_ones_own_king_asks_first() {
    let line = "play --fen 'ss7/8/8/8/8/8/4SE2SW/4NE2WW W'";
    let output = Folder::new().run(line, "h0R\nno\nyes\nh0R\nyes\n");
    let expected =
        ["zaps your own King", "`yes` is not a move", "zaps your own King", "0-1, Black"];
    assert_contains(&output, &expected);
}

#[test]
fn the_engine_plays_itself_to_the_end_in_every_edition() {
    let folder = Folder::new();
    for edition in Edition::ALL {
        folder.run(&format!("play --human=none --level=3 --rules={edition} --save=all.pgn"), "");
    }
    let games = records(&folder.read("all.pgn"));
    let editions: Vec<_> = games.iter().map(|game| game.game().start().rules().edition).collect();
    assert_eq!(editions, Edition::ALL);
    assert!(games.iter().all(|game| game.game().outcome().is_some()));
}

#[test]
fn the_lowest_level_overlooks_a_win_that_higher_ones_take() {
    let folder = Folder::new();
    let wins = |level| {
        let line = |seed| format!("play --human=black --level={level} --seed={seed} --fen '{WON}'");
        (0..10).filter(|&seed| folder.run(&line(seed), "").contains("1-0")).count()
    };
    assert!(wins(1) < 10);
    assert_eq!(wins(4), 10);
}

#[test]
fn a_resignation_is_recorded() {
    let folder = Folder::new();
    folder.run("play --human=black --depth=1 --save=game.pgn", "resign\n");
    let game = records(&folder.read("game.pgn")).remove(0);
    assert_eq!((game.result(), game.game().moves().len()), (GameResult::Won(Color::White), 1));
    assert_eq!(game.tag("Termination"), Some("resignation"));
    assert_eq!(game.tag("White"), Some("leiserchess depth 1"));
    assert_eq!(game.tag("Black"), Some("Human"));
}

#[test]
fn bad_settings_are_refused() {
    let folder = Folder::new();
    folder.small("play --level=9").refuses("from 1 to 8");
    folder.small("play --clock=5+3").refuses("5m+3s");
    folder.small("play --clock=0s").refuses("5m+3s");
    folder.small("play --depth=0").refuses("depth must be");
    folder.small("play '--fen=8/8 W'").refuses("bad FEN");
}

#[test]
fn the_engine_opens_from_its_book_unless_told_not_to() {
    let opening =
        |flags: &str| Folder::new().run(&format!("play --human black --depth 2{flags}"), "eval\n");
    assert_contains(&opening(""), &["from the opening book"]);
    assert_contains(&opening(" --set ownbook=false"), &["depth 2"]);
}

#[test]
fn the_engines_opinion_is_kept_from_a_person_until_they_ask() {
    let play = |flags: &str, input: &str| {
        Folder::new().run(&format!("play --depth 2 --set ownbook=false {flags}"), input)
    };
    assert!(!play("", "e0d0\n").contains("Engine:"));
    assert_eq!(play("", "eval\ne0d0\neval\nd0c0\n").matches("Engine: depth 2").count(), 1);
    assert_contains(&play(&format!("--human none --fen '{WON}'"), ""), &["Engine: "]);
}

#[test]
fn a_clock_without_units_is_shown_in_both_spellings() {
    let message = program("play --clock 5+3").refuses("5m+3s");
    assert_contains(&message, &["5s+3s"]);
}

#[test]
fn a_second_visit_to_the_board_finds_its_lines_and_repeats_no_warning() {
    let input = "analyse\nsave no/such.pgn\nquit\nanalyse\nlines\n";
    let [output, errors] = Folder::new().small("play --human=both").input(input).exits(0);
    let best = Vec::from_iter(output.lines().filter(|line| line.starts_with("1: ")));
    assert_eq!((&best[..], errors.as_str()), (&[best[0]; 3][..], ""));
}
