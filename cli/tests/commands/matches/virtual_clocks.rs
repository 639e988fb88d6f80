//! Engines on simulated cores, whose clocks run in virtual time.

use super::*;

const OPTION: &str = "uci) echo option name simulate type spin default 0 min 0 max 9; echo uciok";

#[test]
fn a_match_on_virtual_clocks_repeats_to_the_microsecond() {
    let words = "--engine name=four simulate=4 workers=4 --engine name=one simulate=1 \
                 --tc 0.05+0.001 --set move_overhead=0 --hash 1 --games 2 --max-moves 12";
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::new();
        (folder.play(words), folder)
    });
    assert_eq!(first.0, second.0);
    assert_eq!(first.0["forfeits"], json!([]));
    for (engine, cores) in first.0["engines"].as_array().unwrap().iter().zip([4, 1]) {
        assert_eq!(engine["simulated_cores"], cores);
        let (mean, moves) = (engine["seconds_per_move"].as_f64(), engine["moves"].as_f64());
        assert!((0.01..2.0 * 0.062).contains(&(mean.unwrap() * moves.unwrap())), "{engine}");
    }
    let [report, _] = first.1.a_match(&format!("{words} --pgn games.pgn")).exits(0);
    assert_contains(&report, &["four played on 4 simulated cores, and its times are virtual."]);
}

#[test]
fn the_clock_takes_the_ticks_that_an_engine_reports() {
    let folder = Folder::new();
    let rest = "simulate=2 tc=1+0 --engine depth=1 --games 2 --opening-plies 0";
    let slow = format!("{OPTION};; go*) echo info string ticks 1200000000; echo bestmove h0g0");
    let results = folder.play(&format!("{} {rest}", folder.mock("slow", &slow)));
    assert_eq!(results["terminations"]["time forfeit"], 2);
    assert!(tag(&folder.records()[0], "Reason").contains("within 1.100s of virtual time"));

    let silent = folder.mock("silent", &format!("{OPTION};; go*) echo bestmove h0g0"));
    folder.a_match(&format!("{silent} {rest}")).refuses("doesn't report its simulated time");
}
