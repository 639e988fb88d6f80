//! The two profiles: the evaluation, pruning and ordering that each gives the search.

pub(crate) mod classic;
#[cfg(test)]
mod reference;
pub(crate) mod strong;
