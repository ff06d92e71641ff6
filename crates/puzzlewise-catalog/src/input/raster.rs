//! A grid that owns its cells.

use std::ops::Range;

use puzzlewise::{Cell, Error, Grid, Number};
use puzzlewise_text::Numeral;

macro_rules! cells {
    ($($variant:ident($element:ty)),*) => {
        #[derive(Debug)]
        pub enum Cells {
            $($variant(Vec<$element>)),*
        }

        impl Cells {
            fn view(&self, rows: usize, columns: usize) -> Result<Grid<'_>, Error> {
                match self {
                    $(Self::$variant(cells) => Grid::new(cells, rows, columns)),*
                }
            }

            /// Does nothing, and says so, if the cells' type cannot hold `value`.
            fn try_fill(&mut self, run: Range<usize>, value: Number) -> bool {
                match self {
                    $(Self::$variant(cells) => {
                        let (cell, float) = (value.to_f64() as $element, value.to_f64());
                        let fits = Number::from(cell).to_f64() == float;
                        fits.then(|| cells[run].fill(cell)).is_some()
                    })*
                }
            }

            /// They must be below 2^63 if they stay integers.
            fn widened(&self, to_floats: bool) -> Self {
                match self {
                    $(
                        Self::$variant(cells) if to_floats => Self::F64(cells.iter().map(|&it| it as f64).collect()),
                        Self::$variant(cells) => Self::I64(cells.iter().map(|&it| it as i64).collect()),
                    )*
                }
            }

            fn keep_columns(&mut self, kept: usize, columns: usize) {
                match self {
                    $(Self::$variant(cells) => keep_columns(cells, kept, columns)),*
                }
            }
        }

        $(impl From<Vec<$element>> for Cells {
            fn from(cells: Vec<$element>) -> Self {
                Self::$variant(cells)
            }
        })*
    };
}

cells! {
    U8(u8), U16(u16), U32(u32), U64(u64), I8(i8), I16(i16), I32(i32), I64(i64), F32(f32), F64(f64)
}

#[derive(Debug)]
pub struct Raster {
    cells: Cells,
    rows: usize,
    columns: usize,
    /// Empty if no cell is masked.
    mask: Vec<bool>,
    walls: Vec<Number>,
    /// What the user should be told of how it was read.
    pub note: Option<String>,
}

impl Raster {
    pub fn new(cells: Cells, rows: usize, columns: usize, mask: Vec<bool>) -> Result<Self, Error> {
        let grid = cells.view(rows, columns)?;
        if !mask.is_empty() {
            grid.with_mask(&mask)?;
        }
        Ok(Self { cells, rows, columns, mask, walls: Vec::new(), note: None })
    }

    pub fn with_walls(self, walls: &[Numeral]) -> Self {
        let number = |&wall| match wall {
            Numeral::Whole(value) => Number::Integer(value),
            _ => Number::Float(wall.to_f64()),
        };
        Self { walls: walls.iter().map(number).collect(), ..self }
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Makes a wall of each cell that is `true` in `mask`, which has one for every cell.
    pub fn hide(&mut self, mut mask: Vec<bool>) {
        mask.iter_mut().zip(&self.mask).for_each(|(is_wall, was_wall)| *is_wall |= was_wall);
        // A search is faster without a mask.
        self.mask = if mask.contains(&true) { mask } else { Vec::new() };
    }

    /// Gives a `value` from 0 up, or `None` for a wall, to the cells with these indices.
    pub fn fill(&mut self, run: Range<usize>, value: Option<Number>) {
        // The value may be one that marked a wall.
        if !self.walls.is_empty() {
            let (grid, columns) = (self.grid(), self.columns);
            let row =
                |row| (0..columns).map(move |column| grid.get(Cell::new(row, column)).is_none());
            self.mask = (0..self.rows).flat_map(row).collect();
            self.walls.clear();
        }
        if value.is_none() || !self.mask.is_empty() {
            self.mask.resize(self.rows * self.columns, false);
            self.mask[run.clone()].fill(value.is_none());
        }
        if let Some(value) = value.filter(|&value| !self.cells.try_fill(run.clone(), value)) {
            let has_floats = matches!(self.cells, Cells::F32(_) | Cells::F64(_));
            self.cells = self.cells.widened(has_floats || matches!(value, Number::Float(_)));
            self.cells.try_fill(run, value);
        }
    }

    /// Drops the columns after the first `kept`.
    pub fn keep_columns(&mut self, kept: usize) {
        if kept < self.columns {
            self.cells.keep_columns(kept, self.columns);
            keep_columns(&mut self.mask, kept, self.columns);
            self.columns = kept;
        }
    }

    pub fn grid(&self) -> Grid<'_> {
        let grid = self.cells.view(self.rows, self.columns).expect("checked when it was made");
        grid.with_mask(&self.mask).unwrap_or(grid).with_walls(&self.walls)
    }
}

fn keep_columns<T>(cells: &mut Vec<T>, kept: usize, columns: usize) {
    let mut places = (0..columns).cycle();
    cells.retain(|_| places.next() < Some(kept));
}
