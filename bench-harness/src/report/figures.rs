//! Chooses a section's plots and gathers their data.

use std::collections::BTreeSet;
use std::io;

use leiserchess_support::plot::{Chart, HeatMap, Point, Series, SeriesStyle, Tile, XAxis};

use super::document::Figure;
use super::format;
use super::scaling::{Baseline, Metric};
use super::section::{Cell, Conditions, Section};
use crate::error::{Error, Result};
use crate::store::tables::{LocalityName, TablesName};
use crate::words::counted;

/// The most single runs in a plot. More would be slow to show, and would overlap.
const MOST_POINTS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum View {
    /// Means, for as many workers as there are cores.
    Means,
    /// Means, oversubscribed counts included.
    AllMeans,
    Runs,
}

/// A prefix for a section's file names, made from its conditions and not yet in `used`.
pub(super) fn unused_stem(conditions: &Conditions, used: &mut BTreeSet<String>) -> String {
    let title = conditions.title().to_ascii_lowercase();
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let base: String = words.collect::<Vec<_>>().join("-").chars().take(80).collect();
    let (mut stem, mut number) = (base.clone(), 1);
    while !used.insert(stem.clone()) {
        number += 1;
        stem = format!("{base}-{number}");
    }
    stem
}

pub(super) fn draw(section: &Section, baseline: &Baseline, stem: &str) -> Result<Vec<Figure>> {
    let all: Vec<u32> = section.cells.keys().copied().collect();
    let within = Some(section.counts_within_cores()).filter(|counts| counts.len() > 1);
    let within = within.unwrap_or_else(|| all.clone());
    let plotter = Plotter { section, baseline, stem };

    let mut figures = Vec::new();
    for (view, counts) in [(View::Means, &within), (View::AllMeans, &all), (View::Runs, &within)] {
        if view == View::AllMeans && within == all {
            continue;
        }
        for metric in [Metric::SpeedUp, Metric::Nodes, Metric::NodeOverhead, Metric::NodesPerSecond]
        {
            figures.push(plotter.plot(metric, view, counts)?);
        }
    }
    let busiest: BTreeSet<_> = within.last().into_iter().chain(all.last()).collect();
    for &count in busiest {
        figures.push(plotter.heat_map(count)?);
    }
    Ok(figures)
}

struct Plotter<'a> {
    section: &'a Section,
    baseline: &'a Baseline,
    stem: &'a str,
}

impl Plotter<'_> {
    fn plot(&self, metric: Metric, view: View, counts: &[u32]) -> Result<Figure> {
        let from = counted(self.baseline.workers, "worker");
        let (name, quantity, y_label) = match metric {
            Metric::SpeedUp => ("speed-up", "Speed-up", format!("Speed-up over {from}")),
            Metric::NodeOverhead => {
                ("overhead", "Node overhead", format!("Nodes relative to {from}"))
            }
            Metric::Nodes => ("nodes", "Nodes searched", "Nodes".into()),
            _ => ("node-rate", "Node rate", "Nodes a second".into()),
        };
        let cells = || counts.iter().flat_map(|count| self.section.cells[count].values());
        let stride = cells().map(|cell| cell.runs.len()).sum::<usize>().div_ceil(MOST_POINTS);
        let (suffix, shown) = match view {
            View::Means => ("", "means".into()),
            View::AllMeans => ("-oversubscribed", "means, beyond the core count".into()),
            View::Runs if stride > 1 => ("-runs", format!("single runs, one in {stride}")),
            View::Runs => ("-runs", "single runs".into()),
        };
        let all = Vec::from_iter(self.section.configurations());
        let series = all.iter().map(|&tables| {
            let points = counts.iter().filter_map(|&count| {
                let cell = self.section.cells[&count].get(tables)?;
                Some(self.points(count, cell, metric, (view == View::Runs).then_some(stride)))
            });
            Series {
                name: tables.to_string(),
                style: style(tables, &all),
                points: points.flatten().collect(),
            }
        });
        let first_oversubscribed =
            counts.iter().copied().find(|n| self.section.oversubscribed.contains(n));
        let plot = Chart {
            title: self.section.conditions.label(&format!("{quantity}: {shown}")),
            subtitle: self.section.conditions.title(),
            y_label,
            x_axis: XAxis::Workers(counts.to_vec(), first_oversubscribed),
            joined: view != View::Runs,
            series: series.collect(),
        };
        self.figure(&format!("{name}{suffix}"), &plot.title, plot.to_svg())
    }

    /// Every `stride`th run of a cell, or without a stride its mean.
    fn points(
        &self,
        workers: u32,
        cell: &Cell,
        metric: Metric,
        stride: Option<usize>,
    ) -> Vec<Point> {
        if let Some(stride) = stride {
            let values = self.baseline.values(cell, metric).into_iter().step_by(stride);
            return values.map(|value| Point { x: workers, y: value, interval: None }).collect();
        }
        // Across positions, an interval on an absolute figure would only show how they differ.
        let has_interval = self.section.positions.len() == 1 || metric.is_relative();
        let point = self.baseline.estimate(cell, metric).map(|estimate| Point {
            x: workers,
            y: estimate.mean.exp(),
            interval: estimate.interval().filter(|_| has_interval).map(|(a, b)| (a.exp(), b.exp())),
        });
        point.into_iter().collect()
    }

    fn heat_map(&self, count: u32) -> Result<Figure> {
        let speed_up =
            |(tables, cell)| Some((tables, self.baseline.estimate(cell, Metric::SpeedUp)?));
        let cells: Vec<(&TablesName, _)> =
            self.section.cells[&count].iter().filter_map(speed_up).collect();
        let rows: BTreeSet<_> = cells.iter().map(|(tables, _)| &tables.killers).collect();
        let columns: BTreeSet<_> = cells.iter().map(|(tables, _)| &tables.history).collect();
        let tiles = cells.iter().map(|&(tables, estimate)| Tile {
            place: [rank(&rows, &tables.killers), rank(&columns, &tables.history)],
            log: estimate.mean,
            text: format::ratio(Some(estimate)),
        });
        let labels = [(&rows, 'K'), (&columns, 'B')]
            .map(|(names, table)| names.iter().map(|name| format!("{name}{table}")).collect());
        let title = format!("Speed-up with {}, killer by history", counted(count, "worker"));
        let map = HeatMap {
            title: self.section.conditions.label(&title),
            subtitle: self.section.conditions.title(),
            labels,
            tiles: tiles.collect(),
        };
        self.figure(&format!("heat-map-{count}"), &map.title, map.to_svg())
    }

    fn figure(&self, name: &str, title: &str, svg: io::Result<String>) -> Result<Figure> {
        let file = format!("{}-{name}.svg", self.stem);
        let svg = svg.map_err(|cause| Error::failure(format!("cannot draw {file}: {cause}")))?;
        Ok(Figure { file, title: title.to_owned(), svg })
    }
}

/// The killer table sets the hue, and the history table the dashes. The thesis's three localities
/// look the same in every report; the others among `all` take the remaining styles.
fn style(tables: &TablesName, all: &[&TablesName]) -> SeriesStyle {
    let localities = all.iter().flat_map(|tables| [&tables.killers, &tables.history]);
    let others = localities.filter(|name| name.thesis_index().is_none()).collect();
    let index = |name: &LocalityName| {
        name.thesis_index().unwrap_or(3 + rank(&others, name) % (SeriesStyle::COUNT - 3))
    };
    SeriesStyle::new(index(&tables.killers), index(&tables.history))
}

fn rank(names: &BTreeSet<&LocalityName>, name: &LocalityName) -> usize {
    names.iter().take_while(|&&other| other < name).count()
}
