//! Writes the lines of `runs.csv`.

use std::borrow::Cow;

use super::grid::Axis;
use super::sample::{COPY_COLUMN, LOAD_COLUMN, Sample, VERSION_COLUMN};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The columns before the subject's counters.
const LEADING_COLUMNS: &str = "position,depth,workers,tables,repeat,nodes,seconds,score,bestmove,\
    scheduler,pin,pinned,oversubscribed,seed,simulated_cores,ticks";

const OPTIONAL_COLUMNS: [&str; 3] = ["phase", COPY_COLUMN, LOAD_COLUMN];

/// The columns and the line end of a file.
#[derive(Clone)]
pub(super) struct Layout {
    /// A column that the user added has an empty name here.
    pub(super) columns: Vec<String>,
    pub(super) line_end: &'static str,
}

impl Layout {
    /// That of a new file. Refuses a counter whose name would not read back as its own column.
    pub(super) fn new(counters: &[String], axes: &[Axis]) -> Result<Self> {
        let mut columns: Vec<String> = LEADING_COLUMNS.split(',').map(String::from).collect();
        let added = axes.iter().map(|axis| &axis.name).filter(|&name| !columns.contains(name));
        let added: Vec<String> = added.cloned().chain(OPTIONAL_COLUMNS.map(String::from)).collect();
        let leading = columns.len();
        columns.extend(added.into_iter().chain([VERSION_COLUMN.into()]));
        for (index, name) in counters.iter().enumerate() {
            let is_plain =
                name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            if name.is_empty() || !is_plain || columns.contains(name) {
                let why = "must be lower-case letters, digits and `_`, and no other column's name";
                return Err(Error::input(format!("the counter {} {why}", quoted(name))));
            }
            columns.insert(leading + index, name.clone());
        }
        Ok(Self { columns, line_end: "\n" })
    }

    /// Leaves out the columns that a file of an earlier release lacks, so that it need not be
    /// rewritten. Without them nothing is misread.
    pub(super) fn limited_to(
        mut self,
        has_column: impl Fn(&str) -> bool,
        counters: &[String],
    ) -> Self {
        let is_optional =
            |name: &String| OPTIONAL_COLUMNS.contains(&&**name) || counters.contains(name);
        self.columns.retain(|name| has_column(name) || !is_optional(name));
        self
    }

    /// A sample's line. `other` gives each cell that a [`Sample`] lacks, by index and name.
    pub(super) fn row<'a>(
        &self,
        sample: &Sample,
        other: impl Fn(usize, &str) -> Option<&'a str>,
    ) -> String {
        self.line(self.columns.iter().enumerate().map(|(index, name)| {
            sample.cell(name).or_else(|| other(index, name).map(String::from)).unwrap_or_default()
        }))
    }

    pub(super) fn line(&self, cells: impl IntoIterator<Item: AsRef<str>>) -> String {
        let cells = cells.into_iter().map(|cell| field(cell.as_ref()).into_owned());
        cells.collect::<Vec<_>>().join(",") + self.line_end
    }
}

/// Quotes a cell that some spreadsheet would split, as the rest of it could then be a formula.
/// The `csv` crate quotes only for the file's own delimiter.
pub(crate) fn field(cell: &str) -> Cow<'_, str> {
    let has_formula = cell.split(' ').skip(1).any(|word| word.starts_with(['=', '+', '-', '@']));
    if has_formula || cell.contains([',', ';', '\t', '|', '"', '\n', '\r']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}

#[test]
fn a_cell_that_a_spreadsheet_could_split_is_quoted() {
    for cell in ["a;=1+1", "a,=1+1", "a\t=1+1", "a|=1+1", "a =1+1"] {
        assert_eq!(field(cell), format!("\"{cell}\""));
    }
    assert_eq!(["a\"=1", "a b", "-3"].map(field), ["\"a\"\"=1\"", "a b", "-3"]);
}
