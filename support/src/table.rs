//! Tables in plain text.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use crate::text::printable;

/// What a cell shows when it has no value.
pub const MISSING: &str = "–";

/// A table of text. It displays as its title and aligned columns.
#[derive(Clone, Debug)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// How many columns, from the left, hold labels. The rest hold numbers.
    pub label_columns: usize,
    /// The name of each column.
    pub header: Vec<String>,
    /// Each row has a cell for each column.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table whose first `label_columns` hold labels.
    pub fn new(
        title: impl Into<String>,
        label_columns: usize,
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { title: title.into(), label_columns, header, rows: rows.into_iter().collect() }
    }

    /// Joins the rows of several named tables. A first column called `title` gives each row's name,
    /// and the other labels stay on the left.
    pub fn stacked(title: &str, parts: &[(String, Self)]) -> Self {
        let mut header = vec![title.to_owned()];
        let mut add = |titles: fn(&Self) -> &[String]| {
            for title in parts.iter().flat_map(|(_, table)| titles(table)) {
                header.extend((!header.contains(title)).then(|| title.clone()));
            }
            header.len()
        };
        let label_columns = add(|table| &table.header[..table.label_columns]);
        add(|table| &table.header);
        let rows = parts.iter().flat_map(|(name, table)| {
            table.rows.iter().map(|row| {
                let column = |title| table.header.iter().position(|own| own == title);
                let cells =
                    header[1..].iter().map(|title| column(title).map_or(MISSING, |at| &row[at]));
                [&**name].into_iter().chain(cells).map(String::from).collect()
            })
        });
        Self { title: String::new(), label_columns, rows: rows.collect(), header }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = Vec::from_iter(self.header.iter().map(String::as_str));
        write!(
            f,
            "{}:\n{}",
            printable(&self.title),
            aligned(&header, self.label_columns, &self.rows)
        )
    }
}

/// Rows under a header. The first `label_columns` are aligned left, and the rest right.
pub fn aligned(header: &[&str], label_columns: usize, rows: &[Vec<String>]) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).set_header(header);
    grid.add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
    for column in grid.column_iter_mut().skip(label_columns) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    grid.trim_fmt()
}
