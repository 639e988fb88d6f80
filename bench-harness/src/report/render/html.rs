//! The Markdown report as one HTML page that holds its plots and styles, and fetches nothing.

use std::slice;

use pulldown_cmark::{Options, Parser};

use super::markdown::markdown;
use crate::report::document::{Block, TITLE};

const STYLE: &str = include_str!("style.css");

pub(crate) fn html(document: &[Block]) -> String {
    let mut body = String::new();
    for block in document {
        if let Block::Figures(figures) = block {
            let figures = figures.iter().map(|it| format!("<figure>\n{}</figure>\n", it.svg));
            body += &format!("<div class=\"figures\">\n{}</div>\n", String::from_iter(figures));
        } else {
            let text = markdown(slice::from_ref(block));
            pulldown_cmark::html::push_html(
                &mut body,
                Parser::new_ext(&text, Options::ENABLE_TABLES),
            );
        }
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{TITLE}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}
