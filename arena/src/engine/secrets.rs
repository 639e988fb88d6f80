//! Keeping the values of `env.` words, which may be tokens or passwords, out of every record and
//! message.

use sha2::Sha256;

const PREFIX: &str = "env.";
/// What stands in the place of a value. A digest follows it in a record.
const HIDDEN: &str = "hidden:";
/// The rounds of hashing, enough to make each guess at a value cost some milliseconds.
const ROUNDS: u32 = 10_000;
/// A shorter value is no secret, and would be found in any text.
const SHORTEST_SECRET: usize = 4;

/// A word as a record keeps it. An `env.` word gets a digest in the place of its value, which shows
/// a change and doesn't give the value away. Any other word, or one that has a digest, stays.
pub fn concealed(word: &str) -> String {
    match word.split_once('=').filter(|(key, _)| key.starts_with(PREFIX)) {
        Some((key, value)) if !is_digest(value) => {
            let (value, salt) = (value.as_bytes(), key.as_bytes());
            let digest = pbkdf2::pbkdf2_hmac_array::<Sha256, 8>(value, salt, ROUNDS);
            format!("{key}={HIDDEN}{:016x}", u64::from_be_bytes(digest))
        }
        _ => word.to_owned(),
    }
}

fn is_digest(value: &str) -> bool {
    let digits = value.strip_prefix(HIDDEN).unwrap_or_default();
    digits.len() == 16 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What a user typed, up to the value of any `env.` word in it.
pub(super) fn without_value(typed: &str) -> String {
    let starts_word = |&(at, _): &(usize, _)| at == 0 || typed[..at].ends_with([' ', ',']);
    let word = typed.match_indices(PREFIX).find(starts_word).map(|(at, _)| at);
    match word.and_then(|word| Some(word + typed[word..].find('=')?)) {
        Some(equals) => format!("{}=…", &typed[..equals]),
        None => typed.to_owned(),
    }
}

/// Replaces each value of the `environment` in an engine's output with its variable's name.
pub(super) fn redacted(text: &str, environment: &[(String, String)]) -> String {
    let secrets = environment.iter().filter(|(_, value)| value.len() >= SHORTEST_SECRET);
    secrets.fold(text.to_owned(), |text, (name, value)| text.replace(value, &format!("${name}")))
}

#[test]
fn a_value_is_never_shown_and_a_change_of_it_is() {
    let [one, other] = ["env.TOKEN=one", "env.TOKEN=other"].map(concealed);
    assert!(one.starts_with("env.TOKEN=hidden:") && one != other, "{one}");
    assert_eq!([concealed(&one), concealed("arg=env.A=b")], [one, "arg=env.A=b".to_owned()]);
    assert_eq!(without_value("name=a env.TOKEN=one two"), "name=a env.TOKEN=…");
    assert_eq!(without_value("cmd=./venv.d/x=y"), "cmd=./venv.d/x=y");
    let environment = [("TOKEN", "s3cret"), ("N", "2")].map(|(a, b)| (a.into(), b.into()));
    assert_eq!(redacted("bad s3cret, status 2", &environment), "bad $TOKEN, status 2");
}
