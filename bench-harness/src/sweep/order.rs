//! Which samples a shard takes, and in what order.

use leiserchess_support::random::Random;

use crate::store::grid::Grid;
use crate::store::manifest::Shard;

/// One sample to take. The `usize` fields index the lists of the [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlannedSample {
    pub(super) position: usize,
    /// `None` in a sweep with a size.
    pub(super) depth: Option<u32>,
    pub(super) repeat: u32,
    pub(super) seed: u64,
    pub(super) workers: u32,
    pub(super) scheduler: usize,
    pub(super) pin: bool,
    pub(super) tables: usize,
    /// For [`Grid::levels`].
    pub(super) variant: usize,
}

impl PlannedSample {
    /// What the samples of its block share.
    pub(super) fn block(&self) -> (usize, Option<u32>, u32) {
        (self.position, self.depth, self.repeat)
    }
}

/// The number of samples in a block.
pub(super) fn block_size(grid: &Grid) -> usize {
    grid.workers.len() * grid.tables.len() * grid.variants() * grid.scheduler.len() * grid.pin.len()
}

/// The number of samples in the whole grid.
pub(super) fn size(grid: &Grid) -> u128 {
    let blocks = [grid.positions.len(), grid.depths().len(), grid.repeats as usize];
    blocks.into_iter().chain([block_size(grid)]).map(|count| count as u128).product()
}

/// The shard's samples, in running order.
///
/// A *block* is the samples of one position, depth and repeat: those that a report pairs. Each
/// block runs together and shuffled, so that a drifting machine favours no setting. Repeats run in
/// turn, so that every position is searched before any is searched again.
pub(super) fn samples(grid: &Grid, shard: Shard) -> Vec<PlannedSample> {
    let mut random = Random::new(grid.seed);
    let mut samples = all_samples(grid, &mut random);

    // Shards take whole blocks, to keep pairs on one machine, unless some shard would get none.
    let (index, count) = (shard.index as usize - 1, shard.count as usize);
    let mut portions = [block_size(grid), grid.tables.len() * grid.variants()].into_iter();
    let portion = portions.find(|portion| samples.len() / portion >= count).unwrap_or(1);
    samples = samples.chunks(portion).skip(index).step_by(count).flatten().copied().collect();

    let mut blocks: Vec<&mut [PlannedSample]> =
        samples.chunk_by_mut(|a, b| a.block() == b.block()).collect();
    blocks.iter_mut().for_each(|block| random.shuffle(block));
    random.shuffle(&mut blocks);
    blocks.sort_by_key(|block| block[0].repeat);
    blocks.into_iter().flatten().map(|sample| *sample).collect()
}

/// Every sample of the grid. Depth varies slowest, so that each shard gets its share of deep ones.
fn all_samples(grid: &Grid, random: &mut Random) -> Vec<PlannedSample> {
    // Seeds have 31 bits, which any spreadsheet keeps exactly.
    let seeds: Vec<u64> = (0..grid.repeats).map(|_| random.next_u64() >> 33).collect();
    let depths = grid.depths();
    let sample = |mut number: usize| {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let tables = digit(grid.tables.len());
        let variant = digit(grid.variants());
        let pin = grid.pin[digit(grid.pin.len())];
        let scheduler = digit(grid.scheduler.len());
        let workers = grid.workers[digit(grid.workers.len())];
        let position = digit(grid.positions.len());
        let repeat = digit(seeds.len());
        let depth = depths[digit(depths.len())];
        let (seed, repeat) = (seeds[repeat], repeat as u32 + 1);
        PlannedSample { position, depth, repeat, seed, workers, scheduler, pin, tables, variant }
    };
    (0..size(grid) as usize).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::subject::Position;

    /// Twelve blocks of twelve samples.
    fn grid(seed: u64) -> Grid {
        Grid {
            positions: vec![Position::new("", ""); 2],
            depth: vec![3, 4],
            workers: vec![1, 2],
            tables: vec![String::new(); 3],
            scheduler: vec![String::new()],
            pin: vec![false, true],
            repeats: 3,
            seed,
            ..Grid::default()
        }
    }

    #[test]
    fn blocks_stay_together_and_are_shuffled_by_the_seed() {
        let order = samples(&grid(1), Shard::WHOLE);
        assert_eq!(order, samples(&grid(1), Shard::WHOLE));
        assert!(order.is_sorted_by_key(|sample| sample.repeat));
        for block in order.chunks(12) {
            let units = block.iter().map(|sample| (sample.position, sample.depth, sample.seed));
            assert_eq!(units.collect::<HashSet<_>>().len(), 1);
        }
        let settings = |samples: &[PlannedSample]| {
            Vec::from_iter(samples.iter().map(|s| (s.workers, s.tables)))
        };
        assert_eq!(order.chunks(12).map(settings).collect::<HashSet<_>>().len(), 12);
        assert_ne!(settings(&order), settings(&samples(&grid(2), Shard::WHOLE)));
        assert_eq!(order.iter().map(|sample| sample.seed).collect::<HashSet<_>>().len(), 3);
    }

    #[test]
    fn shards_cover_the_grid_once_and_none_is_idle() {
        let whole: HashSet<PlannedSample> = samples(&grid(1), Shard::WHOLE).into_iter().collect();
        assert_eq!(whole.len(), 144);
        for (count, portion) in [(2, 12), (5, 12), (12, 12), (13, 3), (49, 1), (144, 1)] {
            let shards = (1..=count).map(|index| samples(&grid(1), Shard { index, count }));
            let shards: Vec<Vec<PlannedSample>> = shards.collect();
            assert!(
                shards.iter().all(|samples| !samples.is_empty() && samples.len() % portion == 0)
            );
            assert_eq!(shards.concat().len(), whole.len());
            assert_eq!(shards.concat().into_iter().collect::<HashSet<_>>(), whole);
        }
    }
}
