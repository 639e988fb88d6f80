//! Chooses each section's plots and gathers their data.

use std::collections::{BTreeMap, BTreeSet};

use leiserchess_support::plot::{Chart, HeatMap, Point, Series, SeriesStyle, Tile, XAxis};

use super::losses;
use super::plot::{Kind, Plot, data_header, data_row};
use crate::report::analysis::{Analysis, Chapter};
use crate::report::configuration::{self, Configuration, Variant};
use crate::report::format;
use crate::report::scaling::Metric;
use crate::report::section::Cell;
use crate::store::tables::LocalityName;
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

/// The plots of each chapter in turn.
pub(in crate::report) fn plots(analysis: &Analysis) -> impl Iterator<Item = Vec<Plot>> {
    let mut stems = BTreeSet::new();
    analysis.chapters.iter().map(move |chapter| {
        Plotter { chapter, stem: unused_stem(&chapter.title, &mut stems) }.plots()
    })
}

/// A prefix for a section's file names, made from its title and not yet in `used`.
fn unused_stem(title: &str, used: &mut BTreeSet<String>) -> String {
    // Pages link to the plots of the default machine by names without it.
    let title = title.to_ascii_lowercase().replace("cores of flat", "cores");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let base: String = words.collect::<Vec<_>>().join("-").chars().take(80).collect();
    let (mut stem, mut number) = (base.clone(), 1);
    while !used.insert(stem.clone()) {
        number += 1;
        stem = format!("{base}-{number}");
    }
    stem
}

struct Plotter<'a> {
    chapter: &'a Chapter,
    stem: String,
}

impl Plotter<'_> {
    fn plots(&self) -> Vec<Plot> {
        let section = &self.chapter.section;
        let all: Vec<u32> = section.cells.keys().copied().collect();
        let within = Some(section.counts_within_cores()).filter(|counts| counts.len() > 1);
        let within = within.unwrap_or_else(|| all.clone());

        let mut plots = Vec::new();
        for (view, counts) in
            [(View::Means, &within), (View::AllMeans, &all), (View::Runs, &within)]
        {
            if view != View::AllMeans || within != all {
                plots.extend(self.metrics().map(|metric| self.chart(metric, view, counts)));
            }
        }
        plots.extend(losses::plot(self.chapter, &self.stem));
        let variants =
            BTreeSet::from_iter(section.configurations().into_iter().map(|c| &c.variant));
        let busiest: BTreeSet<_> = within.last().into_iter().chain(all.last()).collect();
        let named = section.tables.iter().filter(|tables| !tables.is_auto()).count();
        for &count in busiest.into_iter().filter(|_| named > usize::from(section.has_axes())) {
            let maps =
                variants.iter().zip(1..).map(|(it, number)| self.heat_map(count, it, number));
            plots.extend(maps);
        }
        plots
    }

    fn metrics(&self) -> impl Iterator<Item = Metric> {
        let section = &self.chapter.section;
        let all = Vec::from_iter(section.configurations());
        let are_alike = |other: &&Configuration| {
            section.conditions.setup.count_nodes_alike(&[all[0].clone(), (*other).clone()])
        };
        let has_ratios = section.cells.len() > 1 || !section.has_axes();
        let has_nodes = all.iter().all(are_alike);
        let metrics = [
            (Metric::SpeedUp, has_ratios),
            // Variants have their own baselines, so their speed-ups don't rank them.
            (Metric::Seconds, section.has_axes()),
            (Metric::Nodes, has_nodes),
            (Metric::NodeOverhead, has_ratios),
            (Metric::NodesPerSecond, has_nodes),
        ];
        metrics.into_iter().filter_map(|(metric, is_shown)| is_shown.then_some(metric))
    }

    fn chart(&self, metric: Metric, view: View, counts: &[u32]) -> Plot {
        let Chapter { section, baseline, title, .. } = self.chapter;
        let from = counted(baseline.workers, "worker");
        let (name, quantity, y_label) = match metric {
            Metric::SpeedUp => ("speed-up", "Speed-up", format!("Speed-up over {from}")),
            Metric::NodeOverhead => {
                ("overhead", "Node overhead", format!("Nodes relative to {from}"))
            }
            Metric::Seconds => ("time", "Time", "Seconds".into()),
            Metric::Nodes => ("nodes", "Nodes searched", "Nodes".into()),
            _ => ("node-rate", "Node rate", "Nodes a second".into()),
        };
        let cells = counts.iter().flat_map(|count| section.cells[count].values());
        let stride = cells.map(|cell| cell.runs.len()).sum::<usize>().div_ceil(MOST_POINTS);
        let (suffix, shown) = match view {
            View::Means => ("", "means".into()),
            View::AllMeans => ("-oversubscribed", "means, beyond the core count".into()),
            View::Runs if stride > 1 => ("-runs", format!("single runs, one in {stride}")),
            View::Runs => ("-runs", "single runs".into()),
        };
        let series = self.series(metric, counts, (view == View::Runs).then_some(stride));
        let mut data = data_header(&format!(
            "section,configuration,workers,{},low,high",
            name.replace('-', "_")
        ));
        for Series { name, points, .. } in &series {
            let row = |it: &Point| {
                data_row(&[title, name, &it.x.to_string()], [Some((it.y, it.interval))])
            };
            data.extend(points.iter().map(row));
        }
        let first_oversubscribed =
            counts.iter().copied().find(|n| section.oversubscribed.contains(n));
        let mut series = self.without_copies(series, counts);
        if metric == Metric::SpeedUp && view != View::Runs && counts.len() > 1 {
            series.push(self.ideal(counts));
        }
        let chart = Chart {
            title: section.conditions.label(&format!("{quantity}: {shown}")),
            subtitle: title.clone(),
            y_label,
            x_axis: XAxis::Workers(counts.to_vec(), first_oversubscribed),
            joined: view != View::Runs,
            series,
        };
        Plot { name: format!("{}-{name}{suffix}", self.stem), kind: Kind::Chart(chart), data }
    }

    fn series(&self, metric: Metric, counts: &[u32], stride: Option<usize>) -> Vec<Series> {
        let section = &self.chapter.section;
        let all = Vec::from_iter(section.configurations());
        let series = |&configuration: &&Configuration| {
            let points = counts.iter().filter_map(|&count| {
                let cell = section.cells[&count].get(configuration)?;
                Some(self.points(count, (&configuration.variant, cell), metric, stride))
            });
            let (name, style) = (section.name(configuration), style(configuration, &all));
            Series { name, style, points: points.flatten().collect() }
        };
        all.iter().map(series).collect()
    }

    /// The speed-up if every core added as much as the first.
    fn ideal(&self, counts: &[u32]) -> Series {
        let Chapter { section, baseline, .. } = self.chapter;
        let cores = section.conditions.setup.usable_cpus.unwrap_or(u32::MAX);
        let busy = |workers: u32| f64::from(workers.min(cores));
        let point = |&x: &u32| Point { x, y: busy(x) / busy(baseline.workers), interval: None };
        let style = SeriesStyle::new(SeriesStyle::COUNT - 1, SeriesStyle::COUNT - 1);
        Series { name: "ideal".into(), style, points: counts.iter().map(point).collect() }
    }

    /// Leaves out each of the [`Self::series`] whose searches are another's at all `counts`, as its
    /// line would hide that one. The one that stays gets both names.
    fn without_copies(&self, series: Vec<Series>, counts: &[u32]) -> Vec<Series> {
        let section = &self.chapter.section;
        let searches = |configuration: &Configuration| {
            let searched = |count| {
                let cell = section.cells[count].get(configuration)?;
                Some(cell.copy_of.clone().unwrap_or_else(|| configuration.tables.clone()))
            };
            (configuration.variant.clone(), Vec::from_iter(counts.iter().map(searched)))
        };
        let (mut kept, mut places) = (Vec::<Series>::new(), BTreeMap::new());
        for (configuration, series) in section.configurations().into_iter().zip(series) {
            match *places.entry(searches(configuration)).or_insert(kept.len()) {
                place if place == kept.len() => kept.push(series),
                place => kept[place].name += &format!(" = {}", configuration.tables),
            }
        }
        kept
    }

    /// Every `stride`th run of a cell, or without a stride its mean.
    fn points(
        &self,
        x: u32,
        (variant, cell): (&Variant, &Cell),
        metric: Metric,
        stride: Option<usize>,
    ) -> Vec<Point> {
        let Chapter { section, baseline, .. } = self.chapter;
        if let Some(stride) = stride {
            let values = baseline.values(variant, cell, metric, stride).into_iter();
            return values.map(|y| Point { x, y, interval: None }).collect();
        }
        // Across positions, an interval on an absolute figure would only show how they differ.
        let has_interval = section.positions.len() == 1 || metric.is_relative();
        let point = baseline.estimate(variant, cell, metric).map(|estimate| Point {
            x,
            y: estimate.mean.exp(),
            interval: estimate.ratio_interval().filter(|_| has_interval),
        });
        point.into_iter().collect()
    }

    /// The heat map of one variant with `count` workers. The variant's `number` goes in the file's name.
    fn heat_map(&self, count: u32, variant: &Variant, number: usize) -> Plot {
        let Chapter { section, baseline, title, .. } = self.chapter;
        let cells = section.cells[&count]
            .iter()
            .filter(|(each, _)| each.variant == *variant && !each.tables.is_auto());
        let cells = Vec::from_iter(cells.filter_map(|(each, cell)| {
            Some((&each.tables, baseline.estimate(variant, cell, Metric::SpeedUp)?))
        }));
        let rows: BTreeSet<_> = cells.iter().map(|(tables, _)| &tables.killers).collect();
        let columns: BTreeSet<_> = cells.iter().map(|(tables, _)| &tables.history).collect();
        let tiles = cells.iter().map(|&(tables, estimate)| Tile {
            place: [rank(&rows, &tables.killers), rank(&columns, &tables.history)],
            log: estimate.mean,
            text: format::ratio(Some(estimate)),
        });
        let labels = [(&rows, 'K'), (&columns, 'B')]
            .map(|(names, table)| names.iter().map(|name| format!("{name}{table}")).collect());
        let (subtitle, suffix) = match configuration::names(variant) {
            levels if levels.is_empty() => (title.clone(), String::new()),
            levels => (format!("{title}, {levels}"), format!("-{number}")),
        };
        let mut data = data_header("section,tables,workers,speed_up,low,high");
        data.extend(cells.iter().map(|(tables, it)| {
            let figure = (it.mean.exp(), it.ratio_interval());
            data_row(&[&subtitle, &tables.to_string(), &count.to_string()], [Some(figure)])
        }));
        let title = format!("Speed-up with {}, killer by history", counted(count, "worker"));
        let title = section.conditions.label(&title);
        let kind = Kind::HeatMap(HeatMap { title, subtitle, labels, tiles: tiles.collect() });
        Plot { name: format!("{}-heat-map-{count}{suffix}", self.stem), kind, data }
    }
}

/// The killer table sets the hue, and the history table the dashes. The thesis's three localities
/// look the same in every report; the others among `all` take the remaining styles. Where settings
/// were varied, those set the hue, and the tables the dashes.
fn style(Configuration { variant, tables }: &Configuration, all: &[&Configuration]) -> SeriesStyle {
    if !variant.is_empty() {
        let hue = rank(&all.iter().map(|each| &each.variant).collect(), variant);
        return SeriesStyle::new(hue, rank(&all.iter().map(|each| &each.tables).collect(), tables));
    }
    let localities = all.iter().flat_map(|each| [&each.tables.killers, &each.tables.history]);
    let others = localities.filter(|name| name.thesis_index().is_none()).collect();
    let index = |name: &LocalityName| {
        name.thesis_index().unwrap_or(3 + rank(&others, name) % (SeriesStyle::COUNT - 3))
    };
    SeriesStyle::new(index(&tables.killers), index(&tables.history))
}

fn rank<T: Ord>(all: &BTreeSet<&T>, item: &T) -> usize {
    all.iter().take_while(|&&other| other < item).count()
}
