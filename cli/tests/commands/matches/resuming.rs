//! Going on with a match from its PGN file.

use super::*;

const ENGINES: &str = "--engine name=a depth=2 --engine name=b depth=1 --max-moves 12";

/// Each game's round, result and moves, in the order of the rounds.
fn games(folder: &Folder) -> Vec<String> {
    let line = |r: &Record| format!("{} {} {:?}", tag(r, "Round"), r.result(), r.game().moves());
    let mut games: Vec<String> = folder.records().iter().map(line).collect();
    games.sort();
    games
}

#[test]
fn a_killed_and_torn_match_ends_as_one_that_ran_through() {
    let (steady, troubled) = (Folder::new(), Folder::new());
    // While the file `hold` exists, each process of this engine hangs in its third game.
    let script = "while read -r line; do [ \"$line\" = ucinewgame ] && n=x$n; \
        [ -e hold ] && [ $line$n = ucinewgamexxx ] && sleep 600; echo $line; done | $REAL";
    let [words, _] = [&steady, &troubled].map(|folder| {
        format!("{} depth=2 --engine depth=1 --max-moves 12", folder.script("held", script))
    });
    let expected = steady.play(&format!("{words} --games 10"));

    troubled.write("hold", "");
    let running = troubled.start(&format!("{words} --games 8 --concurrency 2"));
    wait_until(|| troubled.read_or_empty("games.pgn").matches("[Round ").count() == 4);
    troubled.refuses(&format!("{words} --pgn games.pgn"), "another match is writing this file");
    drop(running);
    fs::remove_file(troubled.path("hold")).unwrap();
    let text = troubled.read("games.pgn");
    troubled.write("games.pgn", &text[..text.len() - 40]);

    let (results, log) = troubled.play_and_log(&format!("{words} --games 10"));
    assert!(log.contains("Resuming after game 3") && log.contains("was cut short"), "{log}");
    assert_eq!(games(&troubled), games(&steady));
    assert_eq!(results["pairings"], expected["pairings"]);
    assert_eq!(results["games"], 10);
}

#[test]
fn other_settings_are_refused_by_name() {
    let folder = Folder::new();
    folder.write("book", "e0d0");
    let results = folder.play(&format!("{ENGINES} --games 4"));
    let before = folder.read("games.pgn");
    let changes = [
        ("--seed 1", "has `seed=6172` where this match has `seed=1`"),
        ("--rules 2018", "`rules=2018`"),
        ("--hash 2", "has nothing where this match has `hash=2`"),
        ("--workers 2", "`workers=2`"),
        ("--margin 1s", "`margin=1s`"),
        ("--opening-plies 4", "`openings=4 plies`"),
        ("--openings book", "`openings=file "),
        ("--resign 900", "`resign=900,3,0`"),
        ("--sprt 0 5", "`sprt=elo0=0 elo1=5 "),
        ("--engine", "`pairings=3`"),
        ("--games 2", "game 2.1 lies beyond the games asked for"),
    ];
    for (change, cause) in changes {
        folder.refuses(&format!("{ENGINES} {change} --pgn games.pgn"), cause);
    }
    let rebuilt = folder.mock("rebuilt", "go*) :").replace("name=rebuilt", "name=a depth=2");
    let words = ENGINES.replace("--engine name=a depth=2", &rebuilt);
    folder.refuses(&format!("{words} --pgn games.pgn"), "WhiteSettings tag has `program=");
    assert_eq!(folder.play(&format!("{ENGINES} --games 4")), results);
    assert_eq!(folder.read("games.pgn"), before);
}

#[test]
fn a_program_that_changes_during_the_match_ends_it() {
    let folder = Folder::new();
    folder.mock("script", "go*) echo >>engine; exit");
    // Another process writes the program, as a file that this one has had open may be busy.
    let install = "{ echo '#!/bin/sh'; cat script; } >engine; chmod +x engine";
    let installed = Command::new("sh").args(["-c", install]).current_dir(folder.path("")).status();
    assert!(installed.unwrap().success());
    let [_, log] = folder.a_match("--engine ./engine --engine --depth 1 --pgn games.pgn").exits(1);
    assert_contains(&log, &["has changed during"]);
    assert_eq!(folder.records().len(), 1);
}
