use super::*;

fn parse(text: &str) -> Result<Machine, String> {
    Machine::parse("folder/mine.toml", text)
}

#[test]
fn every_preset_is_its_own_file_written_out() {
    let presets = Vec::from_iter(Machine::presets().map(|name| name.parse::<Machine>().unwrap()));
    let summary =
        Vec::from_iter(presets.iter().map(|it| (it.name(), it.cores(), it.has_coherence())));
    let large = [("epyc7r13", 96, true), ("xeon8375c", 64, true)];
    assert_eq!(summary, [[("flat", 1024, false), ("x5650", 12, true)], large].concat());
    for preset in presets {
        assert_eq!(Machine::parse(&preset.source, &preset.to_toml()), Ok(preset));
    }
}

#[test]
fn a_file_changes_only_what_it_names_of_its_base() {
    let machine =
        parse("Version = 1\nbase = 'X5650'\n\n[Coherence]\nbetween-sockets = 1_000 # ns\n");
    let mut expected = Machine::preset("x5650").unwrap().model;
    expected.coherence.as_mut().unwrap().between_sockets = 1000;
    assert_eq!(machine.map(|it| (it.name, it.model)), Ok(("mine.toml".into(), expected)));
}

#[test]
fn a_name_with_quotes_survives_being_written() {
    let machine = parse("version = 1\nname = 'a \"b\" \\ c'").unwrap();
    assert_eq!(parse(&machine.to_toml()), Ok(machine));
}

#[test]
fn a_bad_file_is_refused_by_its_field() {
    assert_eq!(parse("").unwrap_err(), "it lacks the line `version = 1`");
    assert!(parse("version = 2\nnew = 1").unwrap_err().starts_with("line 1: `version` must be 1"));
    for (text, expected) in [
        ("[costs]\nnode = 0", "line 3: `costs.node` must be a whole number from 1 to 10000000"),
        ("[costs]\nnode = -5", "`costs.node` must be a whole"),
        ("[costs]\nnode = 1.5", "`costs.node` must be a whole"),
        ("[costs]\nnode = 99999999999999999999999", "`costs.node` must be a whole"),
        ("[costs]\nnode = 100 ns", "line 3, `node = 100 ns`"),
        ("[costs]\nnode = 1\nNODE = 2", "`node` is given twice"),
        ("[costs]\nsplitt = 1", "there is no field `splitt`; the nearest is `split`"),
        ("[costs]\nname = 'x'", "`name` belongs above the first table"),
        ("sockets = 2", "`sockets` belongs under `[topology]`"),
        ("[cost]", "the nearest is `costs`"),
        ("costs = 3", "`costs` must be a table"),
        ("base = 'big'", "`base` must be the name of a preset"),
        ("name = \"a\\nb\"", "`name` must be one line"),
        ("[topology]\nsockets = 2", "`cores_per_group` is 2 × 1 × 1024"),
        ("[coherence]", "needs `coherence.within_group`"),
        ("base = 'x5650'\ntopology.groups_per_socket = 2", "needs `coherence.between_groups`"),
    ] {
        let refusal = parse(&format!("version = 1\n{text}")).unwrap_err();
        assert!(refusal.contains(expected), "{text}: {refusal}");
    }
}

#[test]
fn an_unknown_machine_gets_the_nearest_preset() {
    let refusal = "x5560".parse::<Machine>().unwrap_err().to_string();
    assert!(refusal.starts_with("there is no machine `x5560`"), "{refusal}");
    assert!(refusal.ends_with("give flat, x5650, epyc7r13, xeon8375c or the path of a file"));
}

#[test]
fn fuzz_a_damaged_file_is_read_or_refused_in_one_line() {
    let cases = std::env::var("PROPTEST_CASES").map_or(500, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let damaged = support::fuzz::mutate(PRESETS[0].1.as_bytes(), seed);
        match parse(&text::decode(&damaged)) {
            Ok(machine) => assert_eq!(parse(&machine.to_toml()), Ok(machine)),
            Err(refusal) => assert_eq!(refusal.lines().count(), 1, "{refusal}"),
        }
    }
}

#[test]
fn a_machine_takes_measured_transfers_and_keeps_its_other_costs() {
    let [flat, slow, measured] =
        ["flat", "x5650", "xeon8375c"].map(|name| name.parse::<Machine>().unwrap());
    let mixed = Machine::parse("mixed", &slow.with_transfers_of(&measured).to_toml()).unwrap();
    let (coherence, own) = (mixed.model.coherence.unwrap(), slow.model.coherence.unwrap());
    assert_eq!((mixed.cores(), coherence.within_group), (64, 51));
    assert_eq!((mixed.model.costs, coherence.cache_kb), (slow.model.costs, own.cache_kb));
    assert_eq!(flat.with_transfers_of(&measured), flat);
}
