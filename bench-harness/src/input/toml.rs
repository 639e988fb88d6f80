//! Reads a TOML file of settings. Values become the text of flags, so that both have one parser.

use std::path::Path;

use leiserchess_support::text::{excerpt, printable};
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::words::quoted;

const OPTIONS_TABLE: &str = "options";

/// Calls `set(name, value, is_option)` for each entry, in order, and adds the line to its errors.
pub(crate) fn read_settings(
    path: &Path,
    text: &str,
    mut set: impl FnMut(&str, &str, bool) -> Result<()>,
) -> Result<()> {
    let line_of = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let at = |offset: usize, cause: &str| Error::at_line(path, line_of(offset), printable(cause));
    let document = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let advice = text.lines().nth(line_of(offset) - 1).and_then(quoting_advice);
        at(offset, advice.as_deref().unwrap_or(error.message()))
    })?;

    let mut entries = Vec::new();
    for (key, value) in document.get_ref() {
        match value.get_ref() {
            DeValue::Table(options) if key.get_ref().eq_ignore_ascii_case(OPTIONS_TABLE) => {
                entries.extend(options.iter().map(|(key, value)| (key, value, true)));
            }
            DeValue::Table(_) => {
                let name = quoted(key.get_ref());
                let cause = format!("there is no table {name}; the only one is `[options]`");
                return Err(at(key.span().start, &cause));
            }
            _ => entries.push((key, value, false)),
        }
    }
    entries.sort_by_key(|(key, ..)| key.span().start);

    for (key, value, is_option) in entries {
        let (name, offset) = (key.get_ref(), key.span().start);
        let value = flag_text(value.get_ref()).ok_or_else(|| {
            at(offset, &format!("{} must be text, a whole number or a list of them", quoted(name)))
        })?;
        set(name, &value, is_option).map_err(|error| at(offset, &error.to_string()))?;
    }
    Ok(())
}

/// Advice for a line such as `workers = 1-4`, whose value would be right as a flag's. The parser's
/// own message would speak of dates or escapes.
fn quoting_advice(line: &str) -> Option<String> {
    let (name, value) = line.split(" #").next()?.split_once('=')?;
    let value = value.trim();
    let is_unfinished_list = value.starts_with('[') && !value.ends_with(']');
    let value = value.trim_matches(['[', ']', '"', '\'', '“', '”', '‘', '’', ' ']);
    let mended = format!("{} = '{value}'", name.trim_ascii());
    let helps = DeTable::parse(line).is_err() && DeTable::parse(&mended).is_ok();
    (helps && !is_unfinished_list && !value.is_empty() && !value.contains('"'))
        .then(|| format!("this value needs single quotes: {}", excerpt(&mended)))
}

fn flag_text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(switch) => Some(u8::from(*switch).to_string()),
        DeValue::Integer(integer) => {
            i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n.to_string())
        }
        DeValue::Array(items) => {
            let items = items.iter().map(|item| flag_text(item.get_ref()));
            Some(items.collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}
