//! The tags that say how `play` was set up, so that `--resume` can set it up the same way.

use leiserchess_engine::board::pgn::Record;
use leiserchess_engine::{Level, Limits, Options};
use leiserchess_support::text::excerpt;

use super::clocks::TimeControl;
use super::position::SIDES;
use super::session::{ENGINE_NAME, Humans, LEVEL, LIMITS, OPTION, TIME_CONTROL};

/// Options that the record's own tags give.
const TAGGED: [&str; 3] = ["rules", "use_ko", "level"];

/// Reads a record's set-up, and collects a warning for each tag that can't be followed.
pub(crate) struct SavedSetup<'a> {
    record: &'a Record,
    /// The options that were taken from the record.
    restored: Vec<&'static str>,
    pub(crate) warnings: Vec<String>,
}

impl<'a> SavedSetup<'a> {
    pub(crate) fn new(record: &'a Record) -> Self {
        Self { record, restored: Vec::new(), warnings: Vec::new() }
    }

    pub(crate) fn level(&mut self) -> Option<Level> {
        self.parse(LEVEL, "give --level, from 1 to 8", |text| text.parse().ok())
    }

    pub(crate) fn time_control(&mut self) -> Option<TimeControl> {
        let advice = "the clocks count up, unless --clock gives a time and an increment";
        self.parse(TIME_CONTROL, advice, TimeControl::from_tag)
    }

    pub(crate) fn limits(&mut self) -> Option<Limits> {
        if self.record.tag(LIMITS).is_some() {
            return self.parse(LIMITS, "give --depth, --time or --nodes", parse_limits);
        }
        // A record without the tag may have them in the engine's name.
        let name = |side: &_| self.record.tag(&format!("{side}"))?.strip_prefix(ENGINE_NAME);
        SIDES.iter().filter_map(name).find_map(parse_limits)
    }

    /// Sets the options that the record has.
    pub(crate) fn restore_options(&mut self, options: &mut Options) {
        for (tag, value) in self.record.tags() {
            let Some(name) = tag.strip_prefix(OPTION) else { continue };
            match options.set(name, value) {
                Ok(()) => self.restored.extend(option_names().find(|known| *known == name)),
                Err(why) => self.warnings.push(format!("the {tag} tag is ignored: {why}")),
            }
        }
    }

    /// The options to record: those that were restored, or that differ from `defaults`.
    pub(crate) fn options_to_keep(
        &self,
        options: &Options,
        defaults: &Options,
    ) -> Vec<&'static str> {
        let is_set = |name: &&str| options.get(name) != defaults.get(name);
        option_names().filter(|name| is_set(name) || self.restored.contains(name)).collect()
    }

    fn parse<T>(&mut self, tag: &str, advice: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        // These are PGN's values for "unknown" and "none".
        let text = self.record.tag(tag).map(str::trim).filter(|t| !matches!(*t, "" | "?" | "-"))?;
        let (parsed, why) = match Humans::of(self.record) {
            Some(_) => (parse(text), "cannot be followed"),
            None => (None, "is ignored, as `play` did not write this record"),
        };
        if parsed.is_none() {
            self.warnings.push(format!("the {tag} tag `{}` {why}; {advice}", excerpt(text)));
        }
        parsed
    }
}

fn option_names() -> impl Iterator<Item = &'static str> {
    Options::specs().iter().map(|spec| spec.name()).filter(|name| !TAGGED.contains(name))
}

/// Reads what [`limits_in_words`](crate::format::limits_in_words) writes.
fn parse_limits(text: &str) -> Option<Limits> {
    let mut limits = Limits::default();
    for part in text.split(", ") {
        if let Some(depth) = part.strip_prefix("depth ") {
            limits.depth = Some(depth.parse().ok()?);
        } else if let Some(nodes) = part.strip_suffix(" nodes") {
            limits.nodes = Some(nodes.replace(',', "").parse().ok()?);
        } else {
            limits.time = Some(humantime::parse_duration(part).ok()?);
        }
    }
    limits.check().ok().map(|()| limits)
}

#[cfg(test)]
mod tests {
    use leiserchess_support::fuzz::mutate;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::parse_limits;
    use crate::format::limits_in_words;

    const SAMPLE: &str = "depth 12, 1s 500ms, 1,234,567 nodes";

    #[test]
    fn limits_read_back() {
        assert_eq!(limits_in_words(&parse_limits(SAMPLE).unwrap()), SAMPLE);
        assert_eq!([parse_limits("level 3"), parse_limits("depth 0")], [None; 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(6172), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn fuzz_limits_tag(seed: u64) {
            let bytes = mutate(SAMPLE.as_bytes(), seed);
            if let Some(limits) = parse_limits(&String::from_utf8_lossy(&bytes)) {
                prop_assert_eq!(parse_limits(&limits_in_words(&limits)), Some(limits));
            }
        }
    }
}
