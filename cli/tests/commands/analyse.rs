//! The analysis board, in line mode and on a pseudo-terminal.

use std::fs;

use crate::harness::*;

const NESTED: &str = "[White \"Zoë\"]\n[Mood \"grim\"]\n[Result \"0-1\"]\n[Termination \"resignation\"]\n\n\
    {Before} 1. e0d0 $2 $14 {[%clk 0:04:57]} {Slow} ({Or} 1. d3d4 $1 a4U (1... b5U {inner} 2. e3L \
    (2. h3R)) 2. h3R) (1. Nf3 {chess}) 1... a4a3 0-1";

fn analyse(folder: &Folder, flags: &str, input: &str) -> Run {
    folder.program(&format!("analyse {flags} --workers=1 --hash=1 --depth=2")).input(input)
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_position_gets_its_lines_and_the_analysis_is_printed() {
    let input = "1. E0-D0\r\na4a3 # why not\nback\nb5U\nother\nd3d5\nback 2\nstart\nback\nnext\n";
    let expected = [
        "White to move.\nThe engine's lines at depth 2:\n1: ",
        "(White ",
        "\n3: ",
        "1. White played e0d0.\nBlack to move.\n",
        "Black to move. Next: a4a3.",
        "1. Black played b5U.",
        "1. Black played a4a3.",
        "d3d5 is illegal",
        "Nothing may follow back.",
        "This is the start.",
        "Next: a4a3 or b5U.",
        "[Event \"Analysis\"]",
        "1. e0d0 a4a3 (1... b5U) *\n",
    ];
    assert_contains(&analyse(&Folder::new(), "", input).text(), &expected);
    let spelt = program("analyze --depth=1 --workers=1 --set multipv=1").text();
    assert!(spelt.contains("\n1: ") && !spelt.contains("\n2: ") && !spelt.contains("[Event"));
}

#[test]
fn a_solved_endgame_has_its_whole_line() {
    let (folder, kings) = (Folder::new(), "--fen 'ss7/8/8/8/8/8/8/7NN W'");
    let output = analyse(&folder, kings, "").text();
    let line = output.lines().find(|line| line.starts_with("1: ")).unwrap();
    let (score, moves) = line.split_once(", ").unwrap();
    assert!(score.contains(" wins in ") && moves.split(' ').count() > 2, "{line}");
    let played = analyse(&folder, &format!("{kings} --moves '{moves}'"), "");
    assert_contains(&played.text(), &["King was zapped."]);
}

#[test]
fn saving_keeps_all_that_the_file_holds() {
    let folder = Folder::new();
    let (before, after) =
        ("My games\n\n[White \"A\"]\n1.h3R   *\n\n; between\n", "\n\n1. e0d0 a4a1 *\n");
    let file = format!("{before}{NESTED}{after}").replace('\n', "\r\n");
    folder.write("g.pgn", &file);
    let [output, errors] = analyse(&folder, "g.pgn", "game 2\nnext\nb5U\n").exits(2);
    assert_contains(
        &output,
        &["Game 2, Zoë against ?, 0-1.", "{Before}", "{Slow}", "(1... b5U) 0-1"],
    );
    let warning = "warning: g.pgn: game 2, a variation of 1. e0d0 stays text: at move 1 of White";
    assert_contains(&errors, &[warning, "error: g.pgn: game 3"]);
    assert_eq!(folder.read("g.pgn"), file);

    let input = "game 2\nend\nh3R\ncomment Still #1 – {lost}?\nsave\nb5U\nsave\n";
    let [output, _] = analyse(&folder, "g.pgn", input).exits(2);
    assert!(output.ends_with("Saved in g.pgn.\n"), "{output}");
    let saved = folder.read("g.pgn");
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());
    let saved = saved.replace("\r\n", "\n");
    let game = saved.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
    assert!(game.starts_with(NESTED.split_once("\n\n").unwrap().0), "{game}");
    let moves = "{Before} 1. e0d0 $2 $14 {[%clk 0:04:57]} {Slow} (1. Nf3 {chess}) ({Or} 1. d3d4 $1 a4U \
        (1... b5U {inner} 2. e3L (2. h3R)) 2. h3R) 1... a4a3 (1... a4a3 2. h3R {Still #1 – (lost)?} \
        2... b5U) 0-1";
    assert_eq!(on_one_line(game.split_once("\n\n").unwrap().1), moves);
}

#[test]
fn with_save_every_change_goes_to_that_file_alone() {
    let folder = Folder::new();
    folder.write("from.pgn", "1. e0d0 (1. d3d4) *");
    folder.write("to.pgn", "1. h3R *\n");
    let input = format!("d3d4\npromote\nother\ndelete\nundo\nfen {WON}\ncomment Win in one\n");
    let output = analyse(&folder, "from.pgn --save to.pgn", &input).text();
    assert_contains(
        &output,
        &["Promoted 1. d3d4 to the main line.", "Deleted 1. e0d0.", "White wins in 1"],
    );
    assert!(!output.contains("[Result"));
    assert_eq!(folder.read("from.pgn"), "1. e0d0 (1. d3d4) *");
    let saved = folder.read("to.pgn");
    assert_contains(&saved, &["1. h3R *\n", "1. d3d4 (1. e0d0) *", WON, "{Win in one} *"]);
    assert_eq!(records(&saved).len(), 3);
}

#[test]
fn a_comment_replaces_words_but_no_data() {
    let folder = Folder::new();
    folder.write("g.pgn", "1. e0d0 {91 4 870} {Slow} {[%eval 0.1,6]} *");
    let output = analyse(&folder, "g.pgn", "next\ncomment Fine\npgn\ncomment -\n").text();
    let data = "1. e0d0 {91 4 870} {[%eval 0.1,6]}";
    assert_contains(
        &output,
        &["was {Slow}.", data, " {Fine} *", "was {Fine}.", &format!("{data} *")],
    );
}

#[test]
fn save_takes_a_name_as_it_is_typed() {
    let folder = Folder::new();
    analyse(&folder, "", "e0d0\nSave My Game#1.pgn # for later\na4a3\nsave\n").text();
    assert!(folder.read("My Game#1.pgn").ends_with("\n\n1. e0d0 a4a3 *\n\n"));
}

#[test]
fn a_failed_save_loses_nothing() {
    let folder = Folder::new();
    folder.write("notes.txt", "Buy milk");
    fs::create_dir(folder.path("folder")).unwrap();
    let input = "e0d0\nsave\nsave folder\nsave notes.txt\n";
    let [output, errors] = analyse(&folder, "", input).exits(1);
    assert_contains(
        &output,
        &["no file yet", "not an ordinary file", "no game record", "1. e0d0 *"],
    );
    assert_contains(&errors, &["cannot save to notes.txt"]);
    assert_eq!(folder.read("notes.txt"), "Buy milk");
}

#[test]
fn a_position_is_set_up_and_played_from() {
    let input =
        "edit\nclear\nh0 -\nb0 NN\nc3 xx\nc3 ne\nc3U\né\ndone\nplay 4\nb0a0\nedit\ncancel\n";
    let expected = [
        "FEN ss7/8/8/8/8/8/8/7NN W",
        "A King stays on the board.",
        WON,
        "A King is NN",
        "FEN ss7/8/8/8/2sw5/8/8/1NN6 W",
        "`é` is not an edit",
        "This position begins a new game.",
        "Black: engine, level 4.",
        "1-0, White wins",
        "now in its tree.",
        "The position is as it was.",
        "1. b0a0 1-0",
    ];
    assert_contains(&analyse(&Folder::new(), "", input).text(), &expected);
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let folder = Folder::new();
    folder.write("open.pgn", format!("1. e0d0 {}", "(1. h3R ".repeat(100_000)));
    folder.write("empty.pgn", "\n");
    folder.write("g.pgn", "1. e0d0 *");
    for (flags, cause) in [
        ("missing.pgn", "missing.pgn"),
        ("empty.pgn", "holds no game"),
        ("open.pgn", "is never closed"),
        ("g.pgn --game=2", "has no game 2"),
        ("g.pgn --moves=e0d0", "cannot be used with"),
        ("--fen '8/8 W'", "bad FEN"),
        ("--level=9", "from 1 to 8"),
        ("--save=no/such.pgn", "cannot save"),
    ] {
        analyse(&folder, flags, "").refuses(cause);
    }
    let output =
        analyse(&folder, "", "fen 8/8 W\nbest 9\nbest x\ngame 2\nplay 0\nundo\ndelete\n").text();
    let causes = [
        "bad FEN",
        "no line 9",
        "not a number",
        "no game 2",
        "from 1 to 8",
        "no change",
        "First go",
    ];
    assert_contains(&output, &causes);
}

#[cfg(target_os = "linux")]
#[test]
fn the_screen_answers_while_the_engine_thinks_and_an_interruption_loses_nothing() {
    let folder = Folder::new();
    for (line, keys) in [("analyse", ""), ("play --human=both", "\t")] {
        let command = folder.program(&format!("{line} --workers=1 --hash=1")).command;
        let mut terminal = crate::play::pty::Terminal::start(command);
        terminal.wait_for("quit");
        terminal.send(keys);
        terminal.wait_for("Depth");
        // e0 and d0 twice by mouse, Page Up, and another move.
        terminal.send("\x1b[<0;30;16M\x1b[<0;24;16M\x1b[<0;24;16M\x1b[5~h3R\rcomment why\r\x03");
        let (status, after) = terminal.finish();
        assert!(status.success());
        assert_contains(&after, &["1. e0d0 (1. h3R {why}) *"]);
    }
}
