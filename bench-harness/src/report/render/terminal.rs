//! Plain text, without colour or plots.

use comfy_table::{CellAlignment, presets};

use crate::input::text::printable;
use crate::report::document::{Block, Table};

const LINE_WIDTH: usize = 100;

pub(crate) fn terminal(document: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(level, text) => {
            let rule = if *level <= 2 { "=" } else { "-" };
            Some(format!("{}\n{}\n", printable(text), rule.repeat(text.chars().count())))
        }
        Block::Paragraph(text) => Some(format!("{}\n", printable(text))),
        Block::List(items) | Block::Highlights(items) => {
            Some(items.iter().map(|item| bullet(&printable(item))).collect())
        }
        Block::Table(table) => Some(format!("{}:\n{}\n", printable(&table.title), grid(table))),
        Block::Figures(_) => None,
    };
    document.iter().filter_map(block).collect::<Vec<String>>().join("\n")
}

fn bullet(text: &str) -> String {
    let mut lines = vec![String::from("-")];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() == 1 || line.len() + word.len() < LINE_WIDTH => {
                *line += &format!(" {word}");
            }
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n") + "\n"
}

fn grid(table: &Table) -> String {
    aligned(&table.header, table.label_columns, &table.rows)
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
