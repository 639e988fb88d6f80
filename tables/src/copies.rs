//! The copies of a table, and which one a worker uses.

use crossbeam_utils::CachePadded;

use crate::config::Locality;

/// Who is asking for a table, and from where. Both numbers count from 0, without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The worker's number.
    pub worker: usize,
    /// The slot of the CPU that it is on, as [`Cpus`](crate::Cpus) numbers them.
    pub core: usize,
}

/// As many copies of a table as its locality needs, padded so that none shares a cache line.
#[derive(Debug)]
pub struct Copies<T> {
    locality: Locality,
    tables: Box<[CachePadded<T>]>,
}

impl<T: Default> Copies<T> {
    /// Empty copies for that many workers on that many cores.
    ///
    /// A lone worker gets one copy wherever it runs, which keeps its search deterministic.
    pub fn new(locality: Locality, workers: usize, cores: usize) -> Self {
        let count = match locality {
            Locality::Worker | Locality::Inherited => workers,
            Locality::Processor if workers > 1 => cores,
            Locality::Processor | Locality::Global | Locality::Off => 1,
        };
        Self { locality, tables: (0..count.max(1)).map(|_| CachePadded::default()).collect() }
    }
}

impl<T> Copies<T> {
    /// The copy for a worker in this seat. Numbers past the last copy wrap around.
    #[inline]
    pub fn get(&self, seat: Seat) -> &T {
        let index = match self.locality {
            Locality::Global | Locality::Off => 0,
            Locality::Worker | Locality::Inherited => seat.worker,
            Locality::Processor => seat.core,
        };
        &self.tables[index % self.tables.len()]
    }

    /// Something else that is shared in just the same way, such as a lock for each copy.
    pub fn alike<U: Default>(&self) -> Copies<U> {
        let tables = self.tables.iter().map(|_| CachePadded::default()).collect();
        Copies { locality: self.locality, tables }
    }

    /// Every copy.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.tables.iter().map(|padded| &**padded)
    }
}
