//! Lengths of steps that change from place to place, as on the Earth.

use std::fmt;

use super::patches::Patches;
use crate::min_cost_path::Moves;
use crate::min_cost_path::steps::{EDGES, edge_of, ends_of};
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
    /// For each edge, its length in each row.
    Rows(Vec<Vec<f64>>),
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
        Self { rows: grid.rows(), columns: grid.columns(), ranges, table: Table::Rows(lengths) }
    }

    /// For lengths that change smoothly in any direction. Most are interpolated, to within 0.05%.
    /// Those far from every open cell of `grid` may be left out.
    pub fn sampled(grid: Grid<'_>, moves: Moves, distance: impl Fn(Cell, Cell) -> f64) -> Self {
        let measure = |anchor, edge| length(&distance, anchor, edge);
        let (patches, extremes) = Patches::new(grid, moves.edge_count(), &measure);
        let ranges = extremes.into_iter().map(|extremes| range(extremes.into_iter())).collect();
        Self { rows: grid.rows(), columns: grid.columns(), ranges, table: Table::Patches(patches) }
    }

    /// That of `step`, from its anchor.
    pub(in crate::min_cost_path) fn at(&self, anchor: Cell, step: usize) -> f64 {
        match &self.table {
            Table::Rows(lengths) => lengths[edge_of(step)][anchor.row],
            Table::Patches(patches) => patches.at(anchor, edge_of(step)),
        }
    }

    /// The same for each cell of a tile. Columns past the grid wrap around, and rows past it are skipped.
    #[inline(always)]
    pub(in crate::min_cost_path) fn read_tile(&self, top_left: Cell, step: usize, to: &mut Padded) {
        match &self.table {
            Table::Rows(lengths) => {
                let lengths = lengths[edge_of(step)][top_left.row..].iter().take(SIDE);
                for (line, &length) in to.0.as_chunks_mut().0.iter_mut().zip(lengths) {
                    *line = [length; SIDE];
                }
            }
            Table::Patches(patches) => patches.read_tile(top_left, edge_of(step), to),
        }
    }
}

fn length(distance: &impl Fn(Cell, Cell) -> f64, anchor: Cell, edge: usize) -> f64 {
    let [from, to] = ends_of(EDGES[edge]).map(|end| anchor.plus(end));
    Some(distance(from, to)).filter(|it| (0.0..=1e100).contains(it)).unwrap_or(f64::INFINITY)
}

fn range(lengths: impl Iterator<Item = f64>) -> [f64; 2] {
    let finite = lengths.filter(|length| length.is_finite());
    finite.fold([1e100, 0.0], |[low, high], length| [length.min(low), length.max(high)])
}
