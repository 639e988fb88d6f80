//! Files that other programs wrote: their encodings, and their irregular games.

use std::fs::{self, File};

use crate::harness::*;

#[test]
fn windows_punctuation_survives_a_review_and_a_resumed_game() {
    let folder = Folder::new();
    folder.write("g.pgn", b"[White \"O\x92Neil\"]\r\n\r\n1. e0d0 {\x93good\x94 \x96 5\x80} *\r\n");
    folder.run("play --resume=g.pgn --human=both", "a4a3\nh3R\n");
    let output = folder.run("review g.pgn --depth=1", "");
    assert_contains(&output, &["O’Neil", "{“good” – 5€}", "a4a3", "h3R"]);
    let saved = fs::read(folder.path("g.pgn")).unwrap();
    assert!(saved.starts_with(b"[White \"O\x92Neil\"]\r\n["));
    assert!(saved.ends_with(b"\r\n\r\n1. e0d0 {\x93good\x94 \x96 5\x80} 1... a4a3 2. h3R *\r\n"));
}

#[test]
fn saving_keeps_the_bytes_of_the_other_games() {
    let windows = b"[White \"Ren\xe9e\"]\r\n\r\n1. e0d0 *\n\n[White \"Andr\xe9\"]\r1. e0d0 *  ";
    let text = "\u{feff}[White \"Renée\"]\r\n1. e0d0 *\r\n[White \"André\"]\r\n1. e0d0 *\r\n";
    let wide = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(unit));
    for before in [windows.into(), text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        let folder = Folder::new();
        folder.write("g.pgn", &before);
        folder.run("play --human=both --save=g.pgn", "h3R\na4U\n");
        assert!(fs::read(folder.path("g.pgn")).unwrap().starts_with(&before));

        folder.run("play --resume=g.pgn --game=1 --human=both", "a4a3\n");
        let output = folder.run("review g.pgn --depth=1", "");
        assert_contains(&output, &["Renée", "a4a3", "André", "h3R", "a4U"]);
        assert_eq!(records(&output).len(), 3);
    }
}

#[test]
fn the_second_of_two_bare_games_is_resumed_in_its_place() {
    let folder = Folder::new();
    folder.write("g.pgn", "1. e0d0 a4a3\n\n1. d3d4 b5U\n");
    assert_eq!(records(&folder.run("review g.pgn --depth=1", "")).len(), 2);
    folder.run("play --resume=g.pgn --human=both", "e3L\n");
    assert_contains(&folder.read("g.pgn"), &["1. e0d0 a4a3\n\n[", "1. d3d4 b5U 2. e3L *\n"]);
}

#[test]
fn what_is_overlooked_in_a_referees_game_is_reported() {
    let folder = Folder::new();
    folder.write("g.pgn", "1. d3R {9 4 9} b5a5 {2 2 3} 2. b5a5 {9 4 9} 0-1\n1. e0d0 a7a7 *");
    let [output, warnings] = folder.small("review g.pgn --depth=1").exits(0);
    assert_eq!(records(&output).len(), 2);
    let null_move = "warning: g.pgn: game 2, line 2: Ko forbids a7a7";
    assert_contains(&warnings, &["warning: g.pgn: game 1, line 1: White's flag fell", null_move]);
    assert_contains(&folder.small("play --resume=g.pgn").exits(0)[1], &[null_move]);
}

#[test]
fn a_huge_or_compressed_file_is_refused_by_its_cause() {
    let folder = Folder::new();
    File::create(folder.path("huge.pgn")).unwrap().set_len(1100 << 20).unwrap();
    folder.write("g.pgn.gz", b"\x1f\x8b\x08\0\0\0\0\0");
    for command in ["review ", "play --resume=", "play --save="] {
        folder.small(&format!("{command}huge.pgn")).refuses("larger than the limit");
        folder.small(&format!("{command}g.pgn.gz")).refuses("gzip");
    }
}
