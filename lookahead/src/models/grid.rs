//! Random mazes with one path between any two cells.

use arrayvec::ArrayVec;
use rand::seq::SliceRandom;

use crate::sampling::{Generator, std_dev};

pub(super) type Cell = u32;

const GOAL: Cell = 0;

/// A square of cells, with the goal in a corner.
pub(super) struct Grid {
    size: u32,
    /// Each inner wall, as the cells on its two sides.
    walls: Vec<(Cell, Cell)>,
    /// A union-find forest of the cells that are connected so far.
    parents: Vec<Cell>,
    exits: Vec<ArrayVec<Cell, 4>>,
    distances: Vec<u32>,
    /// The cells in order of distance.
    by_distance: Vec<Cell>,
}

impl Grid {
    pub(super) const BYTES_A_CELL: usize =
        2 * size_of::<(Cell, Cell)>() + size_of::<ArrayVec<Cell, 4>>() + 3 * size_of::<u32>();

    /// It has no passages until it is carved.
    pub(super) fn new(size: u32) -> Self {
        let cells = (size * size) as usize;
        Self {
            size,
            walls: Vec::with_capacity(2 * cells),
            parents: vec![0; cells],
            exits: vec![ArrayVec::new(); cells],
            distances: vec![0; cells],
            by_distance: Vec::with_capacity(cells),
        }
    }

    pub(super) fn cells(&self) -> std::ops::Range<Cell> {
        0..self.size * self.size
    }

    pub(super) fn exits(&self, cell: Cell) -> &[Cell] {
        &self.exits[cell as usize]
    }

    /// The steps to the goal.
    pub(super) fn distance(&self, cell: Cell) -> u32 {
        self.distances[cell as usize]
    }

    pub(super) fn greatest_distance(&self) -> u32 {
        self.by_distance.last().map_or(0, |&cell| self.distance(cell))
    }

    /// The cells at which there is a choice.
    pub(super) fn junctions(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().filter(|&cell| self.exits(cell).len() >= 2)
    }

    /// Kruskal's algorithm: in random order, each wall goes if its sides are not yet connected.
    pub(super) fn carve(&mut self, random: &mut Generator) {
        self.reset_walls();
        self.walls.shuffle(random);
        for &(one, other) in &self.walls {
            let roots = [one, other].map(|cell| find_root(&mut self.parents, cell));
            if roots[0] != roots[1] {
                self.parents[roots[0] as usize] = roots[1];
                self.exits[one as usize].push(other);
                self.exits[other as usize].push(one);
            }
        }
        self.find_distances();
    }

    fn reset_walls(&mut self) {
        let (size, cells) = (self.size, self.cells());
        let eastern =
            cells.clone().filter(|cell| cell % size + 1 < size).map(|cell| (cell, cell + 1));
        let northern = (size..cells.end).map(|cell| (cell - size, cell));
        self.walls.clear();
        self.walls.extend(eastern.chain(northern));
        self.parents.iter_mut().zip(cells).for_each(|(parent, cell)| *parent = cell);
        self.exits.iter_mut().for_each(ArrayVec::clear);
    }

    /// A breadth-first search from the goal.
    fn find_distances(&mut self) {
        self.distances.fill(u32::MAX);
        self.distances[GOAL as usize] = 0;
        self.by_distance.clear();
        self.by_distance.push(GOAL);
        for index in 0..self.distances.len() {
            let cell = self.by_distance[index] as usize;
            for &next in &self.exits[cell] {
                if self.distances[next as usize] == u32::MAX {
                    self.distances[next as usize] = self.distances[cell] + 1;
                    self.by_distance.push(next);
                }
            }
        }
    }

    /// The mean deviation of distance among a junction's neighbours, over that among all cells.
    pub(super) fn clustering(&self) -> f64 {
        let distance = |cell: Cell| f64::from(self.distance(cell));
        let deviations =
            self.junctions().map(|cell| std_dev(self.exits(cell).iter().copied().map(distance)));
        let among_siblings = deviations.sum::<f64>() / self.junctions().count() as f64;
        among_siblings / std_dev(self.cells().map(distance))
    }
}

/// The root of a cell's set in the union-find forest, with path halving.
fn find_root(parents: &mut [Cell], mut cell: Cell) -> Cell {
    while parents[cell as usize] != cell {
        parents[cell as usize] = parents[parents[cell as usize] as usize];
        cell = parents[cell as usize];
    }
    cell
}

#[test]
fn every_cell_but_the_goal_has_one_way_towards_it() {
    let mut grid = Grid::new(7);
    for seed in 0..20 {
        grid.carve(&mut crate::sampling::Seed::new(seed).generator());
        for cell in grid.cells() {
            let nearer = |&&next: &&Cell| grid.distance(next) < grid.distance(cell);
            assert_eq!(grid.exits(cell).iter().filter(nearer).count(), usize::from(cell != GOAL));
            for &next in grid.exits(cell) {
                assert_eq!((cell % 7).abs_diff(next % 7) + (cell / 7).abs_diff(next / 7), 1);
            }
        }
    }
}
