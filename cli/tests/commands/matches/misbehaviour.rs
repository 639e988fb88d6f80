//! An engine that misbehaves loses that game, and the match goes on.

use super::*;

const OPPONENT: &str = "--engine name=sound depth=1 --opening-plies 0";

/// Plays a pair against a mock, which must lose both games in this way.
#[track_caller]
fn forfeits(arms: &str, words: &str, termination: &str, reason: &str) {
    let folder = Folder::new();
    let mock = folder.mock("mock", arms);
    let (results, log) =
        folder.play_and_log(&format!("{mock} {words} {OPPONENT} --games 2 --concurrency 2"));
    assert_eq!(results["engines"][1]["wins"], 2, "{log}");
    assert_eq!(results["engines"][0]["forfeits"], 2);
    assert_eq!(results["terminations"][termination], 2, "{log}");
    assert!(results["pairings"][0]["elo_low"].is_f64());
    assert!(log.contains("mock forfeits game 1.2: Black "), "{log}");
    for record in folder.records() {
        assert_eq!(tag(&record, "Termination"), termination);
        assert!(tag(&record, "Reason").contains(reason), "{record}");
    }
}

#[test]
fn an_illegal_move() {
    forfeits("go*) echo bestmove h7h6", "", "illegal move", "`h7h6`: there is no piece on h7");
    forfeits("go*) echo bestmove", "", "illegal move", "not how a move is written");
    forfeits(r"go*) printf 'bestmove \033\377\r\n'", "", "illegal move", "`\\u{1b}\u{fffd}`");
}

#[test]
fn a_dispute_over_the_position() {
    let arms = "position*) echo info string Move e0d0 is illegal";
    forfeits(arms, "", "disputed position", "Move e0d0 is illegal");
}

#[test]
fn a_crash() {
    let reason = "exit status: 3; its last words were `oh no`";
    forfeits("go*) echo fine >&2; echo oh no >&2; exit 3", "", "crash", reason);
    forfeits("position*) kill -s USR1 $$", "", "crash", "SIGUSR1");
    forfeits("go*) exec >&-; sleep 600", "", "crash", "closed its output");
    forfeits("go*) sleep 600 & exit 4", "", "crash", "exit status: 4");
    forfeits("go*) kill -s KILL 0", "", "crash", "was killed");
}

#[test]
fn a_hang() {
    forfeits("go*) sleep 600", "depth=1 timeout=3s", "hang", "`go` within the timeout of 3s");
}

#[test]
fn an_overstepped_time() {
    forfeits("go*) :", "tc=0.01+5 margin=0s", "time forfeit", "within 0.010s");
    forfeits("go*) kill -s STOP 0", "time=10ms", "time forfeit", "within 0.110s");
}

#[test]
fn endless_output_is_no_way_to_escape_the_clock() {
    for flood in ["yes info depth 1", "yes >&2", "cat /dev/zero"] {
        forfeits(&format!("go*) {flood}"), "time=10ms margin=20ms", "time forfeit", "on time");
    }
}

#[test]
fn the_clock_runs_on_from_move_to_move() {
    // Any one move would be in time.
    let folder = Folder::new();
    let slow = folder.script(
        "slow",
        "while read -r line; do case $line in go*) sleep 0.1; line='go depth 1';; esac; \
         echo $line; done | $REAL",
    );
    let results = folder.play(&format!("{slow} tc=0.25 margin=0s {OPPONENT} --games 2"));
    assert_eq!(results["terminations"]["time forfeit"], 2);
    assert!(results["engines"][0]["moves"].as_u64().unwrap() <= 4);
}

#[test]
fn an_engine_is_started_afresh_after_a_fault_and_may_fail_to_start() {
    let folder = Folder::new();
    // Its first start is the trial before the games.
    let flaky = folder.script(
        "flaky",
        "echo >>starts; case $(($(wc -l <starts))) in \
         2) exit 7;; \
         3) while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; \
            go*) echo bestmove none;; esac; done;; \
         *) exec $REAL;; esac",
    );
    folder.play(&format!("{flaky} depth=1 {OPPONENT} --games 4 --max-moves 2"));
    let records = folder.records();
    let endings: Vec<&str> = records.iter().map(|record| tag(record, "Termination")).collect();
    assert_eq!(endings, ["crash", "illegal move", "adjudication", "adjudication"]);
    assert_eq!(folder.read("starts").len(), 4);
}

#[test]
fn a_second_answer_is_not_taken_for_the_next() {
    let folder = Folder::new();
    let twice = folder.script(
        "twice",
        "$REAL | while read -r line; do echo $line; case $line in bestmove*) echo $line;; esac; done",
    );
    let results = folder.play(&format!("{twice} depth=1 {OPPONENT} --games 2 --max-moves 3"));
    assert_eq!(results["terminations"]["adjudication"], 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_neither_blocks_the_match_nor_fills_its_memory() {
    let folder = Folder::new();
    let chatty = folder.script(
        "chatty",
        "[ -e tried ] && { head -c 60000000 /dev/zero; echo; head -c 60000000 /dev/zero >&2; \
         yes \"option name $(printf %0999d 0) type check\" | head -n 60000; }
         : >tried; grep VmHWM /proc/$PPID/status >peak; exec $REAL",
    );
    let results = folder.play(&format!("{chatty} depth=1 {OPPONENT} --games 2 --max-moves 2"));
    assert_eq!(results["terminations"]["adjudication"], 2);
    let kilobytes: u32 = folder.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(kilobytes < 50_000, "{kilobytes} kB");
}
