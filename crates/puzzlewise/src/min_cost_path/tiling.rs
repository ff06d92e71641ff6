//! How a grid is cut into tiles.
//!
//! Neighbouring tiles share as many rows or columns as a step can cross, so every step lies inside
//! some tile. On a grid that wraps, the last tile of a row also holds the first columns.

use super::graph::Graph;
use super::vectors::SIDE;
use crate::Cell;

/// Tiles are numbered row by row, with a spare one at the end of each row, and a spare row.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    /// The rows or columns that two tiles share.
    pub overlap: usize,
    /// The distance from one tile to the next.
    pub stride: usize,
    tiles_down: usize,
    tiles_across: usize,
    rows: usize,
    columns: usize,
    wraps: bool,
}

impl Tiling {
    #[inline]
    pub fn new(graph: &Graph<'_>) -> Self {
        let (rows, columns, wraps) = (graph.grid.rows(), graph.grid.columns(), graph.wraps);
        let (overlap, stride) = (graph.moves.reach(), SIDE - graph.moves.reach());
        let along = |cells: usize| cells.saturating_sub(overlap).div_ceil(stride).max(1);
        let (tiles_down, tiles_across) =
            (along(rows), along(columns + overlap * usize::from(wraps)));
        Self { overlap, stride, tiles_down, tiles_across, rows, columns, wraps }
    }

    pub fn tiles(self) -> impl Iterator<Item = usize> {
        let row = move |row| (0..self.tiles_across).map(move |column| self.tile_at(row, column));
        (0..self.tiles_down).flat_map(row)
    }

    /// With the spare ones.
    pub fn count(&self) -> usize {
        self.tile_at(self.tiles_down + 1, 0)
    }

    #[inline(always)]
    fn tile_at(&self, row: usize, column: usize) -> usize {
        row * (self.tiles_across + 1) + column
    }

    #[inline(always)]
    pub fn place(&self, tile: usize) -> Place {
        let (index, per_row) = (tile as u32, self.tiles_across as u32 + 1);
        let (row, column) = ((index / per_row) as usize, (index % per_row) as usize);
        let top_left = Cell::new(row * self.stride, column * self.stride);
        let (height, width) = (self.rows - top_left.row, self.columns - top_left.column);
        let (is_last, below) = (column + 1 == self.tiles_across, self.tile_at(row + 1, column));
        let right = if is_last && self.wraps { tile - column } else { tile + 1 };
        let left = if column > 0 { tile - 1 } else { tile + self.tiles_across - 1 };
        Place {
            tile,
            top_left,
            corner: top_left.row * self.columns + top_left.column,
            height: SIDE.min(height),
            width: SIDE.min(width),
            far_borders: [self.stride, if is_last && self.wraps { width } else { self.stride }],
            owners: [tile, below, tile, right],
            neighbours: [
                (row > 0).then(|| self.tile_at(row - 1, column)),
                (row + 1 < self.tiles_down).then_some(below),
                (column > 0 || self.wraps).then_some(left),
                (!is_last || self.wraps).then_some(right),
            ],
        }
    }

    /// The tiles that hold `cell`, with its position in each: two on a border, and four at a corner.
    #[inline]
    pub fn locate(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> + Clone + use<> {
        let along = |place: usize, tiles: usize| {
            let last = if self.overlap == 1 { place / (SIDE - 1) } else { place / (SIDE - 2) };
            last - usize::from(last > 0 && place - last * self.stride < self.overlap)
                ..tiles.min(last + 1)
        };
        let is_held_again = self.wraps && cell.column < self.overlap;
        let (mut found, mut count) = ([(0, cell); 6], 0);
        for column in [cell.column, cell.column + self.columns]
            .into_iter()
            .take(1 + usize::from(is_held_again))
        {
            for down in along(cell.row, self.tiles_down) {
                for across in along(column, self.tiles_across) {
                    let within =
                        Cell::new(cell.row - down * self.stride, column - across * self.stride);
                    (found[count], count) = ((self.tile_at(down, across), within), count + 1);
                }
            }
        }
        (0..count).map(move |index| found[index])
    }

    /// From 0 to 3, for the tile in which `cell` lies `within`. The four around a corner differ in it.
    #[inline(always)]
    pub fn parity(&self, cell: Cell, within: Cell) -> usize {
        // One stride is odd, and the other is twice an odd number.
        let bit =
            |place: usize, within: usize| place.wrapping_sub(within) >> (self.overlap - 1) & 1;
        2 * bit(cell.row, within.row) + bit(cell.column, within.column)
    }
}

/// Where a tile lies. Its sides are in the order top, bottom, left, right.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub tile: usize,
    pub top_left: Cell,
    /// The index of that cell.
    pub corner: usize,
    /// Of the part that is inside the grid, and does not wrap around.
    pub height: usize,
    pub width: usize,
    /// The row at which the bottom border begins, and the column at which the right one does.
    pub far_borders: [usize; 2],
    /// For each side, the tile that has this border at its top or left.
    pub owners: [usize; 4],
    pub neighbours: [Option<usize>; 4],
}
