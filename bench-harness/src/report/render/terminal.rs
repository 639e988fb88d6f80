//! Plain text, without colour or plots.

use leiserchess_support::text::printable;
use textwrap::{Options, WordSplitter};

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
        Block::Table(table) => Some(format!("{table}\n")),
        Block::Figures(_) => None,
    };
    document.iter().filter_map(block).collect::<Vec<String>>().join("\n")
}

fn bullet(text: &str) -> String {
    let layout = Options::new(LINE_WIDTH).initial_indent("- ").subsequent_indent("  ");
    textwrap::fill(text, layout.break_words(false).word_splitter(WordSplitter::NoHyphenation))
        + "\n"
}
