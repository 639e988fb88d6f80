//! Finding the engines' words that are overridden, or have no effect.

use leiserchess_support::text::excerpt;

use super::engine::{EngineConfig, KEYS, key_and_value};
use super::secrets::without_value;
use super::time_control::LIMITS;
use super::words::normalize;

/// A word, and the setting that it gives under the one name that all its spellings share.
struct Word<'a> {
    text: &'a str,
    setting: String,
    value: &'a str,
}

impl<'a> Word<'a> {
    /// `None` for an argument, as those add up.
    fn parse(text: &'a str) -> Option<Self> {
        let (key, value) = key_and_value(text).ok()?;
        let setting = match normalize(key).as_str() {
            _ if key.starts_with("env.") => key.to_owned(),
            "arg" | "args" => return None,
            "movetime" | "st" => "time".to_owned(),
            "plies" => "depth".to_owned(),
            "threads" | "option.threads" | "option.workers" => "workers".to_owned(),
            name if KEYS.contains(&name) || name.starts_with("option.") => name.to_owned(),
            name => format!("option.{name}"),
        };
        Some(Self { text, setting, value })
    }

    fn shown(&self) -> String {
        excerpt(&without_value(self.text))
    }

    fn is_limit(&self) -> bool {
        LIMITS.contains(&self.setting.as_str())
    }

    fn is_set_by(&self, words: &[Self]) -> bool {
        words.iter().any(|other| other.setting == self.setting)
    }
}

/// `own` has the words of each of the `engines`.
pub(super) fn warnings(
    shared: &[String],
    own: &[Vec<String>],
    engines: &[EngineConfig],
) -> Vec<String> {
    let shared = parse_all(shared);
    let own: Vec<_> = own.iter().map(|words| parse_all(words)).collect();
    let mut warnings = repeats(&shared);
    for word in shared.iter().filter(|word| own.iter().all(|own| word.is_set_by(own))) {
        let word = word.shown();
        warnings.push(format!("`{word}` has no effect, as every engine has its own"));
    }
    for (own, EngineConfig { name, .. }) in own.iter().zip(engines) {
        warnings.extend(repeats(own).iter().map(|warning| format!("{name}: {warning}")));
        if own.iter().any(Word::is_limit) {
            for word in shared.iter().filter(|word| word.is_limit() && !word.is_set_by(own)) {
                let word = word.shown();
                warnings.push(format!("{name} plays without `{word}`, as it has its own limits"));
            }
        }
    }
    let has_margin = |words: &[Word]| words.iter().any(|word| word.setting == "margin");
    let untimed = own.iter().zip(engines).filter(|(_, config)| !config.is_timed());
    for (_, config) in untimed.filter(|(own, _)| has_margin(own)) {
        warnings.push(format!("{}: margin has no effect without a real time limit", config.name));
    }
    if has_margin(&shared) && !engines.iter().any(EngineConfig::is_timed) {
        warnings.push("margin has no effect without a real time limit".to_owned());
    }
    warnings
}

fn parse_all(words: &[String]) -> Vec<Word<'_>> {
    words.iter().filter_map(|text| Word::parse(text)).collect()
}

/// A warning for each word whose setting ends up with another value.
fn repeats(words: &[Word]) -> Vec<String> {
    let overridden = |word: &Word| {
        let last = words.iter().rfind(|other| other.setting == word.setting)?;
        (last.value != word.value)
            .then(|| format!("`{}` is overridden by `{}`", word.shown(), last.shown()))
    };
    words.iter().filter_map(overridden).collect()
}

#[test]
fn every_word_that_is_dropped_is_reported() {
    let cases: [([&str; 3], &[&str]); 9] = [
        (["hash=1 depth=2 arg=x", "hash=2 depth=3 arg=x arg=y", "env.a=1 env.A=2"], &[]),
        (["", "depth=3 plies=4", "hash=1 hash=1"], &["a: `depth=3` is overridden by `plies=4`"]),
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
            lists.map(|list| Vec::from_iter(list.split_whitespace().map(String::from)));
        let config = |(name, own): (&str, &Vec<String>)| {
            let mut config = EngineConfig::new("engine".as_ref());
            config.apply(&[shared.as_slice(), own].concat(), super::Origin::Own).unwrap();
            EngineConfig { name: name.to_owned(), ..config }
        };
        let engines = Vec::from_iter(["a", "b"].into_iter().zip(&own).map(config));
        assert_eq!(warnings(&shared, &own, &engines), expected);
    }
}
