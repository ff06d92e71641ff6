//! Lengths of steps that change from place to place, as on the Earth.

use std::fmt;
use std::ops::Range;

use super::patches::{Bilinear, Patches};
use crate::min_cost_path::Moves;
use crate::min_cost_path::steps::{EDGES, STEPS, edge_of, ends_of};
use crate::min_cost_path::vectors::{Padded, SIDE};
use crate::{Cell, Grid};

/// The length of every step on one grid, for [`Terrain::lengths`](super::Terrain::lengths).
///
/// They come from a function that gives the distance between the centres of two cells. It may be
/// asked about cells just below or right of the grid. Where it gives no number from 0 to 10¹⁰⁰, the
/// step is forbidden.
#[derive(Clone)]
pub struct StepLengths {
    pub(in crate::min_cost_path) rows: usize,
    pub(in crate::min_cost_path) columns: usize,
    /// For each edge that is measured, its least and its greatest finite length.
    pub(in crate::min_cost_path) ranges: Vec<[f64; 2]>,
    table: Table,
}

#[derive(Clone)]
enum Table {
    /// For each edge, its length in each row. In a range of rows, all are finite and above 0.
    Rows(Vec<Vec<f64>>, Range<usize>),
    Patches(Patches),
}

impl fmt::Debug for StepLengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StepLengths").field("ranges", &self.ranges).finish_non_exhaustive()
    }
}

impl StepLengths {
    /// For lengths that are the same all along a row, as in longitude and latitude. They are exact.
    pub fn by_row(grid: Grid<'_>, moves: Moves, distance: impl Fn(Cell, Cell) -> f64) -> Self {
        let in_each_row = |edge| -> Vec<f64> {
            (0..grid.rows()).map(|row| length(&distance, Cell::new(row, 0), edge)).collect()
        };
        let lengths = Vec::from_iter((0..moves.edge_count()).map(in_each_row));
        let ranges = lengths.iter().map(|lengths| range(lengths.iter().copied())).collect();
        let is_usual =
            |row: &usize| lengths.iter().all(|it| it[*row] > 0.0 && it[*row].is_finite());
        let first = (0..grid.rows()).find(is_usual).unwrap_or(0);
        let usual = first..first + (first..grid.rows()).take_while(is_usual).count();
        Self {
            rows: grid.rows(),
            columns: grid.columns(),
            ranges,
            table: Table::Rows(lengths, usual),
        }
    }

    /// For lengths that change smoothly in any direction. Most are interpolated, to within 0.05%.
    /// Those far from every open cell of `grid` may be left out.
    pub fn sampled(grid: Grid<'_>, moves: Moves, distance: impl Fn(Cell, Cell) -> f64) -> Self {
        let measure = |anchor, edge| length(&distance, anchor, edge);
        let (patches, extremes) = Patches::new(grid, moves.edge_count(), &measure);
        let ranges = extremes.into_iter().map(|extremes| range(extremes.into_iter())).collect();
        Self { rows: grid.rows(), columns: grid.columns(), ranges, table: Table::Patches(patches) }
    }

    /// That of the step from a cell by so many rows and columns, if it is known and finite. The step
    /// may leave the grid at the bottom or the right, or wrap around at the left.
    pub fn get(&self, from: Cell, change: (isize, isize)) -> Option<f64> {
        let step = STEPS[..2 * self.ranges.len()].iter().position(|&step| step == change)?;
        let start = ends_of(step)[0];
        let row = from
            .row
            .checked_sub(start.row)
            .filter(|&row| row < self.rows && from.column < self.columns)?;
        let column = (from.column + 2 * self.columns - start.column) % self.columns;
        Some(self.at(Cell::new(row, column), step)).filter(|length| length.is_finite())
    }

    /// That of `step`, from its anchor.
    pub(in crate::min_cost_path) fn at(&self, anchor: Cell, step: usize) -> f64 {
        match &self.table {
            Table::Rows(lengths, _) => lengths[edge_of(step)][anchor.row],
            Table::Patches(patches) => patches.at(anchor, edge_of(step)),
        }
    }

    /// Those of the first four edges in a tile, if they are that simple, and are finite and above 0.
    #[inline(always)]
    pub(in crate::min_cost_path) fn in_tile(&self, top_left: Cell) -> Option<TileLengths<'_>> {
        match &self.table {
            Table::Rows(lengths, usual)
                if usual.start <= top_left.row && top_left.row + SIDE <= usual.end =>
            {
                let mut rows = [&[0.0; SIDE]; 4];
                for (rows, lengths) in rows.iter_mut().zip(&lengths[..4]) {
                    *rows = lengths[top_left.row..].first_chunk()?;
                }
                Some(TileLengths::Rows(rows))
            }
            Table::Rows(..) => None,
            Table::Patches(patches) => patches.bilinear(top_left).map(TileLengths::Bilinear),
        }
    }

    /// That of `step` for each cell of any tile. Columns past the grid wrap around, and rows past it are skipped.
    #[inline(always)]
    pub(in crate::min_cost_path) fn read_tile(&self, top_left: Cell, step: usize, to: &mut Padded) {
        match &self.table {
            Table::Rows(lengths, _) => {
                let lengths = lengths[edge_of(step)][top_left.row..].iter().take(SIDE);
                for (line, &length) in to.0.as_chunks_mut().0.iter_mut().zip(lengths) {
                    *line = [length; SIDE];
                }
            }
            Table::Patches(patches) => patches.read_tile(top_left, edge_of(step), to),
        }
    }
}

pub(in crate::min_cost_path) enum TileLengths<'a> {
    /// For each edge, its length in each row.
    Rows([&'a [f64; SIDE]; 4]),
    Bilinear(Bilinear<'a>),
}

fn length(distance: &impl Fn(Cell, Cell) -> f64, anchor: Cell, edge: usize) -> f64 {
    let [from, to] = ends_of(EDGES[edge]).map(|end| anchor.plus(end));
    Some(distance(from, to)).filter(|it| (0.0..=1e100).contains(it)).unwrap_or(f64::INFINITY)
}

fn range(lengths: impl Iterator<Item = f64>) -> [f64; 2] {
    let finite = lengths.filter(|length| length.is_finite());
    finite.fold([1e100, 0.0], |[low, high], length| [length.min(low), length.max(high)])
}
