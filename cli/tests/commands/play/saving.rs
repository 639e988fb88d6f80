//! `--save` and `--resume`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use crate::harness::*;

/// Two people in the middle of a game.
struct TwoPlayers(Child, BufReader<ChildStdout>);

impl TwoPlayers {
    fn new(folder: &Folder, file: &str) -> Self {
        let mut child = folder.small(&format!("play --human=both --save={file}")).spawn();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn play(&mut self, mv: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{mv}").unwrap();
        let mut lines = (&mut self.1).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains(&format!("played {mv}"))));
    }

    fn kill(mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn two_games_share_a_file_and_a_kill_loses_nothing() {
    let folder = Folder::new();
    let (mut first, mut second) =
        (TwoPlayers::new(&folder, "g.pgn"), TwoPlayers::new(&folder, "g.pgn"));
    first.play("e0d0");
    second.play("h3R");
    first.play("a4a3");
    second.play("a4U");
    [first, second].into_iter().for_each(TwoPlayers::kill);
    let text = folder.read("g.pgn");
    assert!(text.contains("1. e0d0 a4a3 *") && text.contains("1. h3R a4U *"), "{text}");
    assert_eq!((records(&text).len(), fs::read_dir(folder.path("")).unwrap().count()), (2, 1));
}

#[test]
fn a_game_that_can_no_longer_be_saved_is_printed() {
    let folder = Folder::new();
    fs::create_dir(folder.path("gone")).unwrap();
    let mut game = TwoPlayers::new(&folder, "gone/g.pgn");
    game.play("e0d0");
    fs::remove_dir_all(folder.path("gone")).unwrap();
    game.play("a4a3");
    game.play("h3R");
    let output = game.0.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_contains(
        &errors,
        &["warning: cannot save to gone/g.pgn", "error: ", "1. e0d0 a4a3 2. h3R *"],
    );
    assert_eq!(errors.matches("warning").count(), 1, "{errors}");
}

#[test]
fn resuming_restores_the_rules_players_level_and_clocks() {
    let folder = Folder::new();
    let setup = "--rules=2016 --set=use_ko=0 --human=black --level=3 --clock=100h+1h";
    folder.run(&format!("play {setup} --save=g.pgn"), "a7a7\n");
    let output = folder.run("play --resume=g.pgn", "a7a7\n");
    let expected =
        ["2016. White: engine, level 3. Black: you.", "Black to move, 60", "played a7a7"];
    assert_contains(&output, &expected);
    assert!(!output.contains("6000:") && !output.contains("5999:"), "{output}");
    let games = records(&folder.read("g.pgn"));
    assert_eq!((games.len(), games[0].game().moves().len()), (1, 5));
    folder
        .small("play --resume=g.pgn --rules=2013")
        .refuses("is of the 2016 rules, and 2013 was asked");
}

#[test]
fn resuming_keeps_notes_names_and_every_other_game() {
    let folder = Folder::new();
    let (before, after) =
        ("# mine\n[Event \"1\"]\nzz *\n\n", "\n\n; last\n[Event \"3\"]  e0d0   *");
    let original = format!("{before}[White \"A\"] e0d0! {{why}} (h3R a4U) *{after}");
    folder.write("g.pgn", &original);
    folder.run("play --resume=g.pgn --human=both", "");
    folder.run("play --resume=g.pgn --game=2 --human=both --save=copy.pgn", "a4U\n");
    assert_eq!(folder.read("g.pgn"), original);
    assert_contains(&folder.read("copy.pgn"), &["{why}", "a4U *"]);

    folder.run("play --resume=g.pgn --game=2 --human=both --save=./g.pgn", "a4a3\n");
    let text = folder.read("g.pgn");
    assert!(text.starts_with(before) && text.ends_with(after), "{text}");
    assert_contains(&text, &["[White \"A\"]", "1. e0d0 $1 {why} (h3R a4U) 1... a4a3 *"]);
    folder
        .small("play --resume=g.pgn --game=1")
        .refuses("g.pgn: game 1, line 3, move 1 of White: `zz`");
    folder.small("play --resume=g.pgn --game=4").refuses("its games are 1 to 3");
}

#[test]
fn a_new_game_is_added_once_it_has_a_move() {
    let folder = Folder::new();
    for input in ["e0d0\nnew\nh3R\n", "", "new\n"] {
        folder.run("play --human=both --save=g.pgn", input);
    }
    let text = folder.read("g.pgn");
    assert_contains(&text, &["1. e0d0 *", "1. h3R *"]);
    assert_eq!(records(&text).len(), 2);
}

#[test]
fn a_file_that_is_no_place_for_a_game_is_left_alone() {
    let folder = Folder::new();
    folder.write("notes.txt", "milk, eggs");
    folder.small("play --save=notes.txt").refuses("it exists, and holds no game record");
    assert_eq!(folder.read("notes.txt"), "milk, eggs");
    folder.small("play --save=.").refuses("not an ordinary file");
    folder.small("play --save=missing/g.pgn").refuses("cannot save to missing/g.pgn");
    folder.small("play --resume=missing.pgn").refuses("cannot read missing.pgn");
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let (real, link) = (folder.path("real.pgn"), folder.path("link.pgn"));
    symlink("real.pgn", &link).unwrap();
    folder.run("play --human=both --save=link.pgn", "e0d0\n");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    folder.run("play --resume=link.pgn", "a4a3\n");
    assert!(link.is_symlink() && folder.read("real.pgn").contains("e0d0 a4a3"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
