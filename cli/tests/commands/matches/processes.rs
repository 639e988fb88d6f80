//! What becomes of the engines' processes.

use std::io::read_to_string;
use std::os::unix::process::ExitStatusExt;

use super::*;

/// Writes the ids of itself, a child, a child in a session of its own, and an orphan. None of them
/// heeds a polite signal or the end of its input.
const DESCENDANTS: &str = "trap '' HUP INT TERM; echo $$ >>ids; sleep 600 & echo $! >>ids; \
    setsid sleep 600 & echo $! >>ids; (sleep 600 & echo $! >>ids)";

fn survivors(folder: &Folder) -> usize {
    let is_alive = |id: &&str| {
        let status = fs::read_to_string(format!("/proc/{id}/stat"));
        status.is_ok_and(|status| !status.contains(") Z "))
    };
    folder.read_or_empty("ids").lines().filter(is_alive).count()
}

#[test]
fn no_descendant_outlives_a_forfeit_or_an_ignored_quit() {
    let folder = Folder::new();
    let late = folder.mock("late", &format!("go*) {DESCENDANTS}; echo bestmove none; wait"));
    let deaf = folder.mock("deaf", &format!("go*) {DESCENDANTS}; echo bestmove h0g0;; quit) wait"));
    folder.play(&format!("{deaf} {late} --depth 1 --games 2 --opening-plies 0"));
    assert_eq!(folder.read("ids").lines().count(), 12);
    wait_until(|| survivors(&folder) == 0);
}

#[test]
fn no_descendant_outlives_a_match_that_is_killed() {
    for (name, number) in [("KILL", 9), ("TERM", 15), ("INT", 2)] {
        let folder = Folder::new();
        let [a, b] = ["a", "b"].map(|name| folder.mock(name, &format!("go*) {DESCENDANTS}; wait")));
        let mut running = folder.start(&format!("{a} {b} --depth 1 --concurrency 2"));
        wait_until(|| survivors(&folder) == 8);

        let kill = format!("kill -s {name} {}", running.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = read_to_string(running.0.stdout.take().unwrap()).unwrap();
        assert_eq!(running.0.wait().unwrap().signal(), Some(number));
        wait_until(|| survivors(&folder) == 0);
        // The games that were under way are nobody's loss.
        assert_eq!(folder.read_or_empty("games.pgn"), "");
        assert_eq!(output.contains(r#""finished":false,"games":0"#), name != "KILL");
    }
}

#[test]
fn pinned_games_have_cpus_of_their_own() {
    let games = leiserchess_engine::Cpus::detect().ids().len().min(2);
    let folder = Folder::new();
    // No game ends before every game has begun.
    let arms = format!(
        "go*) grep Cpus_allowed_list /proc/$$/status >>cpus; \
         until [ $(wc -l <cpus) -ge {games} ]; do sleep 0.01; done; exit"
    );
    let [a, b] = ["a", "b"].map(|name| folder.mock(name, &arms));
    let results =
        folder.play(&format!("{a} {b} --depth 1 --games 2 --concurrency {games} --pin on"));
    assert_eq!(results["pinned"], true);
    let lists = folder.read("cpus");
    let cpu = |line: &str| line.split_whitespace().nth(1).unwrap().parse().unwrap();
    let cpus: std::collections::HashSet<usize> = lists.lines().map(cpu).collect();
    assert_eq!(cpus.len(), games);
}
