//! The options that an engine advertises.

use crate::error::Result;
use crate::settings::EngineOption;
use crate::settings::words::{canonical, whole};

/// One `option name N type T … min A max B` line.
#[derive(Debug, PartialEq)]
pub(super) struct Offer {
    /// As the engine spells it.
    pub(super) name: String,
    range: Option<(i64, i64)>,
}

impl Offer {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = words.as_slice() else { return None };
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        let number = |key| details.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        Some(Self { name: name.join(" "), range: number("min").zip(number("max")) })
    }

    pub(super) fn is_for(&self, option: &EngineOption) -> bool {
        canonical(&self.name) == option.name
    }

    /// The value to send. The course's engines would take any text, clamp it and say nothing.
    pub(super) fn value_for(&self, option: &EngineOption) -> Result<String> {
        match (self.range, option.value.to_ascii_lowercase().as_str()) {
            (Some((0, 1)), "on" | "true") => Ok("1".to_owned()),
            (Some((0, 1)), "off" | "false") => Ok("0".to_owned()),
            (Some((least, most)), _) => {
                whole(&self.name, &option.value, least..=most).map(|number| number.to_string())
            }
            (None, _) => Ok(option.value.clone()),
        }
    }
}

#[test]
fn names_may_have_spaces_and_ranges_come_anywhere() {
    let offer = |name: &str, range| Some(Offer { name: name.to_owned(), range });
    let course = "option name draw type spin value -7 default -7 min -100 max 100";
    assert_eq!(Offer::parse(course), offer("draw", Some((-100, 100))));
    assert_eq!(Offer::parse("option name Own Book type check"), offer("Own Book", None));
    assert_eq!(Offer::parse("option name"), None);
}
