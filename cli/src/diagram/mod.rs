//! Pictures of a position that need no terminal: as text, and as SVG.

pub(crate) mod svg;
pub(crate) mod text;
