//! A report's content, apart from how it is written. All text is plain; renderers escape it.

use super::format::MISSING;

pub(super) const TITLE: &str = "Local versus global tables in parallel Leiserchess search";

pub(crate) enum Block {
    /// A level from 1, and the text.
    Heading(usize, String),
    Paragraph(String),
    List(Vec<String>),
    /// Lines to type, which are never wrapped.
    Lines(Vec<String>),
    /// A list that the reader should see first.
    Highlights(Vec<String>),
    Table(Table),
    Figures(Vec<Figure>),
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(super) title: String,
    /// How many columns, from the left, hold labels. The rest hold numbers.
    pub(super) label_columns: usize,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    /// The rows of all `parts`, each after its part's name in a column `title`. Labels stay on the left.
    pub(super) fn stacked(title: &str, parts: &[(String, Self)]) -> Self {
        let mut header = header([title]);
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

pub(super) fn header<'a>(titles: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    titles.into_iter().map(String::from).collect()
}

pub(crate) struct Figure {
    pub(super) file: String,
    pub(super) title: String,
    pub(super) svg: String,
}
