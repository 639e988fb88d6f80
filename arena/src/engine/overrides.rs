//! Finding the engines' words that are overridden, or have no effect.

use super::config::EngineConfig;
use super::word::{Setting, Word};

/// Returns a warning for each such word. `own` has the words of each of the `engines`.
pub(crate) fn warnings(
    shared: &[Word],
    own: &[Vec<Word>],
    engines: &[EngineConfig],
) -> Vec<String> {
    let mut warnings = repeats(shared);
    for word in shared.iter().filter(|word| own.iter().all(|own| replacement(word, own).is_some()))
    {
        warnings.push(format!("`{}` has no effect, as every engine has its own", word.shown()));
    }
    for (own, EngineConfig { name, .. }) in own.iter().zip(engines) {
        warnings.extend(repeats(own).iter().map(|warning| format!("{name}: {warning}")));
        if own.iter().any(Word::is_limit) {
            for word in shared.iter().filter(|it| it.is_limit() && replacement(it, own).is_none()) {
                let word = word.shown();
                warnings.push(format!("{name} plays without `{word}`, as it has its own limits"));
            }
        }
    }
    let has_margin = |words: &[Word]| words.iter().any(|word| word.key == "margin");
    let untimed = own.iter().zip(engines).filter(|(_, config)| !config.is_timed());
    for (_, config) in untimed.filter(|(own, _)| has_margin(own)) {
        warnings.push(format!("{}: margin has no effect without a real time limit", config.name));
    }
    if has_margin(shared) && !engines.iter().any(EngineConfig::is_timed) {
        warnings.push("margin has no effect without a real time limit".to_owned());
    }
    warnings
}

/// The last of `words` that sets the same thing as `word`. Arguments add up, so none replaces another.
fn replacement<'a>(word: &Word, words: &'a [Word]) -> Option<&'a Word> {
    let adds_up = matches!(word.setting, Setting::Arguments(_));
    words.iter().rfind(|other| other.key == word.key && !adds_up)
}

/// A warning for each word whose setting ends up with another value.
fn repeats(words: &[Word]) -> Vec<String> {
    let overridden = |word: &Word| {
        let last = replacement(word, words).filter(|last| last.setting != word.setting)?;
        Some(format!("`{}` is overridden by `{}`", word.shown(), last.shown()))
    };
    words.iter().filter_map(overridden).collect()
}

#[test]
fn every_word_that_is_dropped_is_reported() {
    let cases: [([&str; 3], &[&str]); 9] = [
        (["hash=1 depth=2 arg=x", "hash=2 depth=3 arg=x arg=y", "env.a=1 env.A=2"], &[]),
        (["", "depth=3 Depth=4", "hash=1 hash=1"], &["a: `depth=3` is overridden by `Depth=4`"]),
        (["Hash=1 option.hash=2", "", ""], &["`Hash=1` is overridden by `option.hash=2`"]),
        (["", "", "workers=2 threads=3"], &["b: `workers=2` is overridden by `threads=3`"]),
        (["", "./x cmd=./y", ""], &["a: `./x` is overridden by `cmd=./y`"]),
        (["hash=1", "hash=2", "hash=3"], &["`hash=1` has no effect, as every engine has its own"]),
        (["tc=1+0", "depth=2", ""], &["a plays without `tc=1+0`, as it has its own limits"]),
        (["depth=1 margin=1s", "", ""], &["margin has no effect without a real time limit"]),
        (["", "depth=1 margin=1s", ""], &["a: margin has no effect without a real time limit"]),
    ];
    for (lists, expected) in cases {
        let [shared, own @ ..] =
            lists.map(|list| Vec::from_iter(list.split_whitespace().map(|it| it.parse().unwrap())));
        let config = |(name, own): (&str, &Vec<Word>)| {
            let mut config = EngineConfig::new("engine".as_ref());
            config.apply(&[shared.as_slice(), own].concat(), super::config::Origin::Own).unwrap();
            EngineConfig { name: name.to_owned(), ..config }
        };
        let engines = Vec::from_iter(["a", "b"].into_iter().zip(&own).map(config));
        assert_eq!(warnings(&shared, &own, &engines), expected);
    }
}
