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
/// Some cells may be walls: those that are +∞ or not a number, and those that
/// [`with_wall`](Self::with_wall) or [`with_mask`](Self::with_mask) marks.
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
    pub(crate) cells: Cells<'a>,
    rows: usize,
    columns: usize,
    /// As a cell of this grid would hold it.
    wall: Option<Number>,
    mask: Option<&'a [bool]>,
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
            count if count == cells.len() => {
                Ok(Self { cells: T::wrap(cells), rows, columns, wall: None, mask: None })
            }
            _ => Err(Error::GridShape { rows, columns, count: cells.len() }),
        }
    }

    /// Makes a wall of every cell that equals `value`, in place of any value given before.
    /// For a grid of floats, `value` is first rounded to the grid's type.
    #[must_use]
    pub fn with_wall(self, value: impl Into<Number>) -> Self {
        let wall = match (self.cells, value.into()) {
            (Cells::F32(_), value) => Some((value.to_f64() as f32).into()),
            (Cells::F64(_), value) => Some(value.to_f64().into()),
            (_, Number::Float(value)) => {
                (value.fract() == 0.0).then_some(Number::Integer(value as i128))
            }
            (_, whole) => Some(whole),
        };
        Self { wall, ..self }
    }

    /// Makes a wall of every cell that is `true` in `mask`, in place of any mask given before.
    ///
    /// # Errors
    ///
    /// [`Error::GridShape`] if `mask` is not as long as the cells.
    pub fn with_mask(self, mask: &'a [bool]) -> Result<Self, Error> {
        let Self { rows, columns, .. } = self;
        if mask.len() != self.cell_count() {
            return Err(Error::GridShape { rows, columns, count: mask.len() });
        }
        Ok(Self { mask: Some(mask), ..self })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The value of `cell`, or `None` if it is a wall or outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Number> {
        self.at(self.index_of(cell)?)
    }

    #[inline]
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns)
            .then(|| cell.row * self.columns + cell.column)
    }

    pub(crate) fn holds_integers(&self) -> bool {
        !matches!(self.cells, Cells::F32(_) | Cells::F64(_))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.columns
    }

    /// Puts `mark` in `marks` wherever the wall value or the mask applies to `cells`, which are
    /// this grid's from index `start`.
    #[inline(always)]
    pub(crate) fn mark_walls<T: Element, M: Copy>(
        &self,
        cells: &[T],
        start: usize,
        marks: &mut [M],
        mark: M,
    ) {
        if let Some(wall) = self.wall.and_then(T::exactly) {
            for (place, &cell) in marks.iter_mut().zip(cells) {
                *place = if cell == wall { mark } else { *place };
            }
        }
        if let Some(mask) = self.mask {
            for (place, &is_wall) in marks.iter_mut().zip(&mask[start..start + cells.len()]) {
                *place = if is_wall { mark } else { *place };
            }
        }
    }

    /// The value at a row-major index, which must be inside the grid, or `None` for a wall.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<Number> {
        let value = self.cells.at(index);
        let is_wall = matches!(value, Number::Float(x) if x.is_nan() || x == f64::INFINITY)
            || self.wall == Some(value)
            || self.mask.is_some_and(|mask| mask[index]);
        (!is_wall).then_some(value)
    }
}

/// A type that a [`Grid`] can hold: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
///
/// The trait is sealed: no other type can implement it.
pub trait Element: Copy + Into<Number> + Sealed {}

// `Sealed` and `Cells` are `pub` because `Element` mentions them, but neither is exported.
pub trait Sealed: Sized + PartialEq {
    #[doc(hidden)]
    fn wrap(cells: &[Self]) -> Cells<'_>;

    /// The element that is exactly `number`, if there is one.
    #[doc(hidden)]
    fn exactly(number: Number) -> Option<Self>;

    #[doc(hidden)]
    fn nearest_f64(self) -> f64;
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

            #[inline(always)]
            pub(crate) fn visit(self, visitor: impl Visitor) {
                match self {
                    $(Self::$variant(cells) => visitor.visit(cells)),*
                }
            }
        }

        $(
            impl Element for $element {}

            impl Sealed for $element {
                fn wrap(cells: &[Self]) -> Cells<'_> {
                    Cells::$variant(cells)
                }

                #[inline]
                fn exactly(number: Number) -> Option<Self> {
                    let nearest = match number {
                        Number::Integer(value) => value as Self,
                        Number::Float(value) => value as Self,
                    };
                    (Number::from(nearest) == number).then_some(nearest)
                }

                #[inline(always)]
                fn nearest_f64(self) -> f64 {
                    self as f64
                }
            }
        )*
    };
}

elements! {
    U8(u8), U16(u16), U32(u32), U64(u64), I8(i8), I16(i16), I32(i32), I64(i64), F32(f32), F64(f64)
}

/// A loop that is compiled for each type of cell.
pub(crate) trait Visitor {
    fn visit<T: Element>(self, cells: &[T]);
}
