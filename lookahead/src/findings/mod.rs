//! What a study found, and the forms that it takes.

mod folder;
mod table;

use std::fmt::{self, Display};

use leiserchess_bench_harness::shared::{Chart, Curve};
use serde_json::{Value, json};

pub use self::folder::check_folder;
pub(crate) use self::table::{Cell, Table};
use crate::sampling::Estimate;

/// It rises only when a field or a column changes meaning, not when one is added.
const FORMAT_VERSION: u32 = 1;
/// The standard errors on each side of a 95% interval.
const INTERVAL: f64 = 1.96;

/// A study's tables and plots. It displays as plain text, for people to read.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) study: &'static str,
    pub(crate) settings: Value,
    pub(crate) tables: Vec<Table>,
    /// Each with the last part of its file's name.
    pub(crate) charts: Vec<(&'static str, Chart)>,
}

impl Findings {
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
        self.tables.iter().find(|candidate| candidate.name == table).map(Table::to_csv)
    }
}

impl Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.tables.iter().filter(|table| !table.title.is_empty());
        f.write_str(&labels(shown).join("\n\n"))
    }
}

pub(crate) fn labels(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// `look` numbers the curve's colour and its dashes.
pub(crate) fn curve(
    name: impl Display,
    look: (usize, usize),
    points: impl IntoIterator<Item = Estimate>,
) -> Curve {
    let points = points.into_iter().map(|point| (point.mean, INTERVAL * point.standard_error));
    Curve { name: name.to_string(), look, points: points.collect() }
}
