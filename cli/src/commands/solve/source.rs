//! Loading an endgame table from the cache, or building it.

use leiserchess_engine::board::Rules;
use leiserchess_engine::endgame::{Cache, Event, Material, Table};
use rayon::ThreadPool;

use crate::failure::Failure;
use crate::{progress, threads};

pub(super) struct TableSource {
    pub(super) rules: Rules,
    pub(super) cache: Cache,
    pub(super) workers: usize,
}

impl TableSource {
    pub(super) fn pool(&self) -> Result<ThreadPool, Failure> {
        threads::pool(self.workers).map_err(Failure::Other)
    }

    pub(super) fn table(&self, material: Material) -> Result<Table, Failure> {
        if material == Material::Kings {
            return Ok(Table::load_or_build(self.rules, material, &self.cache, |_| {}));
        }
        let bar = progress::percent_bar(format!("Solving the {} endgames", self.rules.edition));
        let on_event = |event| match event {
            Event::Progress(fraction) => progress::set_fraction(&bar, fraction),
            Event::Warning(text) => progress::warn(&bar, &text),
            _ => {}
        };
        let pool = self.pool()?;
        Ok(pool.install(|| Table::load_or_build(self.rules, material, &self.cache, on_event)))
    }
}
