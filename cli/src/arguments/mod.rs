//! The arguments that several commands share.
//!
//! Engine settings stay text until `Options::set` reads them, so that a flag and the protocol's
//! option of the same meaning accept the same values and give the same errors.

pub(crate) mod flags;
mod groups;
mod values;

pub(crate) use groups::*;
pub(crate) use values::FlagValues;
