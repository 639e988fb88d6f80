//! Parsing what users type, and the files that their editors and spreadsheets save.

pub(crate) mod lists;
pub(crate) mod number;

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
