//! Chooses a section's plots and gathers their data.

use std::collections::BTreeSet;

use super::document::Figure;
use super::format;
use super::plot::{Across, Drawn, HeatMap, Look, Mark, Plot, Series, Tile};
use super::scaling::{Baseline, Metric};
use super::section::{Cell, Conditions, Section};
use crate::error::{Error, Result};
use crate::words::counted;

/// More single runs than this only make a plot slow and solid.
const MOST_POINTS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum View {
    /// Means, for as many workers as there are cores.
    Means,
    /// Means, oversubscribed counts included.
    AllMeans,
    Runs,
}

/// The start of a section's file names: made of its conditions, and unlike any in `used`.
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
    let gallery = Gallery { section, baseline, stem };

    let mut figures = Vec::new();
    for (view, counts) in [(View::Means, &within), (View::AllMeans, &all), (View::Runs, &within)] {
        if view == View::AllMeans && within == all {
            continue;
        }
        for metric in [Metric::SpeedUp, Metric::Nodes, Metric::NodeOverhead, Metric::NodesPerSecond]
        {
            figures.push(gallery.plot(metric, view, counts)?);
        }
    }
    let busiest: BTreeSet<_> = within.last().into_iter().chain(all.last()).collect();
    for &count in busiest {
        figures.push(gallery.heat_map(count)?);
    }
    Ok(figures)
}

struct Gallery<'a> {
    section: &'a Section,
    baseline: &'a Baseline,
    stem: &'a str,
}

impl Gallery<'_> {
    fn plot(&self, metric: Metric, view: View, counts: &[u32]) -> Result<Figure> {
        let from = counted(self.baseline.workers, "worker");
        let (name, quantity, axis) = match metric {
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
            let marks = counts.iter().filter_map(|&count| {
                let cell = self.section.cells[&count].get(tables)?;
                Some(self.marks(count, cell, metric, (view == View::Runs).then_some(stride)))
            });
            let look = Look::of_tables(tables, &all);
            Series { name: tables.to_string(), look, marks: marks.flatten().collect() }
        });
        let first_oversubscribed =
            counts.iter().copied().find(|n| self.section.oversubscribed.contains(n));
        let plot = Plot {
            title: self.section.conditions.label(&format!("{quantity}: {shown}")),
            subtitle: self.section.conditions.title(),
            axis,
            across: Across::Workers { counts, first_oversubscribed },
            joined: view != View::Runs,
            series: series.collect(),
        };
        self.figure(&format!("{name}{suffix}"), &plot.title, plot.to_svg())
    }

    /// Every `stride`th run of a cell, or without a stride its mean.
    fn marks(&self, workers: u32, cell: &Cell, metric: Metric, stride: Option<usize>) -> Vec<Mark> {
        if let Some(stride) = stride {
            let values = self.baseline.values(cell, metric).into_iter().step_by(stride);
            return values.map(|value| Mark { at: workers, value, interval: None }).collect();
        }
        // Across positions, an interval on an absolute figure would only show how they differ.
        let telling = self.section.positions.len() == 1 || metric.is_relative();
        let mark = self.baseline.estimate(cell, metric).map(|estimate| Mark {
            at: workers,
            value: estimate.mean.exp(),
            interval: estimate.interval().filter(|_| telling).map(|(a, b)| (a.exp(), b.exp())),
        });
        mark.into_iter().collect()
    }

    fn heat_map(&self, count: u32) -> Result<Figure> {
        let tiles = self.section.cells[&count].iter().filter_map(|(tables, cell)| {
            let estimate = self.baseline.estimate(cell, Metric::SpeedUp)?;
            Some(Tile { tables, log: estimate.mean, text: format::ratio(Some(estimate)) })
        });
        let title = format!("Speed-up with {}, killer by history", counted(count, "worker"));
        let map = HeatMap {
            title: self.section.conditions.label(&title),
            subtitle: self.section.conditions.title(),
            tiles: tiles.collect(),
        };
        self.figure(&format!("heat-map-{count}"), &map.title, map.to_svg())
    }

    fn figure(&self, name: &str, title: &str, svg: Drawn<String>) -> Result<Figure> {
        let file = format!("{}-{name}.svg", self.stem);
        let svg = svg.map_err(|cause| Error::failure(format!("cannot draw {file}: {cause}")))?;
        Ok(Figure { file, title: title.to_owned(), svg })
    }
}
