//! `review` off a terminal.

use leiserchess_engine::board::pgn::Note;

use crate::harness::*;

/// White's second move steps into the line of fire.
const LOST: &str = "[Annotator \"A\"] [FEN \"ss7/8/4nw3/8/8/5SE2/8/2NN5 W\"]
1. f2f3 e5e6 2. c0b0!? {mine} (2. f3R) a7b7 0-1\n";

#[test]
fn a_blunder_is_marked_with_a_better_line() {
    let folder = Folder::new();
    folder.write("g.pgn", LOST);
    let output = folder.run("review g.pgn --depth=2", "");
    let expected = [
        "[Annotator \"A; leiserchess ",
        "c0b0 $4 $5 {[%eval #-1,2] Blunder. ",
        "{mine} (2. f3R) (2. ",
        "a7b7 {[%eval #-0,2]} 0-1",
    ];
    assert_contains(&output.replace('\n', " "), &expected);

    let record = records(&output).remove(0);
    let Some(Note::Variation(_)) = record.notes(2).last() else { panic!("{output}") };
    let better = record.notes(2).last().unwrap().to_string().replace(['(', ')'], "");
    record.game_before(2).play_text(&better).unwrap();
    assert!(!better.starts_with("2. c0b0"));
}

#[test]
fn a_second_review_replaces_the_first() {
    let folder = Folder::new();
    folder.write("g.pgn", LOST);
    folder.write("once.pgn", folder.run("review g.pgn --depth=3", ""));
    let review = |file| folder.run(&format!("review {file} --depth=2"), "");
    assert_eq!(review("once.pgn"), review("g.pgn"));
}

#[test]
fn every_game_that_can_be_read_is_printed() {
    let folder = Folder::new();
    let text = "[Variant \"2016\"] g3R *\n\ne0d0\na4a1 *\n[Variant \"2018\"] e2d3 c5d4 d3d4R *\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("g.pgn", utf16);
    let [output, errors] = folder.small("review g.pgn --depth=1").exits(2);
    assert!(errors.starts_with("error: g.pgn: game 2, line 4, move 1 of Black: a4a1 is illegal"));
    assert_eq!((records(&output).len(), output.matches("[%eval").count()), (2, 4));
    assert_eq!(records(&folder.run("review g.pgn --depth=1 --game=3", "")), records(&output)[1..]);

    folder.write("empty.pgn", "\n");
    folder.small("review empty.pgn").refuses("empty.pgn holds no game");
}
