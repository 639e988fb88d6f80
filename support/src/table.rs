//! Tables in plain text.

use comfy_table::{CellAlignment, presets};

use crate::text::printable;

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
