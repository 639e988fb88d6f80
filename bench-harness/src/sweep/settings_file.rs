//! Settings in TOML. Values are turned into the text of flags, so both have one parser.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::positions;
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::input::text::{printable, quoted};

const OPTIONS_TABLE: &str = "options";

pub(super) fn parse(path: &Path, text: &str) -> Result<Settings> {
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

    let mut settings = Settings::default();
    for (key, value, is_option) in entries {
        let (name, offset) = (key.get_ref(), key.span().start);
        let value = flag_text(value.get_ref()).ok_or_else(|| {
            at(offset, &format!("{} must be text, a whole number or a list of them", quoted(name)))
        })?;
        let set = if is_option { Settings::set_option } else { Settings::set };
        set(&mut settings, name, &value).map_err(|error| at(offset, &error.to_string()))?;
    }
    // A positions file is found from the settings file, wherever the command is run.
    if let Some(file) = settings.positions.as_mut().filter(|choice| positions::is_file(choice)) {
        *file = path.with_file_name(&*file).to_string_lossy().into_owned();
    }
    Ok(settings)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Settings> {
        super::parse(Path::new("grids/a.toml"), text)
    }

    #[test]
    fn values_may_be_lists_numbers_or_the_text_of_flags() {
        let text = "depth = 5\nworkers = [4, '1-2']\npin = [true, 'off']\npositions = 'mine.tsv'";
        let settings = parse(text).unwrap();
        assert_eq!((settings.depth, settings.workers), (Some(vec![5]), Some(vec![1, 2, 4])));
        assert_eq!(settings.pin, Some(vec![false, true]));
        assert_eq!(Path::new(&settings.positions.unwrap()), Path::new("grids/mine.tsv"));
    }

    #[test]
    fn mistakes_are_named_by_line() {
        let cases = [
            ("worker = 2", "line 2: unknown setting `worker`; did you mean `workers`?"),
            ("depth = 101", "line 2: depth: `101` is not a whole number from 1 to 100"),
            ("depth = 1.5", "line 2: `depth` must be text"),
            ("depth = ", "line 2: "),
            ("seed = 2", "line 2: duplicate key"),
            ("[options]\nOwnBook = 1", "line 3: a sweep measures searches"),
            ("[options]\nthreads = 2", "line 3: a sweep sets the option `threads` itself"),
            ("[options]\nhmb = 'x'", "line 3: "),
        ];
        for (text, expected) in cases {
            let message = parse(&format!("seed = 1\n{text}\n")).unwrap_err().to_string();
            assert!(message.starts_with(&format!("grids/a.toml, {expected}")), "{message}");
        }
    }
}
