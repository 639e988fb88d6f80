//! `show --svg`

use crate::harness::*;

#[test]
fn a_picture_has_every_piece_and_both_beams() {
    let folder = Folder::new();
    let printed = folder.program("show --svg=p.svg --fen '7ss/8/8/8/8/2ne5/8/EE1NW5 W'").text();
    assert!(printed.contains("White to move"));
    let expected = [
        // From a0 by the mirror on c0 to c2, and from h7 off the bottom edge.
        "points=\"52,388 100,388 148,388 148,340 148,292\"",
        "points=\"388,52 ",
        " 388,388 388,420\"",
        "EE on a0</title><g transform=\"rotate(90)\"",
        "NW on c0",
        "ne on c2",
        "ss on h7",
        "<circle cx=\"148\" cy=\"292\"",
    ];
    assert_contains(&folder.read("p.svg"), &expected);
    folder.program("show --svg=missing/p.svg").refuses("cannot write missing/p.svg");
    folder.program("show --svg=- --json").refuses("both need the standard output");
}
