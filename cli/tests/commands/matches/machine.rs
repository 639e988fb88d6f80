//! Pauses, signals, huge files and full disks.

use std::io::read_to_string;

use super::*;

/// Our engine behind a filter, which runs `action` before it passes on the first `go` of each game.
fn engine_that_first(folder: &Folder, action: &str) -> String {
    let cases = format!("ucinewgame) done=;; go*) [ $done ] || {{ done=1; {action}; }};;");
    let filter = format!("while read -r line; do case $line in {cases} esac; echo $line; done");
    folder.script("filtered", &format!("{filter} | $REAL"))
}

#[test]
fn a_pause_is_on_nobodys_clock_and_is_no_hang() {
    // Ctrl-Z stops only the match. A batch system or a suspended machine stops the engine too.
    for (limits, waker) in [("tc=2+0 depth=1", "&"), ("depth=1 timeout=2s", "")] {
        let folder = Folder::new();
        let pause =
            "[ -e paused ] || { : >paused; kill -s STOP $PPID; sleep 3; kill -s CONT $PPID; }";
        let engine = engine_that_first(&folder, &format!("{{ {pause} {waker}\n}}; sleep 0.1"));
        let results =
            folder.play(&format!("{engine} {limits} --engine depth=1 --games 2 --max-moves 5"));
        assert!(folder.path("paused").exists());
        assert_fields(&results, json!({ "games": 2, "forfeits": [] }));
        let seconds = results["engines"][0]["seconds_per_move"].as_f64().unwrap();
        assert!(seconds * results["engines"][0]["moves"].as_f64().unwrap() < 3.0, "{results}");
    }
}

#[test]
fn an_engine_that_is_signalled_along_with_the_match_has_not_crashed() {
    let folder = Folder::new();
    // The match is held while the engine's output closes, so that it finds that and the signal together.
    let mock = folder.mock(
        "mock",
        "go*) kill -s STOP $PPID; while grep -qs '^State:.[RSD]' /proc/$PPID/status; do :; done
         exec >&-; kill -s TERM $PPID; kill -s CONT $PPID; exit",
    );
    let mut running = folder.start(&format!("{mock} --engine --depth 1 --games 2"));
    let output = read_to_string(running.0.stdout.take().unwrap()).unwrap();
    assert_contains(&output, &[r#""finished":false,"games":0"#]);
}

#[test]
fn a_huge_file_is_refused_from_its_size() {
    let folder = Folder::new();
    folder.write("out/round-01.games", "");
    let huge = fs::File::create(folder.path("out/round-01.games")).unwrap();
    huge.set_len(1100 << 20).unwrap();
    for command in [
        "match --engine --engine --pgn out/round-01.games",
        "match --engine --engine --openings out/round-01.games",
        "tune --out out",
    ] {
        folder.program(command).refuses("larger than the limit");
    }
    assert_eq!(huge.metadata().unwrap().len(), 1100 << 20);
}

#[test]
fn a_full_disk_is_a_failure_and_the_same_command_resumes() {
    for words in [
        "match --engine --engine --depth 1 --games 2 --max-moves 20 --pgn games.pgn",
        "tune --out out --rounds 1 --games 3 --nodes 50 --epochs 1",
    ] {
        let folder = Folder::new();
        let line = format!("trap '' XFSZ; ulimit -f 1; exec '{PROGRAM}' {words}");
        let mut limited = Command::new("sh");
        limited.args(["-c", &line]).current_dir(folder.path("")).env("LEISERCHESS_CACHE", "off");
        let ended = limited.output().unwrap();
        assert_contains(&String::from_utf8_lossy(&ended.stderr), &["cannot write", "resumes"]);
        assert_eq!(ended.status.code(), Some(1));
        folder.program(words).exits(0);
    }
}
