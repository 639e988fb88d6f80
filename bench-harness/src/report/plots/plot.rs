//! A plot of any kind, as a picture or as its data.

use leiserchess_support::plot::{Chart, Forest, HeatMap, Size};

use crate::error::{Error, Result};
use crate::report::document::Figure;
use crate::store::layout::field;
use crate::store::sample::escaped;

pub(in crate::report) struct Plot {
    /// The name of its file, without `.svg`.
    pub(in crate::report) name: String,
    pub(in crate::report) kind: Kind,
    /// A header and rows.
    pub(in crate::report) data: Vec<Vec<String>>,
}

pub(in crate::report) enum Kind {
    Chart(Chart),
    HeatMap(HeatMap),
    Forest(Forest),
}

impl Plot {
    pub(in crate::report) fn svg(&self, size: Size) -> Result<String> {
        let drawn = match &self.kind {
            Kind::Chart(chart) => chart.to_svg_at(size),
            Kind::HeatMap(map) => map.to_svg_at(size),
            Kind::Forest(forest) => forest.to_svg_at(size),
        };
        drawn.map_err(|cause| Error::failure(format!("cannot draw {}: {cause}", self.name)))
    }

    pub(in crate::report) fn figure(&self) -> Result<Figure> {
        let (Kind::Chart(Chart { title, .. })
        | Kind::HeatMap(HeatMap { title, .. })
        | Kind::Forest(Forest { title, .. })) = &self.kind;
        let (file, title) = (format!("{}.svg", self.name), title.clone());
        Ok(Figure { file, title, svg: self.svg(Size::Page)? })
    }

    pub(in crate::report) fn csv(&self) -> String {
        let line = |row: &Vec<String>| Vec::from_iter(row.iter().map(|cell| field(cell))).join(",");
        self.data.iter().map(|row| line(row) + "\n").collect()
    }
}

/// A row of a plot's data: the labels, escaped for spreadsheets, and then each figure with its interval.
pub(in crate::report) fn data_row(
    labels: &[&str],
    figures: impl IntoIterator<Item = Option<(f64, Option<(f64, f64)>)>>,
) -> Vec<String> {
    let numbers = figures.into_iter().flat_map(|figure| {
        let (low, high) = figure.and_then(|(_, interval)| interval).unzip();
        [figure.map(|(mean, _)| mean), low, high]
    });
    let numbers = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    labels.iter().map(|label| escaped(label)).chain(numbers).collect()
}

pub(in crate::report) fn data_header(columns: &str) -> Vec<Vec<String>> {
    vec![columns.split(',').map(String::from).collect()]
}
