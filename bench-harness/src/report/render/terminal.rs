//! Plain text, without colour or plots.

use leiserchess_support::table::aligned;
use leiserchess_support::text::printable;

use crate::report::document::Block;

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
        Block::Lines(lines) => Some(lines.iter().map(|line| printable(line) + "\n").collect()),
        Block::Table(table) => {
            let header = Vec::from_iter(table.header.iter().map(String::as_str));
            let grid = aligned(&header, table.label_columns, &table.rows);
            Some(format!("{}:\n{grid}\n", printable(&table.title)))
        }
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
