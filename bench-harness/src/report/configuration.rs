//! What tells a section's rows apart, besides the worker count.

use std::rc::Rc;

use crate::store::grid::{Axis, ENGINE};
use crate::store::tables::TablesName;

/// A level of each varied axis, in the order of the axes. It is empty if nothing was varied.
pub(super) type Variant = Rc<[Level]>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Configuration {
    pub(super) variant: Variant,
    pub(super) tables: TablesName,
}

/// Levels sort in the manifest's order. Without a manifest, they sort by value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Level {
    pub(super) axis: String,
    rank: Option<usize>,
    number: Option<i64>,
    pub(super) value: String,
}

impl Level {
    pub(super) fn new(axis: &str, value: &str, axes: &[Axis]) -> Self {
        let mut levels = axes.iter().filter(|known| known.name == axis).flat_map(|it| &it.levels);
        let rank = levels.position(|level| level == value);
        Self { axis: axis.into(), rank, number: value.parse().ok(), value: value.into() }
    }

    /// `split_depth=3`, or an engine's name.
    pub(super) fn name(&self) -> String {
        match &*self.axis {
            ENGINE => self.value.clone(),
            axis => format!("{axis}={}", self.value),
        }
    }
}

impl Configuration {
    pub(super) fn with_tables(&self, tables: TablesName) -> Self {
        Self { variant: Rc::clone(&self.variant), tables }
    }

    pub(super) fn level(&self, axis: &str) -> Option<&str> {
        self.variant.iter().find(|level| level.axis == axis).map(|level| &*level.value)
    }
}

pub(super) fn names(levels: &[Level]) -> String {
    Vec::from_iter(levels.iter().map(Level::name)).join(", ")
}
