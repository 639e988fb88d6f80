//! Nothing that a user has written or stored is lost, or changed in the wrong place.

use crate::harness::*;

/// The movetext of the review of `text`, on one line, and the whole review.
fn review(text: &str, depth: u32) -> (String, String) {
    let folder = Folder::new();
    folder.write("game.pgn", text);
    let reviewed = folder.program(&format!("review game.pgn --depth {depth} --workers 1")).text();
    let (_, moves) = reviewed.split_once("\n\n").unwrap();
    (Vec::from_iter(moves.split_whitespace()).join(" "), reviewed)
}

const LINE: &str = "(1. e0U e4R 2. d3U)";

/// A review of a blunder, on one line: as this version writes it, and without the tag that an
/// earlier one lacks.
fn reviewed() -> [String; 2] {
    let (moves, whole) = review("1. h0U *", 3);
    assert_contains(&moves, &["1. h0U $4 {[%eval", "e0U was better", LINE]);
    let (tags, _) = whole.split_once("\n\n").unwrap();
    let (earlier, _) = tags.split_once("[ReviewNotes").unwrap();
    [tags, earlier].map(|tags| format!("{tags}\n{moves}"))
}

#[test]
fn a_review_replaces_what_nobody_has_touched() {
    for text in reviewed() {
        for depth in [2, 3, 5] {
            assert_eq!(review(&text, depth), review("1. h0U *", depth));
        }
    }
}

#[test]
fn a_review_keeps_whatever_was_added_to_an_earlier_one() {
    let edits = [
        (LINE, "(1. e0U {my plan} 1... e4R (1... b5U {mine}) 2. d3U)", None),
        (LINE, "(1. e0U e4R 2. d3U b5U)", None),
        (LINE, "(1. e0U $1 e4R 2. d3U)", None),
        (").}", "). I was tired.}", Some("{I was tired.}")),
        ("{[%eval", "{Oops. [%eval", Some("{Oops.}")),
        ("Blunder. White's", "Blunder, I admit. White's", Some("{Blunder, I admit. White's")),
    ];
    for text in reviewed() {
        for (old, new, kept) in edits {
            let edited = text.replace(old, new);
            for depth in [3, 5] {
                let (moves, whole) = review(&edited, depth);
                assert_contains(&moves, &[kept.unwrap_or(new)]);
                assert_eq!(review(&whole, depth).0, moves);
            }
            assert_eq!(review(&edited, 3).0.matches("(1. e0U").count(), 1, "{new}");
        }
    }
}

#[test]
fn a_review_writes_no_line_or_glyph_twice() {
    for text in reviewed() {
        let edited = text.replace(LINE, &format!("{LINE} (1. h3R)")).replace("$4", "$1 $4");
        let (moves, _) = review(&edited, 3);
        let counts = [LINE, "(1. h3R)", "$1", "$4"].map(|note| moves.matches(note).count());
        assert_eq!(counts, [1; 4], "{moves}");
    }
    let own = format!("1. h0U $4 {LINE} *");
    let (moves, whole) = review(&own, 3);
    assert_eq!([LINE, "$4"].map(|note| moves.matches(note).count()), [1; 2], "{moves}");
    assert_contains(&review(&whole, 1).0, &["$4", LINE]);
}

const TWIN: &str = "[White \"A\"]\n\n1. d3d4 b5U *\n\n";

#[test]
fn of_games_with_the_same_text_the_chosen_one_is_changed() {
    let folder = Folder::new();
    folder.write("twins.pgn", TWIN.repeat(4));
    let typed = "comment one\nsave\ngame 3\ncomment three\nsave\ngame 2\ncomment two\nsave\n";
    folder.program("analyse twins.pgn --depth 1").input(typed).text();
    let text = folder.read("twins.pgn");
    assert_contains(&text, &["{one}", "{two}", "{three}", TWIN]);
    assert_eq!(records(&text).len(), 4);

    folder.write("twins.pgn", TWIN.repeat(3));
    folder.program("play --resume twins.pgn --game 2 --human both").input("e3L\ne4f4\n").text();
    let plies = records(&folder.read("twins.pgn")).into_iter().map(|it| it.game().moves().len());
    assert_eq!(Vec::from_iter(plies), [2, 4, 2]);
}

#[test]
fn a_long_comment_is_kept_whole_or_refused() {
    let (folder, comment) = (Folder::new(), "é".repeat(5000));
    let typed = format!("comment {comment}\ncomment {}\nsave a.pgn\n", "x".repeat(1 << 20));
    let output = folder.program("analyse --depth 1").input(typed).text();
    assert_contains(&output, &["A line is limited to 1 MiB", "Saved in a.pgn"]);
    assert_contains(&folder.read("a.pgn"), &[&format!("{{{comment}}}")]);
}

#[test]
#[cfg(unix)]
fn a_file_may_be_named_as_in_a_shell() {
    let folder = Folder::new();
    folder.write("home/other", "");
    let mut run = folder.program("analyse --depth 1");
    run.command.env("HOME", folder.path("home"));
    run.input("d3d4\nsave \"my #1 file.pgn\"\nsave ~/x.pgn\n").text();
    for name in ["my #1 file.pgn", "home/x.pgn"] {
        assert_contains(&folder.read(name), &["1. d3d4"]);
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = Folder::new();
    for command in ["search --depth 5 --workers 2 --simulate 2 --trace", "show --svg"] {
        folder.write("old", "precious");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec '{PROGRAM}' {command} old");
        let mut shell = std::process::Command::new("sh");
        let ended = shell.args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
        assert_contains(&String::from_utf8_lossy(&ended.stderr), &["cannot write old"]);
        assert_eq!((ended.status.code(), folder.read("old").as_str()), (Some(1), "precious"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_file_takes_little_more_memory_than_its_text() {
    use std::io::{BufRead, BufReader};

    let peak = |games: usize| {
        let folder = Folder::new();
        let game = format!("[White \"A\"]\n\n{}*\n\n", "h0L {a note} a7L h0R a7R ".repeat(10));
        folder.write("games.pgn", game.repeat(games));
        let mut running =
            KillOnDrop(folder.program("analyse games.pgn --depth 1 --hash 1").spawn());
        let mut lines = BufReader::new(running.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("3: ")));
        let status = std::fs::read_to_string(format!("/proc/{}/status", running.0.id())).unwrap();
        let (_, peak) = status.split_once("VmHWM:").unwrap();
        (
            1024 * peak.split_whitespace().next().unwrap().parse::<usize>().unwrap(),
            game.len() * games,
        )
    };
    let ((small, _), (large, size)) = (peak(1), peak(20_000));
    assert!(large < small + 2 * size, "{small} and {large} bytes, for a file of {size}");
}
