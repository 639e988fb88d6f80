//! Which samples a shard takes, and in what order.

use crate::random::Random;
use crate::store::manifest::{Grid, Shard};

/// One sample to take. The `usize` fields index the lists of the [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Job {
    pub(super) position: usize,
    pub(super) depth: u32,
    pub(super) repeat: u32,
    pub(super) seed: u64,
    pub(super) workers: u32,
    pub(super) scheduler: usize,
    pub(super) pin: bool,
    pub(super) tables: usize,
}

/// The number of samples in the whole grid.
pub(super) fn size(grid: &Grid) -> u128 {
    let lists = [
        grid.positions.len(),
        grid.depth.len(),
        grid.workers.len(),
        grid.tables.len(),
        grid.scheduler.len(),
        grid.pin.len(),
    ];
    lists.iter().map(|&length| length as u128).product::<u128>() * u128::from(grid.repeats)
}

/// The shard's samples, in running order.
///
/// A *block* is the samples of one position, depth and repeat: those that a report pairs. Each
/// block runs together and shuffled, so that a drifting machine favours no setting. Repeats run in
/// turn, so that a sweep cut short has whole repeats to report.
pub(super) fn jobs(grid: &Grid, shard: Shard) -> Vec<Job> {
    let mut random = Random::new(grid.seed);
    let mut jobs = all_jobs(grid, &mut random);
    let block = jobs.len() / (grid.positions.len() * grid.depth.len() * grid.repeats as usize);

    // Shards take whole blocks, to keep pairs on one machine, unless some shard would get none.
    let (index, count) = (shard.index as usize - 1, shard.count as usize);
    let mut portions = [block, grid.tables.len()].into_iter();
    let portion = portions.find(|portion| jobs.len() / portion >= count).unwrap_or(1);
    jobs = jobs.chunks(portion).skip(index).step_by(count).flatten().copied().collect();

    let same_block =
        |a: &Job, b: &Job| (a.position, a.depth, a.repeat) == (b.position, b.depth, b.repeat);
    let mut blocks: Vec<&mut [Job]> = jobs.chunk_by_mut(same_block).collect();
    blocks.iter_mut().for_each(|block| random.shuffle(block));
    random.shuffle(&mut blocks);
    blocks.sort_by_key(|block| block[0].repeat);
    blocks.into_iter().flatten().map(|job| *job).collect()
}

/// Depth varies slowest, so that dealing them out gives each shard its share of the deep ones.
fn all_jobs(grid: &Grid, random: &mut Random) -> Vec<Job> {
    // Seeds have 31 bits, which any spreadsheet keeps exactly.
    let seeds: Vec<u64> = (0..grid.repeats).map(|_| random.next() >> 33).collect();
    let job = |mut number: usize| {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let tables = digit(grid.tables.len());
        let pin = grid.pin[digit(grid.pin.len())];
        let scheduler = digit(grid.scheduler.len());
        let workers = grid.workers[digit(grid.workers.len())];
        let position = digit(grid.positions.len());
        let repeat = digit(seeds.len());
        let depth = grid.depth[digit(grid.depth.len())];
        let (seed, repeat) = (seeds[repeat], repeat as u32 + 1);
        Job { position, depth, repeat, seed, workers, scheduler, pin, tables }
    };
    (0..size(grid) as usize).map(job).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::store::manifest::NamedPosition;

    /// Twelve blocks of twelve samples.
    fn grid(seed: u64) -> Grid {
        Grid {
            positions: vec![NamedPosition { name: String::new(), fen: String::new() }; 2],
            depth: vec![3, 4],
            workers: vec![1, 2],
            tables: vec![String::new(); 3],
            scheduler: vec![String::new()],
            pin: vec![false, true],
            repeats: 3,
            warmup: 0,
            seed,
            simulate: None,
            options: Default::default(),
        }
    }

    #[test]
    fn blocks_stay_together_and_are_shuffled_by_the_seed() {
        let order = jobs(&grid(1), Shard::WHOLE);
        assert_eq!(order, jobs(&grid(1), Shard::WHOLE));
        assert!(order.is_sorted_by_key(|job| job.repeat));
        for block in order.chunks(12) {
            let units = block.iter().map(|job| (job.position, job.depth, job.seed));
            assert_eq!(units.collect::<HashSet<_>>().len(), 1);
        }
        let settings = |jobs: &[Job]| Vec::from_iter(jobs.iter().map(|j| (j.workers, j.tables)));
        assert_eq!(order.chunks(12).map(settings).collect::<HashSet<_>>().len(), 12);
        assert_ne!(settings(&order), settings(&jobs(&grid(2), Shard::WHOLE)));
        assert_eq!(order.iter().map(|job| job.seed).collect::<HashSet<_>>().len(), 3);
    }

    #[test]
    fn shards_cover_the_grid_once_and_none_is_idle() {
        let whole: HashSet<Job> = jobs(&grid(1), Shard::WHOLE).into_iter().collect();
        assert_eq!(whole.len(), 144);
        for (count, portion) in [(2, 12), (5, 12), (12, 12), (13, 3), (49, 1), (144, 1)] {
            let shards = (1..=count).map(|index| jobs(&grid(1), Shard { index, count }));
            let shards: Vec<Vec<Job>> = shards.collect();
            assert!(shards.iter().all(|jobs| !jobs.is_empty() && jobs.len() % portion == 0));
            assert_eq!(shards.concat().len(), whole.len());
            assert_eq!(shards.concat().into_iter().collect::<HashSet<_>>(), whole);
        }
    }
}
