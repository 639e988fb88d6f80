//! Every setting is heeded or reported.

use super::*;

const SHORT: &str = "--depth 1 --games 2 --max-moves 4";

#[test]
fn warnings_come_once_and_before_the_first_game() {
    let folder = Folder::new();
    let mock = folder.mock(
        "mock",
        r"uci) echo option name x type string; echo uciok;; go*) exit;;
          setoption*|ucinewgame) printf 'info string warning: x does\033 nothing\n';;
          generate) echo info string warning: late",
    );
    let words = format!("{mock} x=1 x=2 workers=2 --engine {SHORT} --draw 10");
    let log = folder.play_and_log(&words).1;
    let warnings = [
        "warning: mock: `x=1` is overridden by `x=2`",
        "warning: --draw score=10 movecount=8 movenumber=40 has no effect within 4 moves",
        "warning: mock: x does  nothing",
        "warning: mock: it has no option `threads` for workers=2",
        "warning: mock: late",
        "mock forfeits game 1.1",
    ];
    assert_contains(&log, &warnings);
    assert_eq!(log.matches("x does").count(), 1);
}

#[test]
fn sound_settings_get_no_warning() {
    let words = "--engine without=null-move tables=gk/gb --engine lmr_r1=8 profile=classic";
    let log = Folder::new().play_and_log(&format!("{words} {SHORT}")).1;
    assert!(!log.contains("warning"), "{log}");
}

#[test]
fn an_option_may_be_empty() {
    let folder = Folder::new();
    let arms = "uci) echo option name BookFile type string default book; echo uciok;; \
                setoption*) echo $line >sent;; go*) exit";
    let words = format!("{} option.BookFile= --engine {SHORT}", folder.mock("mock", arms));
    let results = folder.play(&words);
    assert_eq!(folder.read("sent"), "setoption name BookFile value\n");
    assert_eq!(folder.play(&words), results);
}

#[test]
fn a_short_form_has_the_defaults_that_the_help_states() {
    let words = "--engine --engine --depth 1 --games 2 --max-moves 12";
    let folder = Folder::new();
    let (results, plan) =
        folder.play_and_log(&format!("{words} --draw score=30000 --resign 32000 --sprt 0 5"));
    assert!(folder.records().iter().all(|game| !tag(game, "Reason").contains("even")), "{results}");
    let help = program("match --help").text();
    let help = Vec::from_iter(help.split_whitespace()).join(" ");
    for defaults in [
        "movecount=8 movenumber=40",
        "movecount=3 movenumber=0",
        "alpha=0.05 beta=0.05 model=normalized",
    ] {
        assert_contains(&plan, &[defaults]);
        assert_contains(&help, &[&format!("[default: {defaults}]")]);
    }
}

#[test]
fn a_match_with_other_defaults_says_what_to_type() {
    let folder = Folder::new();
    let words = "--engine --engine --depth 1 --games 2 --max-moves 12 --pgn games.pgn";
    let in_full = "--draw score=30 movecount=3 movenumber=0";
    folder.a_match(&format!("{words} {in_full}")).exits(0);
    assert_contains(&folder.read("games.pgn"), &["; draw=30,3,0; "]);
    folder.refuses(&format!("{words} --draw score=30"), &format!("to resume it, give `{in_full}`"));
}

#[test]
fn names_and_last_words_stay_text() {
    let folder = Folder::new();
    let arms = r#"go*) printf 'a"]\r[Result "*"]\033\342\200\250}\n' >&2; exit 1"#;
    let name = r#"x"] [Round "9.9"] \"#;
    let mock = folder.mock("mock", arms).replace("name=mock", &format!("'name={name}'"));
    let words = format!("{mock} --engine {SHORT}");
    let (results, log) = folder.play_and_log(&words);
    for text in [log, folder.read("games.pgn"), results.to_string()] {
        assert!(text.contains("Result") && !text.contains(['\r', '\u{1b}', '\u{2028}']), "{text}");
    }
    let first = &folder.records()[0];
    assert_eq!(["White", "Round", "Result"].map(|it| tag(first, it)), [name, "1.1", "0-1"]);
    assert_eq!(folder.play(&words), results);
}
