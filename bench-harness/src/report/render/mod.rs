//! Writes a document as HTML, Markdown or plain text.

mod html;
mod markdown;
mod terminal;

pub(super) use self::html::html;
pub(super) use self::markdown::{markdown, markdown_table};
pub(super) use self::terminal::terminal;
