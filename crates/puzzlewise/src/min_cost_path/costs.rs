//! Reading the costs of a grid of any type: one at a time, or many as `f64`, so that no engine is generic.

use fearless_simd::dispatch;

use super::graph::Graph;
use super::memory::prefetch;
use super::vectors::SIDE;
use super::walls::Walls;
use crate::grid::Visitor;
use crate::{Cell, Element, Grid, Number};

pub(super) const WALL: f64 = f64::INFINITY;

/// A way to read single cells.
pub(super) trait Costs: Copy {
    /// `None` for a wall.
    fn at(self, index: usize) -> Option<Number>;
}

impl Costs for &Grid<'_> {
    #[inline(always)]
    fn at(self, index: usize) -> Option<Number> {
        Grid::at(self, index)
    }
}

/// A grid whose open cells all cost the same. Its bits are quicker to read than its cells.
#[derive(Clone, Copy)]
pub(super) struct Uniform<'a> {
    pub walls: &'a Walls,
    pub cost: Number,
}

impl Costs for Uniform<'_> {
    #[inline(always)]
    fn at(self, index: usize) -> Option<Number> {
        (!self.walls.contains(index)).then_some(self.cost)
    }
}

impl Graph<'_> {
    /// Fills `tile` with what the search takes its cells to cost. A wall is [`WALL`].
    #[inline]
    pub fn read_costs(&self, top_left: Cell, tile: &mut [[f64; SIDE]; SIDE]) {
        self.read_tile(&self.grid, top_left, tile);
        if self.is_free {
            tile.as_flattened_mut().iter_mut().for_each(|cost| *cost += 1.0);
        }
    }

    /// Fills `tile` from any grid of this shape. What lies outside the grid is [`WALL`] too.
    #[inline]
    pub fn read_tile(&self, grid: &Grid<'_>, top_left: Cell, tile: &mut [[f64; SIDE]; SIDE]) {
        let height = SIDE.min(grid.rows() - top_left.row);
        let (corner, width) = (self.index(top_left), SIDE.min(grid.columns() - top_left.column));
        if height < SIDE || width < SIDE {
            *tile = [[WALL; SIDE]; SIDE];
        }
        let rows = &mut tile[..height];
        dispatch!(self.level, _ => grid.cells.visit(ReadRows { grid, corner, width, rows }));
        if self.wraps && width < SIDE {
            for (row, line) in (top_left.row..).zip(&mut tile[..height]) {
                for (column, value) in line[width..].iter_mut().take(self.moves.reach()).enumerate()
                {
                    *value = grid.get(Cell::new(row, column)).map_or(WALL, Number::to_f64);
                }
            }
        }
    }

    /// Fills `costs` from the cells that begin at index `start`.
    #[inline]
    pub fn read_line(&self, start: usize, costs: &mut [f64]) {
        let grid = &self.grid;
        dispatch!(self.level, _ => grid.cells.visit(ReadLine { grid, start, costs }));
    }

    /// Starts to fetch the rectangle of cells whose top left has the index `corner`.
    #[inline]
    pub fn prefetch_costs(&self, corner: usize, height: usize, width: usize) {
        let prefetch = || Prefetch { corner, columns: self.grid.columns(), height, width };
        self.grid.cells.visit(prefetch());
        if let Some(heights) = &self.terrain.heights {
            heights.cells.visit(prefetch());
        }
    }
}

struct ReadRows<'a> {
    grid: &'a Grid<'a>,
    corner: usize,
    width: usize,
    rows: &'a mut [[f64; SIDE]],
}

impl Visitor for ReadRows<'_> {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        // With the width a constant, the loops below become a few vector instructions.
        match self.width {
            SIDE => self.fill(cells, SIDE),
            width => self.fill(cells, width),
        }
    }
}

impl ReadRows<'_> {
    #[inline(always)]
    fn fill<T: Element>(self, cells: &[T], width: usize) {
        let start = |offset: usize| self.corner + offset * self.grid.columns();
        // This loop is kept short, so that the processor waits for many rows at once.
        for (offset, row) in self.rows.iter_mut().enumerate() {
            let cells = &cells[start(offset)..][..width];
            match cells.first_chunk::<SIDE>() {
                // A copy cannot overlap the row. Without one, the compiler converts cell by cell.
                Some(&copy) => convert(&copy, row),
                None => convert(cells, row),
            }
        }
        if self.grid.has_marked_walls() {
            for (offset, row) in self.rows.iter_mut().enumerate() {
                let start = start(offset);
                self.grid.mark_walls(&cells[start..][..width], start, &mut row[..width], WALL);
            }
        }
    }
}

struct ReadLine<'a> {
    grid: &'a Grid<'a>,
    start: usize,
    costs: &'a mut [f64],
}

impl Visitor for ReadLine<'_> {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        let cells = &cells[self.start..][..self.costs.len()];
        convert(cells, self.costs);
        self.grid.mark_walls(cells, self.start, self.costs, WALL);
    }
}

#[inline(always)]
fn convert<T: Element>(cells: &[T], costs: &mut [f64]) {
    for (cost, &cell) in costs.iter_mut().zip(cells) {
        let value = cell.nearest_f64();
        *cost = if value < WALL { value } else { WALL };
    }
}

struct Prefetch {
    corner: usize,
    columns: usize,
    height: usize,
    width: usize,
}

impl Visitor for Prefetch {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        prefetch(cells, self.corner, self.columns, self.height, self.width);
    }
}
