//! A smooth function of the cell, for each edge, held in little memory.
//!
//! A square is cut in four until interpolation between its corners is close enough. The smallest
//! squares that still fail, as at the rim of a map of the world, list a value for every cell.

use crate::min_cost_path::vectors::{COLUMNS, Padded, SIDE};
use crate::{Cell, Grid};

/// The sides of the smallest square, and of the largest. A tile that lies in two squares is slow.
const BLOCK: usize = 8;
const LARGEST: usize = 256 * BLOCK;

/// The relative error that is allowed in a block, and in a larger square.
const BLOCK_TOLERANCE: f64 = 4e-4;
const TOLERANCE: f64 = 3e-4;

#[derive(Clone)]
pub(super) struct Patches {
    rows: usize,
    columns: usize,
    /// For each block, row by row, its place in `patches`.
    blocks: Vec<u32>,
    patches: Vec<Patch>,
}

#[derive(Clone)]
struct Patch {
    top_left: Cell,
    side: usize,
    values: Values,
}

/// There is an item for each edge.
#[derive(Clone)]
enum Values {
    /// The value at the top left, and what a row, a column and their product add to it.
    Bilinear(Box<[[f64; 4]]>),
    Listed(Box<[[[f32; BLOCK]; BLOCK]]>),
    Unknown,
}

/// A tile within a patch that interpolates.
pub(in crate::min_cost_path) struct Bilinear<'a> {
    /// Those of [`Values::Bilinear`].
    pub terms: &'a [[f64; 4]],
    /// The tile's place in the patch.
    pub top: f64,
    pub left: f64,
}

struct Builder<'a> {
    grid: Grid<'a>,
    measure: &'a dyn Fn(Cell, usize) -> f64,
    patches: Patches,
    extremes: Vec<[f64; 2]>,
}

impl Patches {
    /// Also gives the least and the greatest finite value of each edge.
    pub fn new(
        grid: Grid<'_>,
        edges: usize,
        measure: &dyn Fn(Cell, usize) -> f64,
    ) -> (Self, Vec<[f64; 2]>) {
        let (rows, columns) = (grid.rows(), grid.columns());
        let blocks = vec![0; rows.div_ceil(BLOCK) * columns.div_ceil(BLOCK)];
        let unknown = Patch { top_left: Cell::new(0, 0), side: 0, values: Values::Unknown };
        let patches = Self { rows, columns, blocks, patches: vec![unknown] };
        let extremes = vec![[f64::INFINITY, f64::NEG_INFINITY]; edges];
        let mut builder = Builder { grid, measure, patches, extremes };
        cells(Cell::new(0, 0), [rows, columns], LARGEST).for_each(|it| builder.cover(it, LARGEST));
        (builder.patches, builder.extremes)
    }

    #[inline(always)]
    fn block_of(&self, cell: Cell) -> usize {
        cell.row / BLOCK * self.columns.div_ceil(BLOCK) + cell.column / BLOCK
    }

    #[inline(always)]
    fn patch_of(&self, cell: Cell) -> &Patch {
        &self.patches[self.blocks[self.block_of(cell)] as usize]
    }

    pub fn at(&self, cell: Cell, edge: usize) -> f64 {
        let mut value = [0.0];
        self.patch_of(cell).read(cell, edge, &mut value);
        value[0]
    }

    /// `None` unless the tile lies in one patch that interpolates.
    #[inline(always)]
    pub fn bilinear(&self, top_left: Cell) -> Option<Bilinear<'_>> {
        let patch = self.patch_of(top_left);
        let Values::Bilinear(terms) = &patch.values else { return None };
        let (top, left) =
            (top_left.row - patch.top_left.row, top_left.column - patch.top_left.column);
        let is_inside = top.max(left) + SIDE <= patch.side
            && top_left.row + SIDE <= self.rows
            && top_left.column + SIDE <= self.columns;
        is_inside.then_some(Bilinear { terms, top: top as u32 as f64, left: left as u32 as f64 })
    }

    #[inline(always)]
    pub fn read_tile(&self, top_left: Cell, edge: usize, to: &mut Padded) {
        if let Some(Bilinear { terms, top, left }) = self.bilinear(top_left) {
            for (row, line) in COLUMNS.iter().zip(to.rows_mut()) {
                let [start, slope] = ramp(terms[edge], top + row);
                line.iter_mut()
                    .zip(&COLUMNS)
                    .for_each(|(value, column)| *value = start + slope * (left + column));
            }
            return;
        }
        let (height, mut lane) = (SIDE.min(self.rows - top_left.row), 0);
        while lane < SIDE {
            let column = (top_left.column + lane) % self.columns;
            let width = (BLOCK - column % BLOCK).min(self.columns - column).min(SIDE - lane);
            for row in 0..height {
                let (cell, mut run) = (Cell::new(top_left.row + row, column), [0.0; BLOCK]);
                self.patch_of(cell).read(cell, edge, &mut run);
                let line = &mut to.0[row * SIDE + lane..][..BLOCK];
                for (place, (value, new)) in line.iter_mut().zip(run).enumerate() {
                    *value = if place < width { new } else { *value };
                }
            }
            lane += width;
        }
    }
}

impl Patch {
    /// The values of a row from `cell` on. Those past the patch mean nothing.
    #[inline(always)]
    fn read<const N: usize>(&self, cell: Cell, edge: usize, values: &mut [f64; N]) {
        let (row, column) = (cell.row - self.top_left.row, cell.column - self.top_left.column);
        match &self.values {
            Values::Bilinear(terms) => {
                let [start, slope] = ramp(terms[edge], row as u32 as f64);
                for (lane, value) in (0_u8..).map(f64::from).zip(values) {
                    *value = start + slope * (column as u32 as f64 + lane);
                }
            }
            Values::Listed(listed) => {
                values
                    .iter_mut()
                    .zip(&listed[edge][row][column..])
                    .for_each(|it| *it.0 = (*it.1).into());
            }
            Values::Unknown => *values = [f64::INFINITY; N],
        }
    }
}

/// The value at the start of a row, and what each column adds to it.
#[inline(always)]
fn ramp([first, per_row, per_column, twist]: [f64; 4], row: f64) -> [f64; 2] {
    [first + per_row * row, per_column + twist * row]
}

impl Builder<'_> {
    fn cover(&mut self, top_left: Cell, side: usize) {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let size = [side.min(rows - top_left.row), side.min(columns - top_left.column)];
        let tolerance = if side == BLOCK { BLOCK_TOLERANCE } else { TOLERANCE };
        let edges = 0..self.extremes.len();
        let fitted = edges.clone().map(|edge| self.fit(top_left, size, edge, tolerance)).collect();
        // A step reaches up to two cells from its anchor.
        let mut around = cells(top_left, [BLOCK + 2; 2], 1);
        let values = match fitted {
            Some(terms) => Values::Bilinear(terms),
            None if side > BLOCK => {
                return cells(top_left, size, side / 2).for_each(|it| self.cover(it, side / 2));
            }
            None if around.all(|cell| self.grid.get(cell).is_none()) => return,
            None => Values::Listed(edges.map(|edge| self.list(top_left, edge)).collect()),
        };
        for cell in cells(top_left, size, BLOCK) {
            let block = self.patches.block_of(cell);
            self.patches.blocks[block] = self.patches.patches.len() as u32;
        }
        self.patches.patches.push(Patch { top_left, side, values });
    }

    /// The terms that join the corners, if they hold at the middle and at the middle of each side.
    fn fit(
        &mut self,
        top_left: Cell,
        size: [usize; 2],
        edge: usize,
        tolerance: f64,
    ) -> Option<[f64; 4]> {
        let [bottom, right] = size.map(|side| side - 1);
        let at = |row, column| {
            Some((self.measure)(top_left.plus(Cell::new(row, column)), edge))
                .filter(|it| it.is_finite())
        };
        let corners @ [first, across, below, far] =
            [at(0, 0)?, at(0, right)?, at(bottom, 0)?, at(bottom, right)?];
        let [height, width] = [bottom, right].map(|steps| steps.max(1) as f64);
        let twist = (far - below - across + first) / (height * width);
        let (per_row, per_column) = ((below - first) / height, (across - first) / width);
        let (middle, centre) = (bottom / 2, right / 2);
        for (row, column) in
            [(middle, centre), (0, centre), (bottom, centre), (middle, 0), (middle, right)]
        {
            let (value, row, column) = (at(row, column)?, row as f64, column as f64);
            let guess = first + per_row * row + (per_column + twist * row) * column;
            if (guess - value).abs() > tolerance * value {
                return None;
            }
        }
        // Rounding could take a value that is next to nothing below 0.
        let is_even = corners.iter().all(|&corner| (0.5 * first..2.0 * first).contains(&corner));
        is_even.then(|| {
            corners.into_iter().for_each(|corner| self.note(edge, corner));
            [first, per_row, per_column, twist]
        })
    }

    fn list(&mut self, top_left: Cell, edge: usize) -> [[f32; BLOCK]; BLOCK] {
        let mut values = [[f32::INFINITY; BLOCK]; BLOCK];
        for within in cells(Cell::new(0, 0), [BLOCK; 2], 1) {
            if self.grid.index_of(top_left.plus(within)).is_some() {
                let value = (self.measure)(top_left.plus(within), edge) as f32;
                values[within.row][within.column] = value;
                self.note(edge, value.into());
            }
        }
        values
    }

    fn note(&mut self, edge: usize, value: f64) {
        let [low, high] = &mut self.extremes[edge];
        if value.is_finite() {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
}

/// Every `stride`th row and column of a rectangle.
fn cells(top_left: Cell, [rows, columns]: [usize; 2], stride: usize) -> impl Iterator<Item = Cell> {
    (0..rows).step_by(stride).flat_map(move |row| {
        (0..columns).step_by(stride).map(move |column| top_left.plus(Cell::new(row, column)))
    })
}
