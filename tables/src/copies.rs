//! The copies of a table, and which one a worker uses.

use std::sync::OnceLock;

use crossbeam_utils::CachePadded;

use crate::config::Locality;
use crate::topology::Topology;

/// A worker and the core that it is on, which together select a copy of a table. Both are numbered
/// from 0, without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The worker's number.
    pub worker: usize,
    /// The slot of the CPU that it is on, as [`Cpus`](crate::Cpus) numbers them.
    pub core: usize,
}

/// Calls its argument on each worker's thread, with the worker's number, and waits for them all.
pub type OnEachWorker<'a> = &'a dyn Fn(&(dyn Fn(usize) + Sync));

/// As many copies of a table as its locality needs, padded so that none shares a cache line.
#[derive(Debug)]
pub struct Copies<T> {
    sharing: Sharing,
    /// Each copy is allocated separately, so that it can lie in the memory nearest to its users.
    tables: Box<[Box<CachePadded<T>>]>,
}

/// The copies that a worker needs to merge its own, under [`Locality::Merged`].
#[derive(Debug)]
pub struct Merging<'a, T> {
    /// The one that it searches with.
    pub own: &'a T,
    /// That one as its last merge left it, which tells what it has changed since.
    pub as_merged: &'a T,
    /// The one that all workers merge with.
    pub pool: &'a T,
    /// The index of the pool among the copies.
    pub pool_index: usize,
}

/// Which seat gets which copy.
#[derive(Clone, Debug)]
enum Sharing {
    ByWorker(usize),
    /// The index of the copy that each core uses.
    ByCore(Vec<usize>),
    /// So many workers have a copy each. Then come their copies as last merged, and then the pool.
    Merged(usize),
}

impl Sharing {
    /// A single worker gets one copy, whichever core it runs on. That keeps its search
    /// deterministic.
    fn new(locality: Locality, workers: usize, topology: &Topology) -> Self {
        match locality {
            _ if workers <= 1 => Self::ByWorker(1),
            Locality::Global | Locality::Off => Self::ByWorker(1),
            Locality::Worker | Locality::Inherited => Self::ByWorker(workers),
            Locality::Merged => Self::Merged(workers),
            Locality::Processor => Self::ByCore((0..topology.places().len()).collect()),
            Locality::Cache => Self::ByCore(topology.dense_groups()),
        }
    }

    fn copies(&self) -> usize {
        match self {
            Self::ByWorker(copies) => *copies,
            Self::Merged(workers) => 2 * workers + 1,
            Self::ByCore(copies) => copies.iter().max().map_or(1, |last| last + 1),
        }
    }

    #[inline]
    fn index(&self, seat: Seat) -> usize {
        match self {
            Self::ByWorker(copies) | Self::Merged(copies) => seat.worker % copies,
            Self::ByCore(copies) => copies[seat.core % copies.len()],
        }
    }
}

impl<T: Default> Copies<T> {
    /// Makes empty copies for this many workers on this many cores, which all share one last-level
    /// cache.
    ///
    /// A single worker gets one copy, whichever core it runs on. That keeps its search
    /// deterministic.
    pub fn new(locality: Locality, workers: usize, cores: usize) -> Self {
        Self::empty(Sharing::new(locality, workers, &Topology::uniform(1, 1, cores)))
    }

    fn empty(sharing: Sharing) -> Self {
        Self { tables: (0..sharing.copies()).map(|_| Box::default()).collect(), sharing }
    }
}

impl<T: Send + Sync> Copies<T> {
    /// Copies for workers that are pinned round-robin over `topology`. Each is made by a worker that
    /// will use it, as Linux puts a page on the NUMA node that touches it first.
    pub fn on(
        topology: &Topology,
        locality: Locality,
        workers: usize,
        make: &(dyn Fn() -> T + Sync),
        on_each_worker: OnEachWorker,
    ) -> Self {
        let sharing = Sharing::new(locality, workers, topology);
        let make = || Box::new(CachePadded::new(make()));
        let made: Vec<_> = (0..sharing.copies()).map(|_| OnceLock::new()).collect();
        on_each_worker(&|worker| {
            made[sharing.index(Seat { worker, core: worker })].get_or_init(make);
        });
        let tables = made.into_iter().map(|copy| copy.into_inner().unwrap_or_else(make)).collect();
        Self { sharing, tables }
    }
}

impl<T> Copies<T> {
    /// The copy for a worker in this seat. Numbers past the last copy wrap around.
    #[inline]
    pub fn get(&self, seat: Seat) -> &T {
        &self.tables[self.index(seat)]
    }

    /// The index of the copy that [`Self::get`] returns.
    #[inline]
    pub fn index(&self, seat: Seat) -> usize {
        self.sharing.index(seat)
    }

    /// The copies for a worker's merges, if the table is merged and there are several workers.
    pub fn merging(&self, worker: usize) -> Option<Merging<'_, T>> {
        let Sharing::Merged(workers) = self.sharing else { return None };
        let (index, pool_index) = (worker % workers, 2 * workers);
        let [own, as_merged, pool] =
            [index, workers + index, pool_index].map(|at| &**self.tables[at]);
        Some(Merging { own, as_merged, pool, pool_index })
    }

    /// Makes copies of another type that are shared in the same way, such as a lock for each of
    /// these.
    pub fn alike<U: Default>(&self) -> Copies<U> {
        Copies::empty(self.sharing.clone())
    }

    /// Every copy.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.tables.iter().map(|padded| &***padded)
    }
}
