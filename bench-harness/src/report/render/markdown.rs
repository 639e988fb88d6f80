//! GitHub's Markdown, with the plots as files beside it.

use leiserchess_support::plot::markup_safe;
use leiserchess_support::table::Table;

use crate::report::document::{Block, Figure};

pub(crate) fn markdown(document: &[Block]) -> String {
    let image = |figure: &Figure| {
        let title = escaped(&figure.title).replace('[', r"\[").replace(']', r"\]");
        format!("![{title}]({})\n", figure.file)
    };
    let block = |block: &Block| match block {
        Block::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), escaped(text)),
        Block::Paragraph(text) => format!("{}\n", escaped(text)),
        Block::List(items) | Block::Lines(items) => {
            items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
        }
        Block::Highlights(items) => items.iter().map(|i| format!("> - {}\n", escaped(i))).collect(),
        Block::Table(table) => {
            format!("### {}\n\n{}", escaped(&table.title), markdown_table(table))
        }
        Block::Figures(figures) => figures.iter().map(image).collect(),
    };
    document.iter().map(block).collect::<Vec<String>>().join("\n")
}

pub(crate) fn markdown_table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column| if column < table.label_columns { "---" } else { "--:" }.to_owned();
    let mut text = line(table.header.iter().map(|name| escaped(name)).collect());
    text += &line((0..table.header.len()).map(rule).collect());
    for row in &table.rows {
        text += &line(row.iter().map(|cell| escaped(cell)).collect());
    }
    text
}

/// Square brackets are left alone, for intervals. What would turn them into a link is escaped.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in markup_safe(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '|' | '~' | '#' | '$' => escaped.extend(['\\', character]),
            '(' | ':' if escaped.ends_with(']') => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
