//! `leiserchess perft --against`, on engines with planted bugs.
#![cfg(unix)]

use leiserchess_engine::board::Edition;

use crate::harness::*;

/// White's `c0L` zaps the Pawn on a3.
const SMALL: &str = "--fen '7ee/8/8/8/ne7/8/8/NE1NN5 W'";
const KINGS: &str = "--fen 'ss7/8/8/8/8/8/8/7NN W'";

/// Our own engine, with the arms of a `case` that may change each `$line` that goes in, and each
/// that comes out.
fn engine(input: &str, output: &str) -> Folder {
    let filter = |arms| {
        format!(
            "while read -r line; do case $line in {arms} quit) echo quit; exit;; esac; echo \"$line\"; done"
        )
    };
    let folder = Folder::new();
    folder.write("engine", format!("set -f; {} | '{PROGRAM}' | {}", filter(input), filter(output)));
    folder
}

impl Folder {
    fn against(&self, words: &str) -> Run {
        self.program(&format!("perft {words} --against 'sh engine'"))
    }

    /// The report and the JSON of a comparison that must find a difference.
    #[track_caller]
    fn difference(&self, words: &str) -> (String, Value) {
        let [report, log] = self.against(words).exits(1);
        assert_contains(&log, &["sh engine differs from the rules"]);
        let [object, _] = self.against(&format!("{words} --json")).exits(1);
        let object: Value = serde_json::from_str(&object).unwrap();
        assert_fields(&object, json!({ "agrees": false, "count": null }));
        (report, object["difference"].clone())
    }
}

#[test]
fn our_own_engine_agrees_and_the_count_is_perfts() {
    let cases = ["0", "2", "1 --rules 2018 --moves g4L", "1 --set use_ko=0"];
    let editions = Vec::from_iter(Edition::ALL.iter().map(|it| format!("1 --rules {it}")));
    let others =
        [format!("3 {KINGS}"), format!("2 --fen '{WON}'"), format!("1 --fen '{WON}' --moves b0a0")];
    for words in cases.into_iter().chain(others.iter().chain(&editions).map(String::as_str)) {
        let report = program(&format!("perft {words} --against '{PROGRAM}'")).text();
        let counted = program(&format!("perft {words}")).text();
        assert_contains(&report, &["has the same moves and boards", &counted]);
    }
}

/// Like the course's engines, it lists the moves that Ko forbids, on a bare line, and draws no FEN.
#[test]
fn the_courses_quirks_pass() {
    let input = "'setoption name rules'*) echo setoption name use_ko value 0;; *h0h0) continue;;";
    let output = r#"'info '[a-h][0-7]*) line=${line#info };; [0-7]' '*) continue;;
        FEN*) set -- $line; echo "info Color to move: $3"; n=8
            for rank in $(echo $2 | tr / ' '); do n=$((n - 1)); echo "info $n  $(echo $rank |
                sed 's/[a-zA-Z][a-zA-Z]/& /g; s/8/44/g; s/7/43/g; s/6/42/g; s/5/41/g; s/4/22/g;
                     s/3/21/g; s/2/11/g; s/1/-- /g')"; done; continue;;"#;
    let report = engine(input, output).against(&format!("1 {KINGS}")).text();
    assert_contains(&report, &["moves and boards", "only Ko forbids", "perft 1 6"]);
    let blind = engine(&format!("{input} *' moves h0U') line=\"$line a7U\";;"), output);
    assert_fields(&blind.difference(&format!("1 {KINGS}")).1, json!({ "squares": ["a7"] }));
}

#[test]
fn a_wrong_list_is_found_at_its_shortest_line_with_the_rules() {
    // A King on g1 can't go to h2, and can go to g3.
    let folder = engine("", "*g1h2*) line=\"${line%g1h2*} g1g3 ${line#*g1h2}\";;");
    assert_eq!(folder.against(&format!("2 {KINGS}")).json()["agrees"], true);
    let (report, found) = folder.difference(&format!("9 {KINGS}"));
    let parts = [
        "After h0g1 a7",
        "sh engine has other moves",
        "1  -- -- -- -- -- -- NN --",
        "illegal:\n  g1g3    a piece steps only to a neighbouring square",
        "legal:\n  g1h2    the King on g1 may step to h2",
        "position fen \"ss7/8/8/8/8/8/8/7NN W\" moves h0g1 a7",
    ];
    assert_contains(&report, &parts);
    assert_eq!((found["line"].as_array().unwrap().len(), &found["repeatable"]), (2, &json!(true)));
    assert_eq!([&found["illegal"][0]["move"], &found["missing"][0]["move"]], ["g1g3", "g1h2"]);
}

#[test]
fn a_bug_in_the_start_position_is_not_taken_for_another_edition() {
    let (report, found) = engine("", "*h0g0*) line=\"$line h0i0\";;").difference("1");
    assert_contains(&report, &["In the first position", "h0i0    i0 is off the board"]);
    assert_fields(&found, json!({ "line": [], "commands": ["position startpos", "generate"] }));
}

#[test]
fn a_wrong_zap_shows_in_the_board() {
    let survivor = "'FEN 7ee/8/8/8/8/'*) line=\"FEN 7ee/8/8/8/ne7/${line#*/8/8/8/8/}\";;";
    let (report, found) = engine("", survivor).difference(&format!("3 {SMALL}"));
    let parts = [
        "After c0L, sh engine has another board",
        "On a3 it has ne, where the rules give nothing",
        "White's laser passes c0 b0 a0 a1 a2 a3, and zaps the Pawn on a3",
    ];
    assert_contains(&report, &parts);
    assert_fields(&found, json!({ "line": ["c0L"], "squares": ["a3"] }));
}

#[test]
fn a_refusal_a_crash_and_a_hang_are_differences() {
    let cases = [
        ("line=\"$line a0h7\"", "refuses the line"),
        ("echo quit; exit", "crashes"),
        ("sleep 100", "hangs"),
    ];
    for (action, what) in cases {
        let folder = engine(&format!("*' moves h0U a7b6') {action};;"), "");
        let timeout = if what == "hangs" { "--timeout 1s" } else { "" };
        let [report, _] = folder.against(&format!("2 {KINGS} {timeout}")).exits(1);
        assert_contains(&report, &[&format!("After h0U a7b6, sh engine {what}")]);
    }
}

#[test]
fn a_bug_that_needs_an_earlier_position_is_told_apart() {
    let input = "*' moves '*) n=$((n + 1)); [ $n = 3 ] && continue;;";
    let (report, found) = engine(input, "").difference(&format!("1 {KINGS}"));
    assert_contains(&report, &["A new process gets this right"]);
    assert_eq!(found["repeatable"], false);
}

#[test]
fn several_copies_find_the_same_first_difference() {
    let folder = engine("*' moves '*' '*' '*[RL]) line=${line% *};;", "");
    let [one, two] = [1, 2].map(|workers| {
        folder
            .against(&format!(
                "3 --workers {workers} --fen '{}'",
                START.replace("ss2nw4/2nw5/1nw6/nw2nwne3", "ss7/8/8/8")
            ))
            .exits(1)
    });
    assert_eq!(one[0].split(',').next().unwrap().split(' ').count(), 4, "{one:?}");
    assert_eq!(one, two);
}

#[test]
fn what_cannot_be_compared_is_refused_or_warned_of() {
    let deaf = engine("*rules*|*use_ko*) continue;;", "*'name use_ko'*) continue;;");
    deaf.against("1 --rules 2018")
        .refuses("plays the 2013 edition, and not 2018; use --rules 2013");
    deaf.against("1 --set use_ko=0").refuses("has no option `use_ko`");
    engine("generate) continue;;", "").against("1").refuses("lists no moves for `generate`");
    program("perft 1 --against ./absent").refuses("there is no program ./absent");
    program("perft 1 --against true").refuses("true crashes after `uci`");
    let blind = engine("display) continue;;", "*h0g0*) line=\"$line h0g0\";;");
    let (object, log) = blind.against("1").json_and_log();
    assert_fields(&object, json!({ "agrees": true, "count": 60, "boards_compared": false }));
    assert_contains(&log, &["a wrong zap may be missed", "lists moves twice, such as h0g0"]);
}

#[test]
fn an_engine_that_plays_what_ko_forbids_is_found() {
    let lax = engine("uci) echo setoption name use_ko value 0;;", "");
    let (report, difference) = lax.difference("2");
    assert_contains(
        &report,
        &["In the first position, sh engine plays", "when it is asked to, but Ko"],
    );
    assert_eq!(difference["illegal"].as_array().unwrap().len(), 1);

    let undoes = engine("*'moves d3d4 d3d4') line='position startpos';;", "");
    let (report, difference) = undoes.difference("2");
    assert_contains(
        &report,
        &["After d3d4, sh engine plays d3d4", "position startpos moves d3d4 d3d4"],
    );
    assert_fields(&difference, json!({ "line": ["d3d4"], "repeatable": true }));
}

#[test]
fn editions_with_the_same_start_are_told_apart() {
    for (asked, played) in [(2016, 2017), (2017, 2016), (2014, 2018), (2018, 2014)] {
        let other = engine(&format!("*rules*) line='setoption name rules value {played}';;"), "");
        let cause = format!("plays the {played} edition, and not {asked}; use --rules {played}");
        other.against(&format!("0 --rules {asked}")).refuses(&cause);
    }
    // A bug is no other edition, even if 2014 has the move that it adds.
    let buggy = engine("", "*h0g0*) line=\"$line h0h0\";;");
    assert_eq!(buggy.difference("1 --rules 2018").1["illegal"][0]["move"], "h0h0");
}

#[test]
fn large_boards_and_mercenaries_are_drawn_side_by_side() {
    let folder = engine("*' moves j0U'|*' moves a0U') line=${line%U}R;;", "");
    let parts = [
        "   Ours                               Theirs\n9  ss -- -- -- nw -- -- -- -- --   9  ss",
        "   a  b  c  d  e  f  g  h  i  j       a  b",
        "On j0 it has EE, where the rules give SS",
    ];
    assert_contains(&folder.difference("1 --rules 2012").0, &parts);
    let (report, found) = folder.difference("1 --rules 2021");
    assert_contains(&report, &["0   WW  --  --  --  SW $sw  --  --   0   SS  --"]);
    assert_eq!(found["board"], Edition::Y2021.start_fen().replace("EE", "SS").replace(" W", " B"));
}

#[test]
fn the_2017_engines_reading_of_zombies_is_a_known_habit() {
    // White's beam ends on the back of the Pawn on c0, which Black's beam bounces off.
    let both_beams = "--rules 2017 --fen '2ss5/8/8/8/8/8/8/EE1ne5 W'";
    let refusal = "*' moves c0'*) line='position startpos moves a0a0';;";
    let without = |moves| format!("'info a0'*) line=$(echo $line | sed 's/ {moves}//g');;");
    let frozen = engine(refusal, &without("c0[^ ]*"));
    let report = frozen.against(&format!("1 {both_beams}")).text();
    assert_contains(&report, &["Positions compared: 8", "a zombie that both", "perft 1 15"]);
    let (report, _) = engine("", &without("c0U")).difference(&format!("1 {both_beams}"));
    assert_contains(&report, &["c0U     White's beam makes a zombie of the Pawn on c0"]);
    let one_beam = both_beams.replace("2ss5", "3ss4");
    assert_eq!(frozen.difference(&format!("1 {one_beam}")).1["missing"][0]["move"], "c0L");

    let moves_king = engine("", "'info a0'*) line=\"$line a7R\";;");
    let facing = |king| format!("1 --rules 2017 --fen 'ee7/8/8/8/8/8/8/{king}7 W'");
    assert_contains(&moves_king.against(&facing("NN")).text(), &["moves of an enemy King"]);
    assert_eq!(moves_king.difference(&facing("EE")).1["illegal"][0]["move"], "a7R");
}

#[test]
fn without_ko_an_idle_null_move_may_be_listed_but_not_played() {
    let lists = engine("", "'info a3'*) line=\"$line d0d0\";;");
    assert_contains(&lists.against("1 --rules 2024").text(), &["null moves that zap nothing"]);
    let plays = engine("*' moves d0d0') line='position startpos moves d0R';;", "");
    let (report, _) = plays.difference("1 --rules 2024");
    assert_contains(&report, &["plays d0d0 when it is asked to, but the null move is legal only"]);
}

#[test]
fn a_fen_that_the_engine_cuts_short_is_no_difference() {
    let cuts = engine("'position fen'*) line=$(echo $line | cut -c-77);;", "");
    let long = Edition::Y2021.start_fen().replace(" W", " B");
    let garbles = engine("", "FEN*' B') line=${line%/*}' B';;");
    for folder in [&cuts, &garbles] {
        folder.against(&format!("0 --rules 2021 --fen '{long}'")).refuses("has 68 characters");
    }
    assert_eq!(cuts.against(&format!("0 --rules 2021 {KINGS}")).json()["agrees"], true);
}

#[test]
fn two_programs_are_compared_without_our_rules() {
    let referee = format!("--referee '{PROGRAM} uci --rules 2024'");
    let as_2024 = "uci) echo setoption name rules value 2024;;";
    let object = engine(as_2024, "").against(&format!("1 --games 1 {referee}")).json();
    assert_fields(&object, json!({ "agrees": true, "count": 43, "boards_compared": true }));
    for (input, output, expected) in [
        ("", "*' b7R'*) line=${line%b7R*}${line#*b7R};;", "lacks legal moves: b7R"),
        ("", "*' d0R'*) line=\"$line d0h7\";;", "has the same"),
        ("*' moves d0U') line=${line%U}R;;", "", "After d0U, sh engine has another board"),
        ("*' moves d0U') echo quit; exit;;", "", "After d0U, sh engine crashes"),
        ("*' d0h7') continue;;", "*' d0R'*) line=\"$line d0h7\";;", "lists illegal moves: d0h7"),
    ] {
        let folder = engine(&format!("{as_2024} {input}"), output);
        let run = folder.against(&format!("1 {referee}"));
        assert_contains(&run.exits(i32::from(expected != "has the same"))[0], &[expected]);
    }
}

#[test]
fn a_difference_from_a_referee_is_shortened() {
    // Both bugs need a line of twelve moves or more that ends with a turn to the left.
    let trigger = format!("'position startpos moves'{}*L)", "' '*".repeat(12));
    for (bug, expected) in
        [("line=${line%L}R;;", "has another board"), ("echo quit; exit;;", "crashes")]
    {
        let words = format!("0 --games 3 --json --referee '{PROGRAM}'");
        let [object, _] = engine(&format!("{trigger} {bug}"), "").against(&words).exits(1);
        let difference = &serde_json::from_str::<Value>(&object).unwrap()["difference"];
        assert_contains(difference["failure"].as_str().unwrap(), &[expected]);
        assert!(difference["line"].as_array().unwrap().len() <= 13, "{difference}");
    }
}
