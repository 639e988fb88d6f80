//! Positions files, and the values that older manifests imply.

use std::path::Path;

use leiserchess_engine::board::Rules;
use proptest::prelude::*;

use super::*;
use crate::fuzz;
use crate::input::positions::{self as file, Notation};

/// Ko forbids undoing the last move.
const SWAPPED: &str = "ss7/8/8/1swSW5/8/8/8/7NN B b4c4";

const FEN: &str = "ss2nw4/2nw5/1nw6/nw2nwne3/3SWSE2SE/6SE1/5SE2/4SE2NN W";

type Named = Vec<(String, String)>;

fn names_and_fens(positions: Vec<Position>) -> Named {
    positions.into_iter().map(|position| (position.name, position.fen)).collect()
}

fn read(text: &str) -> std::result::Result<Named, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.tsv");
    std::fs::write(&path, text.replace('@', FEN)).unwrap();
    let positions = Leiserchess::default().positions(path.to_str().unwrap());
    positions
        .map(names_and_fens)
        .map_err(|error| error.to_string().replace(path.to_str().unwrap(), "p.tsv"))
}

#[test]
fn every_layout_gives_the_same_position() {
    let layouts = [
        "a b\t@",
        "name,fen\na b,@\n",
        "\n# mine\n  a b ;\t@ ; \n;;\n",
        "@,a b",
        "My set, 1/2/2024\n\nNote,FEN,Name\nsharp,\"@\",\"a b\"",
        "a b @ # sharp",
    ];
    for text in layouts {
        assert_eq!(read(text).unwrap(), [("a b".into(), FEN.into())], "{text}");
    }
    let names = |text| Vec::from_iter(read(text).unwrap().into_iter().map(|p| p.0));
    assert_eq!(names("fen\n@\n\n@\t# again"), ["position-1", "position-2"]);
    assert_eq!(names("\"a; </b>\",@\nc, d\t@"), ["a; </b>", "c, d"]);
}

#[test]
fn mistakes_are_named_by_line() {
    let message = |text| read(text).unwrap_err();
    assert!(message("a\t@\n\nb\t9/8/8/8/8/8/8/8 W").starts_with("p.tsv, line 3: "));
    assert!(message("a\tnonsense\nb\t@").starts_with("p.tsv, line 1: "));
    assert_eq!(message("a\t@\na\t@"), "p.tsv, line 2: line 1 already has the name `a`");
    assert_eq!(message("name,fen\n"), "p.tsv: the file has no positions");
}

#[test]
fn the_suite_can_be_taken_whole_by_phase_or_by_name() {
    let count = |selection| Leiserchess::default().positions(selection).map(|all| all.len()).ok();
    let selections = ["suite", "start", "Endgame, opening-2", "opening-9", "", "absent.tsv"];
    assert_eq!(selections.map(count), [Some(13), Some(1), Some(5), None, None, None]);
}

#[test]
fn a_last_move_is_kept_where_ko_needs_it() {
    assert_eq!(read(SWAPPED).unwrap()[0].1, SWAPPED);
}

fn parse(text: &str) -> Result<(Named, Option<String>)> {
    let (positions, warning) = file::parse(Path::new("p.csv"), text, &Rules::default())?;
    Ok((names_and_fens(positions), warning))
}

#[test]
fn the_corpus_can_be_taken_whole_or_in_part_in_each_edition() {
    let count = |selection, rules: &str| {
        let positions = positions::load(selection, rules.parse::<Edition>().unwrap().into());
        positions.map(|(all, _)| all.len()).map_err(|error| error.to_string())
    };
    assert_eq!([count("corpus", "2013"), count("Corpus:7", "2016")], [Ok(2000), Ok(7)]);
    assert!(count("corpus:501", "2018").unwrap_err().contains("has 500 positions"));
    assert!(count("corpus:0", "2013").unwrap_err().contains("from 1 to 2000"));
}

#[test]
fn a_phase_and_a_history_are_read_from_their_columns() {
    let mut game = Game::new(Rules::default());
    let fens = ["e0d0", "a4a3", "h3R", "a3a4", "d3d4"].map(|mv| {
        game.play_text(mv).unwrap();
        game.fen_with_ko()
    });
    let read = |moves| {
        let text = format!("Phase;Start;Moves;FEN\nOpening;{FEN};{moves};{}", fens[4]);
        file::parse(Path::new("p.csv"), &text, &Rules::default()).map(|(all, _)| all[0].clone())
    };
    let expected = Position {
        phase: Some("opening".into()),
        previous: vec![fens[0].clone(), fens[2].clone()],
        ..Position::new("position-1", &fens[4])
    };
    assert_eq!(read("e0d0 a4a3 h3R a3a4 d3d4").unwrap(), expected);
    assert!(read("e0d0").unwrap_err().to_string().contains("line 2: `moves` don't lead"));
}

#[test]
fn a_tab_at_the_start_of_a_row_is_an_empty_name_or_else_indentation() {
    let text = format!("name\tfen\tphase\n\t{FEN}\topening\n\tnamed\t{FEN}\tendgame");
    let (all, _) = file::parse(Path::new("p.tsv"), &text, &Rules::default()).unwrap();
    let read = Vec::from_iter(all.iter().map(|it| (&*it.name, it.phase.as_deref())));
    assert_eq!(read, [("position-1", Some("opening")), ("named", Some("endgame"))]);
}

#[test]
fn equivalent_tables_are_exactly_the_same_search() {
    let (control, is_stopped) = Default::default();
    let mut subject = Leiserchess::default();
    let mut all = TableConfig::all();
    all.extend(
        ["LGK/PB", "LGK/WB", "NK/GB", "NK/PB"].map(|name| name.parse::<TableConfig>().unwrap()),
    );
    let grid = [(1, 3), (3, 7), (4, 13)]
        .into_iter()
        .flat_map(|it| [(it, Pinning::On), (it, Pinning::Off)]);
    for (((workers, classes), pin), profile) in grid.zip(["classic", "strong"].into_iter().cycle())
    {
        subject
            .configure(&[("profile".into(), profile.into()), ("hash".into(), "1".into())])
            .unwrap();
        let mut searches = BTreeMap::new();
        for &tables in &all {
            let request = Request {
                position: FEN,
                previous: &[],
                depth: 5,
                workers,
                tables,
                scheduler: Scheduler::Steal,
                pin,
                seed: 1,
                simulate: Some(3),
                control: &control,
                is_stopped: &is_stopped,
            };
            let Measurement { nodes, ticks, counters, .. } = subject.measure(&request).unwrap();
            let search = (nodes, ticks, counters);
            let first =
                searches.entry(subject.equivalent_tables(&request)).or_insert(search.clone());
            assert_eq!(*first, search, "{tables} with {workers} workers");
        }
        assert_eq!(searches.len(), classes, "with {workers} workers");
    }
}

/// A positions file, as a spreadsheet that quotes all text saves it.
fn written(positions: &[(String, String)]) -> String {
    let row = |(name, fen): &(String, String)| format!("\"{}\",{fen}\n", name.replace('"', "\"\""));
    format!("name,fen\n{}", positions.iter().map(row).collect::<String>())
}

#[test]
fn a_name_may_start_with_a_hash_or_hold_another_delimiter() {
    let cases = [
        ("name,fen\n\"#1\",@", "#1"),
        ("\"# 1\"\t@", "# 1"),
        ("@,#1", "#1"),
        ("fen,name\n@,# 1", "# 1"),
        ("name,fen\na;=1+1,@", "a;=1+1"),
        ("name;fen\na,=1+1;@", "a,=1+1"),
    ];
    for (text, name) in cases {
        assert_eq!(read(text).unwrap(), [(name.into(), FEN.into())], "{text}");
    }
}

#[test]
fn a_comment_that_holds_a_position_is_reported() {
    let (positions, warning) = parse(&format!("# 1/2/2024\n#1,{FEN}\nb,{FEN}")).unwrap();
    assert_eq!(positions.len(), 1);
    assert!(
        warning
            .unwrap()
            .starts_with("p.csv: a comment holds a position, which is skipped (line 2)")
    );
    assert!(read("#1,@").unwrap_err().contains("no positions; a comment holds a position"));
}

#[test]
fn every_option_has_a_value_for_manifests_that_lack_it() {
    let implied = BTreeMap::from_iter(implied::OPTIONS.iter().copied());
    for (name, default) in Leiserchess::default().option_values() {
        assert!(
            implied.contains_key(&*name),
            "add (\"{name}\", \"{default}\") to implied::OPTIONS"
        );
    }
}

proptest! {
    #![proptest_config(fuzz::config())]

    #[test]
    fn written_positions_read_back_unchanged(
        names in prop::collection::btree_set("[a#=\"'é]([a#=\"' ,;|/]{0,6}[a#\"])?", 1..4),
    ) {
        let fens = [FEN, SWAPPED].into_iter().cycle().map(String::from);
        let positions = Vec::from_iter(names.into_iter().zip(fens));
        prop_assert_eq!(parse(&written(&positions)).unwrap(), (positions, None));
    }

    #[test]
    fn fuzz_positions_read_back_or_are_refused_by_file(seed: u64) {
        let sample = format!("name,fen\n\"#a, é\",{SWAPPED}\n# note\nb\t{FEN} # sharp\n");
        match parse(&fuzz::text(&sample, seed)) {
            Ok((positions, _)) => {
                for (name, fen) in positions {
                    prop_assert!(!name.is_empty() && !name.contains(char::is_control));
                    prop_assert_eq!(Rules::default().searchable(&fen), Ok(fen));
                }
            }
            Err(error) => fuzz::assert_names(&error, "p.csv"),
        }
    }
}

/// A way to write a named position on a line, with the header that goes with it.
fn layout() -> impl Strategy<Value = (&'static str, &'static str)> {
    prop::sample::select(vec![
        ("", "NAME\tFEN"),
        ("", "FEN;NAME"),
        ("", "FEN id \"NAME\";"),
        ("name,fen\n", "NAME,FEN"),
        ("Positions\n\nfen;phase;name\n", "\"FEN\";opening;\"NAME\""),
        ("name\tfen\trules\n", "  NAME\tFEN\t2013"),
    ])
}

proptest! {
    #![proptest_config(fuzz::config())]

    /// Whatever lies between the rows, each is read as it was written, or the file is refused.
    #[test]
    fn any_text_is_read_or_refused_by_file(
        (header, layout) in layout(),
        rows in prop::collection::vec(("[aé][aé8 ]{0,4}", any::<bool>(), "[aé8/ \t,;#]{0,6}"), 1..4),
    ) {
        let (mut text, mut expected, mut is_clean) = (header.to_owned(), Named::new(), true);
        for (number, (name, has_ko, noise)) in rows.into_iter().enumerate() {
            let (name, fen) = (format!("{name}_{number}"), if has_ko { SWAPPED } else { FEN });
            text += &format!("{}\n{noise}\n", layout.replace("FEN", fen).replace("NAME", &name));
            is_clean &= noise.trim().is_empty() || noise.starts_with('#');
            expected.push((name, fen.to_owned()));
        }
        let words = |(name, fen): (String, String)| (Vec::from_iter(name.split_whitespace()).join(" "), fen);
        match read(&text) {
            Ok(found) => prop_assert!(found.into_iter().map(words).eq(expected.into_iter().map(words))),
            Err(error) => prop_assert!(!is_clean && error.starts_with("p.tsv, line "), "{error}"),
        }
    }
}

#[test]
fn an_epd_string_may_hold_an_escaped_quote_and_the_counts_are_kept() {
    let line = r#"@ - - c0 "a 6\" board; id \"x\""; id "the \"one\""; hmvc 12; fmvn 30;"#;
    assert_eq!(read(line), Ok(vec![("the \"one\"".to_owned(), format!("{FEN} - - 12 30"))]));
    assert_eq!(read(r#"@ c0 "D:\"; id "one";"#), Ok(vec![("one".to_owned(), FEN.to_owned())]));
}
