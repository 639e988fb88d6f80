//! Each figure of real threads, with that of the same sweep on simulated cores beside it.

use super::analysis::{Analysis, Chapter};
use super::comparison::{self, WorkerGroup};
use super::document::{Table, header};
use super::format;
use super::scaling::Metric;
use super::tables::{change, configuration_title, workers};

/// A real section, and one that simulates it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    real: &'a Chapter,
    simulated: &'a Chapter,
}

impl Pair<'_> {
    fn is_alike(&self) -> bool {
        let [a, b] = [self.real, self.simulated].map(|it| &it.section.conditions);
        b.setup.simulates(&a.setup)
            && (a.depth, &a.scheduler, a.pinned, &a.phase)
                == (b.depth, &b.scheduler, b.pinned, &b.phase)
    }
}

pub(super) fn table(analysis: &Analysis, tabulate: fn(Pair) -> Table) -> Table {
    let all = &analysis.chapters;
    let pairs = all.iter().flat_map(|real| all.iter().map(|simulated| Pair { real, simulated }));
    let parts = pairs.filter(Pair::is_alike).map(|it| (it.simulated.title.clone(), tabulate(it)));
    Table::stacked("Real threads beside", &Vec::from_iter(parts))
}

pub(super) fn effects(Pair { real, simulated }: Pair) -> Table {
    let rows = real.effects().filter_map(|effect| {
        let WorkerGroup::Workers(count) = effect.group else { return None };
        let predicted = comparison::find_effect(&simulated.section, count, &effect.contrast)?;
        let figures =
            [Some(effect.time), Some(predicted.time), effect.node_rate, predicted.node_rate];
        let labels = [workers(&real.section, count), effect.contrast.title()];
        Some(labels.into_iter().chain(figures.map(change)).collect())
    });
    let titles = ["Workers", "Comparison", "Time", "Simulated", "Node rate", "Simulated rate"];
    Table { title: String::new(), label_columns: 2, header: header(titles), rows: rows.collect() }
}

/// It has no rows unless both have the same baseline.
pub(super) fn scaling(Pair { real, simulated }: Pair) -> Table {
    let fewest = real.baseline.workers;
    let counts = real.section.cells.range(fewest + 1..);
    let cells = counts.flat_map(|(&count, row)| row.iter().map(move |it| (count, it)));
    let rows = cells.filter_map(|(count, (configuration, cell))| {
        let predicted = simulated.section.cells.get(&count)?.get(configuration)?;
        let figures = [Metric::SpeedUp, Metric::NodeRate].into_iter().flat_map(|metric| {
            [(real, cell), (simulated, predicted)]
                .map(|(it, cell)| it.baseline.estimate(&configuration.variant, cell, metric))
        });
        let labels = [workers(&real.section, count), real.section.name(configuration)];
        let row = labels.into_iter().chain(figures.map(format::ratio)).collect();
        (simulated.baseline.workers == fewest).then_some(row)
    });
    let labels = ["Workers", configuration_title(&real.section)];
    let titles = labels.into_iter().chain(["Speed-up", "Simulated", "Node rate", "Simulated rate"]);
    Table { title: String::new(), label_columns: 2, header: header(titles), rows: rows.collect() }
}
