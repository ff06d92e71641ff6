//! Reading a grid of any type as `f64`, many cells at a time, so that no engine is generic.

use fearless_simd::{Level, dispatch};

use crate::grid::{Cells, Visitor};
use crate::{Element, Grid, Number};

pub(super) const WALL: f64 = f64::INFINITY;

/// A dearer cost is read as this, so that no total overflows and passes for a wall.
pub(super) const CEILING: f64 = 1e290;

/// How many cells a pass over the grid reads at once.
const RUN: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Costs<'a> {
    grid: Grid<'a>,
    pub level: Level,
}

impl<'a> Costs<'a> {
    pub fn new(grid: Grid<'a>, level: Level) -> Self {
        Self { grid, level }
    }

    /// Fills the first `width` places of each of `rows` from a row of the grid, starting at the cell
    /// with index `corner`. A wall is [`WALL`].
    #[inline]
    pub fn read<const N: usize>(&self, corner: usize, width: usize, rows: &mut [[f64; N]]) {
        let grid = &self.grid;
        dispatch!(self.level, _ => grid.cells.visit(Block { grid, corner, width, rows }));
    }

    pub fn first_negative(&self) -> Option<(usize, Number)> {
        if matches!(self.grid.cells, Cells::U8(_) | Cells::U16(_) | Cells::U32(_) | Cells::U64(_)) {
            return None;
        }
        let (count, mut run) = (self.grid.cell_count(), [[0.0; RUN]]);
        let start = (0..count).step_by(RUN).find(|&start| {
            self.read(start, RUN.min(count - start), &mut run);
            dispatch!(self.level, _ => run[0].iter().fold(false, |any, &cost| any | (cost < 0.0)))
        })?;
        (start..count)
            .find_map(|index| Some((index, self.grid.at(index).filter(|cost| cost.is_negative())?)))
    }
}

struct Block<'a, const N: usize> {
    grid: &'a Grid<'a>,
    corner: usize,
    width: usize,
    rows: &'a mut [[f64; N]],
}

impl<const N: usize> Visitor for Block<'_, N> {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        // With the width a constant, the loops below become a few vector instructions.
        match self.width {
            width if width == N => self.fill(cells, N),
            width => self.fill(cells, width),
        }
    }
}

impl<const N: usize> Block<'_, N> {
    #[inline(always)]
    fn fill<T: Element>(self, cells: &[T], width: usize) {
        for (offset, row) in self.rows.iter_mut().enumerate() {
            let start = self.corner + offset * self.grid.columns();
            let (row, cells) = (&mut row[..width], &cells[start..start + width]);
            for (cost, &cell) in row.iter_mut().zip(cells) {
                let value = cell.nearest_f64();
                let capped = if value > CEILING { CEILING } else { value };
                *cost = if value < WALL { capped } else { WALL };
            }
            self.grid.mark_walls(cells, start, row, WALL);
        }
    }
}
