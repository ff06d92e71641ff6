//! The grid cut into tiles, and the totals on their borders.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::row::Row;
use super::tile::Tile;
use super::{SIDE, UNREACHED};
use crate::Cell;
use crate::min_cost_path::costs::{Costs, WALL};
use crate::min_cost_path::problem::Problem;

/// From one tile to the next: less than a side, as they share their borders.
const STRIDE: usize = SIDE - 1;

pub(super) struct Field<'a> {
    problem: &'a Problem<'a>,
    costs: Costs<'a>,
    rows: usize,
    columns: usize,
    /// For each tile, the border above it and the one to its left. One more row and column of
    /// tiles than the grid needs hold the borders along its bottom and right edges.
    borders: Vec<[Border; 2]>,
    start: (usize, Cell),
}

/// Totals, stored so that zeroed memory is unreached. The system then hands over only the pages that
/// a search touches.
type Border = [u64; SIDE];

#[inline(always)]
fn totals(border: &Border) -> [f64; SIDE] {
    border.map(|bits| f64::from_bits(bits ^ UNREACHED.to_bits()))
}

/// The lowest total of `new` that is below its place in `old`.
#[inline(always)]
fn lowest_fall<S: Simd>(simd: S, old: &[f64; SIDE], new: &[f64; SIDE]) -> f64 {
    let (Row(old), Row(new)) = (Row::load(simd, old), Row::load(simd, new));
    let none = f64x8::splat(simd, UNREACHED);
    let left = new[0].simd_lt(old[0]).select(new[0], none);
    left.min(new[1].simd_lt(old[1]).select(new[1], none)).reduce_min()
}

impl<'a> Field<'a> {
    pub fn new(problem: &'a Problem<'a>, costs: Costs<'a>) -> Self {
        let tiles_along = |cells: usize| (cells - 1).div_ceil(STRIDE).max(1);
        let (rows, columns) =
            (tiles_along(problem.grid.rows()), tiles_along(problem.grid.columns()));
        let borders = vec![[[0; SIDE]; 2]; (rows + 1) * (columns + 1)];
        let mut field =
            Self { problem, costs, rows, columns, borders, start: (0, Cell::new(0, 0)) };
        field.start = field.locate(problem.cell(problem.start));
        field
    }

    pub fn tile_count(&self) -> usize {
        self.borders.len()
    }

    /// A tile that holds `cell`, and the cell's place in it.
    pub fn locate(&self, cell: Cell) -> (usize, Cell) {
        let row = (cell.row / STRIDE).min(self.rows - 1);
        let column = (cell.column / STRIDE).min(self.columns - 1);
        (
            row * (self.columns + 1) + column,
            Cell::new(cell.row - row * STRIDE, cell.column - column * STRIDE),
        )
    }

    /// Fills `tile` with the least totals that the borders of tile `index` give, and counts the passes.
    pub fn work_out(&self, index: usize, tile: &mut Tile) -> usize {
        let (grid, at) = (self.problem.grid, Cell::from_index(index, self.columns + 1));
        let (row, column) = (at.row * STRIDE, at.column * STRIDE);
        let (height, width) = (SIDE.min(grid.rows() - row), SIDE.min(grid.columns() - column));
        let costs = tile.costs_mut();
        if height < SIDE || width < SIDE {
            *costs = [[WALL; SIDE]; SIDE];
        }
        self.costs.read(row * grid.columns() + column, width, &mut costs[..height]);

        for (side, line) in tile.borders.iter_mut().enumerate() {
            *line = totals(&self.borders[self.keeper(index, side)][side / 2]);
        }
        tile.settle(self.costs.level, self.problem, (index == self.start.0).then_some(self.start.1))
    }

    /// Stores the borders of `tile`, and reports each neighbour with the lowest total that fell.
    pub fn lower_borders(&mut self, index: usize, tile: &Tile, mut report: impl FnMut(usize, f64)) {
        let lowest = dispatch!(self.costs.level, simd => {
            let mut lowest = [UNREACHED; 4];
            for (side, lowest) in lowest.iter_mut().enumerate() {
                let keeper = self.keeper(index, side);
                let border = &mut self.borders[keeper][side / 2];
                *lowest = lowest_fall(simd, &totals(border), &tile.borders[side]);
                *border = tile.borders[side].map(|total| total.to_bits() ^ UNREACHED.to_bits());
            }
            lowest
        });
        let (at, below) = (Cell::from_index(index, self.columns + 1), self.columns + 1);
        let neighbours = [
            (at.row > 0).then(|| index - below),
            (at.row + 1 < self.rows).then(|| index + below),
            (at.column > 0).then(|| index - 1),
            (at.column + 1 < self.columns).then(|| index + 1),
        ];
        for (neighbour, lowest) in neighbours.into_iter().zip(lowest) {
            if let Some(neighbour) = neighbour {
                report(neighbour, lowest);
            }
        }
    }

    /// The tile that stores a border of tile `index`. Sides count top, bottom, left, right.
    #[inline(always)]
    fn keeper(&self, index: usize, side: usize) -> usize {
        index + [0, self.columns + 1, 0, 1][side]
    }
}
