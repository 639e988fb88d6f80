//! One page that holds its plots and styles, with no scripts and nothing to fetch.

use leiserchess_support::plot::markup_safe;

use crate::report::document::{Block, Figure, TITLE, Table};

const STYLE: &str = include_str!("style.css");

pub(crate) fn html(document: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>\n", escaped(text)),
        Block::Paragraph(text) => format!("<p>{}</p>\n", escaped(text)),
        Block::List(items) | Block::Lines(items) => format!("<ul>\n{}</ul>\n", list(items)),
        Block::Highlights(items) => format!("<ul class=\"highlights\">\n{}</ul>\n", list(items)),
        Block::Table(table) => grid(table),
        Block::Figures(figures) => {
            format!(
                "<div class=\"figures\">\n{}</div>\n",
                figures.iter().map(figure).collect::<String>()
            )
        }
    };
    let body: String = document.iter().map(block).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{TITLE}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}

fn list(items: &[String]) -> String {
    items.iter().map(|item| format!("<li>{}</li>\n", escaped(item))).collect()
}

fn figure(figure: &Figure) -> String {
    format!(
        "<figure role=\"img\" aria-label=\"{}\">\n{}</figure>\n",
        escaped(&figure.title),
        figure.svg
    )
}

fn grid(table: &Table) -> String {
    let row = |tag: &str, cells: Vec<&str>| {
        let cell = |(column, text)| {
            let class = if column < table.label_columns { "" } else { " class=\"number\"" };
            format!("<{tag}{class}>{}</{tag}>", escaped(text))
        };
        format!("<tr>{}</tr>\n", cells.into_iter().enumerate().map(cell).collect::<String>())
    };
    // Rows with the same first cell form a group, which the style sheet rules off.
    let groups = table.rows.chunk_by(|a, b| a.first() == b.first()).map(|group| {
        let rows = group.iter().map(|cells| row("td", cells.iter().map(String::as_str).collect()));
        format!("<tbody>\n{}</tbody>\n", rows.collect::<String>())
    });
    format!(
        "<h3>{}</h3>\n<div class=\"scroll\"><table>\n<thead>{}</thead>\n{}</table></div>\n",
        escaped(&table.title),
        row("th", table.header.iter().map(String::as_str).collect()),
        groups.collect::<String>()
    )
}

fn escaped(text: &str) -> String {
    let text = markup_safe(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
