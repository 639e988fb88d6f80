//! The options that an engine advertises.

use crate::error::Result;
use crate::settings::EngineOption;
use crate::settings::words::integer;

/// One `option name N type T … min A max B` line.
#[derive(Debug, PartialEq)]
pub(crate) struct UciOption {
    /// The name as the engine spells it.
    pub(crate) name: String,
    range: Option<(i64, i64)>,
}

impl UciOption {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = words.as_slice() else { return None };
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        let number = |key| details.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        Some(Self { name: name.join(" "), range: number("min").zip(number("max")) })
    }

    /// The value to send, checked against the range here, as a course engine would silently clamp
    /// it.
    pub(super) fn value_for(&self, option: &EngineOption) -> Result<String> {
        match (self.range, option.value.to_ascii_lowercase().as_str()) {
            (Some((0, 1)), "on" | "true") => Ok("1".to_owned()),
            (Some((0, 1)), "off" | "false") => Ok("0".to_owned()),
            (Some((least, most)), _) => {
                integer(&self.name, &option.value, least..=most).map(|number| number.to_string())
            }
            (None, _) => Ok(option.value.clone()),
        }
    }
}

#[test]
fn names_may_have_spaces_and_ranges_come_anywhere() {
    let advertised = |name: &str, range| Some(UciOption { name: name.to_owned(), range });
    let course = "option name draw type spin value -7 default -7 min -100 max 100";
    assert_eq!(UciOption::parse(course), advertised("draw", Some((-100, 100))));
    assert_eq!(UciOption::parse("option name Own Book type check"), advertised("Own Book", None));
    assert_eq!(UciOption::parse("option name"), None);
}
