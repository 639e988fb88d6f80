//! Rows of typed results, which become CSV, JSON or a table of text.

use std::fmt::{self, Display};

use leiserchess_support::statistics::Estimate;
use leiserchess_support::table::{MISSING, Table};
use serde_json::{Map, Value};

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    /// A setting that identifies the row. It is never a user's text, so CSV needs no quoting.
    Key(Value),
    Whole(Option<i64>),
    Exact(f64),
    Sampled(Estimate),
    /// A sampled mean that is displayed without decimals.
    Count(Estimate),
}

impl Cell {
    pub(crate) fn key(setting: impl Into<Value>) -> Self {
        Self::Key(setting.into())
    }

    /// The cell's fields in CSV and JSON.
    fn fields(&self, column: &str) -> Vec<(String, Value)> {
        let field = |value| (column.to_owned(), value);
        match *self {
            Self::Key(ref setting) => vec![field(setting.clone())],
            Self::Whole(number) => vec![field(number.into())],
            Self::Exact(number) => vec![field(rounded(number))],
            Self::Sampled(estimate) | Self::Count(estimate) => vec![
                field(rounded(estimate.mean)),
                (format!("{column}_se"), rounded(estimate.standard_error)),
            ],
        }
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, error, decimals) = match *self {
            Self::Key(ref setting) => return f.write_str(&bare(setting)),
            Self::Whole(number) => (number.map_or(f64::NAN, |number| number as f64), f64::NAN, 0),
            Self::Exact(number) => (number, f64::NAN, 4),
            Self::Sampled(estimate) => (estimate.mean, estimate.standard_error, 4),
            Self::Count(estimate) => (estimate.mean, estimate.standard_error, 0),
        };
        match (mean.is_finite(), error.is_finite()) {
            (false, _) => f.write_str(MISSING),
            (true, false) => write!(f, "{mean:.decimals$}"),
            (true, true) => write!(f, "{mean:.decimals$} ± {error:.decimals$}"),
        }
    }
}

/// Seven digits, or null if not finite. Further digits differ between machines.
fn rounded(number: f64) -> Value {
    format!("{number:.6e}").parse::<f64>().ok().into()
}

fn bare(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(word) => word.clone(),
        number => number.to_string(),
    }
}

pub(crate) type Row = Vec<(&'static str, Cell)>;

#[derive(Clone, Debug)]
pub(crate) struct Records {
    pub(crate) name: &'static str,
    /// Empty for a table that is only written to files, as it is too long for a terminal.
    pub(super) title: String,
    /// Never empty, and all with the same columns.
    rows: Vec<Row>,
}

impl Records {
    pub(crate) fn new(
        name: &'static str,
        title: impl Into<String>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self { name, title: title.into(), rows: rows.into_iter().collect() }
    }

    fn records(&self) -> impl Iterator<Item = Map<String, Value>> {
        let record = |row: &Row| row.iter().flat_map(|(name, cell)| cell.fields(name)).collect();
        self.rows.iter().map(record)
    }

    pub(super) fn to_json(&self) -> Value {
        self.records().collect()
    }

    pub(crate) fn to_csv(&self) -> String {
        let line = |cells: Vec<String>| cells.join(",") + "\n";
        let header = self.records().take(1).map(|first| line(first.keys().cloned().collect()));
        let rows = self.records().map(|record| line(record.values().map(bare).collect()));
        header.chain(rows).collect()
    }

    pub(super) fn to_table(&self) -> Table {
        let header = self.rows[0].iter().map(|&(name, _)| name);
        let keys = self.rows[0].iter().take_while(|(_, cell)| matches!(cell, Cell::Key(_))).count();
        let texts = |row: &Row| row.iter().map(|(_, cell)| cell.to_string()).collect();
        Table::new(&self.title, keys, header, self.rows.iter().map(texts))
    }
}
