use std::fmt;

use crate::{Error, Number};

/// Small enough that a cell's index fits a `u32`, and any total of cells an `i128`.
const MAX_CELLS: usize = 1_000_000_000;

/// A position in a grid, counted from 0 at the top left. Prints as `[row, column]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    pub(crate) fn from_index(index: usize, columns: usize) -> Self {
        Self::new(index / columns, index % columns)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.column)
    }
}

/// A borrowed view of a rectangle of numbers, of any [`Element`] type.
///
/// ```
/// use puzzlewise::{Cell, Grid, Number};
///
/// let grid = Grid::new(&[1, 2, 3, 4, 5, 6], 2, 3)?;
/// assert_eq!(grid.get(Cell::new(1, 0)), Some(Number::Integer(4)));
/// # Ok::<(), puzzlewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Grid<'a> {
    cells: Cells<'a>,
    rows: usize,
    columns: usize,
}

impl<'a> Grid<'a> {
    /// Views `cells` as `rows` rows of `columns` cells, one row after another.
    ///
    /// # Errors
    ///
    /// - [`Error::NoCells`] if `rows` or `columns` is 0.
    /// - [`Error::GridTooLarge`] if their product is over 10⁹.
    /// - [`Error::GridShape`] if their product is not the length of `cells`.
    pub fn new<T: Element>(cells: &'a [T], rows: usize, columns: usize) -> Result<Self, Error> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::NoCells { rows: rows as u64, columns: columns as u64 }),
            count if count > MAX_CELLS => Err(Error::GridTooLarge { rows, columns }),
            count if count == cells.len() => Ok(Self { cells: T::wrap(cells), rows, columns }),
            _ => Err(Error::GridShape { rows, columns, count: cells.len() }),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The value of `cell`, or `None` if it is outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Number> {
        (cell.row < self.rows && cell.column < self.columns)
            .then(|| self.at(cell.row * self.columns + cell.column))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.columns
    }

    /// The value at a row-major index, which must be inside the grid.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Number {
        self.cells.at(index)
    }
}

/// A type that a [`Grid`] can hold: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
///
/// The trait is sealed: no other type can implement it.
pub trait Element: Copy + Into<Number> + Sealed {}

// `Sealed` and `Cells` are `pub` because `Element` mentions them, but neither is exported.
pub trait Sealed: Sized {
    #[doc(hidden)]
    fn wrap(cells: &[Self]) -> Cells<'_>;
}

macro_rules! elements {
    ($($variant:ident($element:ty)),*) => {
        /// An enum rather than a type parameter, so that each solver is compiled once.
        #[derive(Debug, Clone, Copy)]
        pub enum Cells<'a> {
            $($variant(&'a [$element])),*
        }

        impl Cells<'_> {
            #[inline]
            fn at(self, index: usize) -> Number {
                match self {
                    $(Self::$variant(cells) => cells[index].into()),*
                }
            }
        }

        $(
            impl Element for $element {}

            impl Sealed for $element {
                fn wrap(cells: &[Self]) -> Cells<'_> {
                    Cells::$variant(cells)
                }
            }
        )*
    };
}

elements! {
    U8(u8), U16(u16), U32(u32), U64(u64), I8(i8), I16(i16), I32(i32), I64(i64), F32(f32), F64(f64)
}
