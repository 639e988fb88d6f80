//! A study's results, as text, JSON, CSV and plots.

mod records;

use std::fmt::{self, Display};

use leiserchess_support::plot::{Chart, Point, Series, SeriesStyle};
use leiserchess_support::statistics::Estimate;
use serde_json::{Value, json};

pub(crate) use self::records::{Cell, Records};

/// Raised only when a field or a column changes meaning, not when one is added.
const FORMAT_VERSION: u32 = 1;
/// The standard errors on each side of a 95% interval, for the normal distribution.
const INTERVAL: f64 = 1.96;

/// A study's tables and plots. It displays as plain text, for people to read.
#[derive(Clone, Debug)]
pub struct StudyResults {
    pub(crate) study: &'static str,
    pub(crate) settings: Value,
    pub(crate) tables: Vec<Records>,
    /// Each with the last part of its file's name.
    pub(crate) charts: Vec<(&'static str, Chart)>,
}

impl StudyResults {
    /// One JSON object, with `format_version`, `study`, `settings`, and a list of rows under each
    /// table's name.
    pub fn to_json(&self) -> String {
        let mut object = json!({
            "format_version": FORMAT_VERSION,
            "study": self.study,
            "settings": self.settings,
        });
        self.tables.iter().for_each(|table| object[table.name] = table.to_json());
        object.to_string()
    }

    /// The table of that name as CSV, if there is one.
    pub fn to_csv(&self, table: &str) -> Option<String> {
        self.tables.iter().find(|candidate| candidate.name == table).map(Records::to_csv)
    }
}

impl Display for StudyResults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.tables.iter().filter(|table| !table.title.is_empty());
        f.write_str(&labels(shown.map(Records::to_table)).join("\n\n"))
    }
}

pub(crate) fn labels(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A line through the finite means, one for each step, with their 95% intervals.
pub(crate) fn curve(
    name: impl Display,
    (hue, dashes): (usize, usize),
    estimates: impl IntoIterator<Item = Estimate>,
) -> Series {
    let point = |(x, Estimate { mean: y, standard_error, .. })| {
        let margin = INTERVAL * standard_error;
        let interval = (margin > 0.0).then(|| ((y - margin).max(0.0), y + margin));
        y.is_finite().then_some(Point { x, y, interval })
    };
    let points = (0..).zip(estimates).filter_map(point).collect();
    Series { name: name.to_string(), style: SeriesStyle::new(hue, dashes), points }
}
