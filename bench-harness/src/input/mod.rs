//! Reading files as editors and spreadsheets save them.

pub(crate) mod number;
pub(crate) mod text;
