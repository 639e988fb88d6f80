//! Reads a TOML file of settings. Values become the text of flags, so that both have one parser.

use std::path::Path;

use leiserchess_support::text::printable;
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
    let at = |offset: usize, cause: &str| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::at_line(path, line, printable(cause))
    };
    let document = DeTable::parse(text)
        .map_err(|error| at(error.span().map_or(0, |span| span.start), error.message()))?;

    let mut entries = Vec::new();
    for (key, value) in document.get_ref() {
        match value.get_ref() {
            DeValue::Table(options) if key.get_ref().eq_ignore_ascii_case(OPTIONS_TABLE) => {
                entries.extend(options.iter().map(|(key, value)| (key, value, true)));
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
