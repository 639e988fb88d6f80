//! A report's content, apart from how it is written. All text is plain; renderers escape it.

use leiserchess_support::table::Table;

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

pub(crate) struct Figure {
    pub(super) file: String,
    pub(super) title: String,
    pub(super) svg: String,
}
