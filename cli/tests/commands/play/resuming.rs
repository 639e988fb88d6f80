//! `--resume` restores each setting of a record, or names it in a warning.

use crate::harness::*;

const PLAYERS: &str = "[WhiteType \"human\"] [BlackType \"program\"]";

#[test]
fn the_opponent_keeps_its_limits_and_options_until_a_flag_changes_them() {
    let folder = Folder::new();
    let options = "--profile=classic --set=ownbook=false --set=threads=3 --hash=1";
    folder.program(&format!("play --depth=1 {options} --save=g.pgn")).input("e0d0\n").text();
    let resume =
        |flags, input| folder.program(&format!("play --resume=g.pgn {flags}")).input(input);
    let tags = |names: [&str; 3]| {
        let record = records(&folder.read("g.pgn")).remove(0);
        names.map(|name| record.tag(name).unwrap_or("none").to_owned())
    };
    let output = resume("", "eval\nundo\ne0d0\n").text();
    assert_contains(&output, &["Black: engine, depth 1.", "Engine: depth 1, "]);
    assert_eq!(tags(["Limits", "Option_profile", "Option_threads"]), ["depth 1", "classic", "3"]);

    resume("--level=1 --profile=strong --workers=1", "undo\n").text();
    assert_eq!(tags(["Limits", "Option_profile", "Option_threads"]), ["none", "strong", "1"]);
    assert_contains(&resume("", "").text(), &["Black: engine, level 1."]);
}

#[test]
fn a_record_without_the_tag_has_its_limits_in_the_engines_name() {
    let folder = Folder::new();
    let strength = "depth 1, 2s, 5,000 nodes";
    folder.write("g.pgn", format!("[Black \"leiserchess {strength}\"] {PLAYERS} [Level \"8\"] *"));
    assert_contains(&folder.run("play --resume=g.pgn", ""), &[strength]);
}

#[test]
fn a_setting_that_cannot_be_followed_is_named() {
    let folder = Folder::new();
    for (tags, flags, warning) in [
        (format!("{PLAYERS} [TimeControl \"40/300:60\"]"), "", "TimeControl tag `40/300:60`"),
        (format!("{PLAYERS} [Level \"9\"]"), "", "Level tag `9`"),
        (format!("{PLAYERS} [Limits \"deep\"]"), "", "Limits tag `deep`"),
        (format!("{PLAYERS} [Option_evaluation \"gone\"]"), "", "Option_evaluation tag"),
        ("[TimeControl \"60+1\"]".to_owned(), "", "TimeControl tag `60+1`"),
        ("[Ko \"on\"]".to_owned(), "--set=use_ko=0", "use_ko=0 is ignored"),
    ] {
        folder.write("g.pgn", format!("{tags} *"));
        let [_, warnings] = folder.small(&format!("play --resume=g.pgn {flags}")).exits(0);
        assert!(warnings.lines().count() == 1 && warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn another_programs_clock_does_not_start_at_the_second_resume() {
    let folder = Folder::new();
    folder.write("g.pgn", "[TimeControl \"1+0.01\"] *");
    folder.small("play --resume=g.pgn --human=both").input("e0d0\n").exits(0);
    assert_contains(&folder.run("play --resume=g.pgn", ""), &["Black to move.\n"]);
    assert_contains(&folder.read("g.pgn"), &["[OriginalTimeControl \"1+0.01\"]"]);
}

#[test]
fn the_time_left_survives_a_review_and_the_same_clock_flag() {
    let folder = Folder::new();
    let moves = "e0d0 {[%clk 0:20:59]} a4a3 {[%clk 0:40:00]} *";
    folder.write("g.pgn", format!("{PLAYERS} [TimeControl \"3600\"] {moves}"));
    folder.write("r.pgn", folder.run("review g.pgn --depth=1", ""));
    for flags in ["--resume=r.pgn", "--resume=g.pgn --clock=1h"] {
        assert_contains(&folder.run(&format!("play {flags}"), ""), &["White to move, 20:"]);
    }
}
