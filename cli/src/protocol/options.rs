//! The options as the protocol lists and sets them: the engine's, and those of UCI itself.

use leiserchess_engine::board::Edition;
use leiserchess_engine::{OptionError, OptionKind, OptionSpec, Options};
use leiserchess_support::suggest;
use leiserchess_support::switch;
use leiserchess_support::text::excerpt;

use crate::failure::Failure;

/// An option that UCI defines, and that changes no search. It keeps UCI's spelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UciOption {
    ClearHash,
    ShowWdl,
}

/// Each one's name, and the rest of its `option` line.
const UCI_OPTIONS: [(UciOption, &str, &str); 2] = [
    (UciOption::ClearHash, "Clear Hash", "type button"),
    (UciOption::ShowWdl, "UCI_ShowWDL", "type check default false"),
];

impl UciOption {
    pub(super) fn named(typed: &str) -> Option<Self> {
        let found = UCI_OPTIONS.iter().find(|(_, name, _)| letters(name) == letters(typed));
        found.map(|&(option, ..)| option)
    }
}

fn letters(name: &str) -> String {
    name.replace([' ', '_', '-'], "").to_ascii_lowercase()
}

/// Refuses a misspelling of one of UCI's options, which the engine could not suggest.
pub(super) fn check_spelling(typed: &str) -> Result<(), String> {
    let is_meant = |name: &&str| suggest::typo_of(&letters(typed), [&*letters(name)]).is_some();
    match UCI_OPTIONS.iter().map(|&(_, name, _)| name).find(is_meant) {
        Some(name) if Options::spec(typed).is_none() => {
            Err(format!("there is no option `{}`; the nearest is `{name}`", excerpt(typed)))
        }
        _ => Ok(()),
    }
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before)
}

/// Reads the value of `UCI_ShowWDL` from the rest of its line.
pub(super) fn parse_show_wdl(value: &str) -> Result<bool, String> {
    let value = without_comment(value).trim();
    switch::parse(value)
        .ok_or_else(|| format!("UCI_ShowWDL must be true or false, not `{}`", excerpt(value)))
}

pub(super) fn default_options(edition: Edition) -> Options {
    let mut options = Options::for_playing();
    options.rules.edition = edition;
    options
}

/// Sets an option from the rest of its line, where `#` begins a comment. A path may hold a `#`, so
/// it is first tried whole, and then only a `#` after a space ends it.
pub(super) fn set_as_typed(
    options: &mut Options,
    name: &str,
    value: &str,
) -> Result<(), OptionError> {
    if !name.eq_ignore_ascii_case("evaluation") {
        return options.set(name, without_comment(value));
    }
    options.set(name, value).or_else(|refusal| {
        match value.find(" #").or_else(|| value.find("\t#")) {
            Some(comment) => options.set(name, &value[..comment]).map_err(|_| refusal),
            None => Err(refusal),
        }
    })
}

/// Answers `uci`.
pub(super) fn identify(edition: Edition) -> Result<(), Failure> {
    say!("id name leiserchess {}", env!("CARGO_PKG_VERSION"))?;
    say!("id author the leiserchess authors")?;
    let mut defaults = default_options(edition);
    // UCI wants a number.
    defaults.hash_mb = defaults.config().hash_mb;
    let mut specs =
        Options::specs().iter().chain(Options::margin_specs()).chain(Options::ignored_specs());
    specs.try_for_each(|spec| say!("{}", advertise(spec, &defaults)))?;
    UCI_OPTIONS.iter().try_for_each(|(_, name, rest)| say!("option name {name} {rest}"))?;
    say!("uciok")
}

fn advertise(spec: &OptionSpec, defaults: &Options) -> String {
    let (kind, values) = match spec.kind() {
        OptionKind::Integer(range) => {
            ("spin", format!(" min {} max {}", range.start(), range.end()))
        }
        OptionKind::Choice(words) => {
            ("combo", words.iter().map(|word| format!(" var {word}")).collect())
        }
        OptionKind::Flag => ("check", String::new()),
        _ => ("string", String::new()),
    };
    let default = defaults.get(spec.name()).unwrap_or_default();
    format!("option name {} type {kind} default {default}{values}", spec.name())
}
