//! The plot of where the workers' time went.

use leiserchess_support::plot::{Chart, Point, Series, SeriesStyle, XAxis};

use super::plot::{Kind, Plot, data_header, data_row};
use crate::report::analysis::Chapter;
use crate::report::losses::{self, LOSSES};

/// `stem` begins the name of the plot's file.
pub(super) fn plot(chapter: &Chapter, stem: &str) -> Option<Plot> {
    let (section, (configuration, losses)) = (&chapter.section, losses::of_best(chapter)?);
    let subtitle = format!("{}, {}", chapter.title, section.name(configuration));
    let (mut series, mut data) = (Vec::new(), data_header("section,use,workers,percent,low,high"));
    for (index, (_, name)) in LOSSES.into_iter().enumerate() {
        let points =
            losses.iter().map(|&(x, shares)| Point { x, y: 100.0 * shares[index], interval: None });
        let points = Vec::from_iter(points);
        let row =
            |it: &Point| data_row(&[&subtitle, name, &it.x.to_string()], [Some((it.y, None))]);
        data.extend(points.iter().map(row));
        if points.iter().any(|point| point.y > 0.0) {
            let style = SeriesStyle::new(index, index / SeriesStyle::COUNT);
            series.push(Series { name: name.into(), style, points });
        }
    }
    let counts = Vec::from_iter(losses.iter().map(|&(workers, _)| workers));
    let chart = Chart {
        title: section.conditions.label("Where the workers' time went"),
        subtitle,
        y_label: "Percent of the time".into(),
        x_axis: XAxis::Workers(counts, section.oversubscribed.first().copied()),
        joined: true,
        series,
    };
    Some(Plot { name: format!("{stem}-losses"), kind: Kind::Chart(chart), data })
}
