use std::fmt;
use std::ops::ControlFlow;

use crate::progress::{Callback, Progress};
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

    #[inline(always)]
    pub(crate) fn plus(self, offset: Self) -> Self {
        Self::new(self.row + offset.row, self.column + offset.column)
    }

    /// Above or left of the grid, the row or the column wraps around to a huge number.
    #[inline(always)]
    pub(crate) fn moved(self, (down, right): (isize, isize)) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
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
/// [`with_wall`](Self::with_wall), [`with_walls`](Self::with_walls) or
/// [`with_mask`](Self::with_mask) marks.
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
    /// The value that marks a wall, converted to the type of the cells.
    wall: Option<Number>,
    /// More such values, as they were given.
    more_walls: &'a [Number],
    mask: Option<&'a [bool]>,
    callback: Option<Callback<'a>>,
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
                let cells = T::wrap(cells);
                Ok(Self {
                    cells,
                    rows,
                    columns,
                    wall: None,
                    more_walls: &[],
                    mask: None,
                    callback: None,
                })
            }
            _ => Err(Error::GridShape { rows, columns, count: cells.len() }),
        }
    }

    /// Makes a wall of every cell that equals `value`, in place of any value given before.
    /// For a grid of floats, `value` is first rounded to the grid's type.
    #[must_use]
    pub fn with_wall(self, value: impl Into<Number>) -> Self {
        Self { wall: self.as_cell(value.into()), ..self }
    }

    /// Makes a wall of every cell that equals one of `values`, in place of any list given before.
    /// They are rounded like the value of [`with_wall`](Self::with_wall), which still applies.
    #[must_use]
    pub fn with_walls(self, values: &'a [Number]) -> Self {
        Self { more_walls: values, ..self }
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

    /// Lets `callback` follow and stop any long work on this grid. It replaces any given before.
    ///
    /// A solver calls it often, on the solver's own thread, so it should return quickly. Its
    /// argument estimates the fraction of the grid that is done: from 0 to 1, and never
    /// decreasing during one call of a solver. The work may end before the fraction reaches 1,
    /// and short work makes no call at all. If `callback` returns `Break`, the solver returns
    /// [`Error::Interrupted`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use puzzlewise::{Error, Grid, surface_area};
    ///
    /// let stop_halfway =
    ///     |done| if done < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    /// let heights = vec![1; 1_000_000];
    /// let grid = Grid::new(&heights, 1000, 1000)?.with_progress(&stop_halfway);
    /// assert_eq!(surface_area::solve(grid), Err(Error::Interrupted));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_progress(self, callback: &'a (impl Fn(f64) -> ControlFlow<()> + Sync)) -> Self {
        Self { callback: Some(Callback(callback)), ..self }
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

    pub(crate) fn start_progress(&self) -> Progress<'a> {
        Progress::new(self.callback, self.cell_count())
    }

    pub(crate) fn holds_integers(&self) -> bool {
        !matches!(self.cells, Cells::F32(_) | Cells::F64(_))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn has_marked_walls(&self) -> bool {
        self.wall.is_some() || !self.more_walls.is_empty() || self.mask.is_some()
    }

    /// Puts `mark` in `marks` wherever a wall value or the mask applies to `cells`, which are
    /// this grid's from index `start`.
    #[inline(always)]
    pub(crate) fn mark_walls<T: Element, M: Copy>(
        &self,
        cells: &[T],
        start: usize,
        marks: &mut [M],
        mark: M,
    ) {
        for wall in [self.wall.as_slice(), self.more_walls].into_iter().flatten() {
            let Some(wall) = self.as_cell(*wall).and_then(T::exactly) else { continue };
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

    /// What a cell that equals `value` would hold.
    #[inline]
    fn as_cell(&self, value: Number) -> Option<Number> {
        match (self.cells, value) {
            (Cells::F32(_), value) => Some((value.to_f64() as f32).into()),
            (Cells::F64(_), value) => Some(value.to_f64().into()),
            (_, Number::Float(value)) => {
                (value.fract() == 0.0).then_some(Number::Integer(value as i128))
            }
            (_, integer) => Some(integer),
        }
    }

    /// The value at a row-major index, which must be inside the grid, or `None` for a wall.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Option<Number> {
        let value = self.cells.at(index);
        let is_wall = matches!(value, Number::Float(x) if x.is_nan() || x == f64::INFINITY)
            || self.wall == Some(value)
            || (!self.more_walls.is_empty() && self.is_among_more_walls(value))
            || self.mask.is_some_and(|mask| mask[index]);
        (!is_wall).then_some(value)
    }

    fn is_among_more_walls(&self, value: Number) -> bool {
        self.more_walls.iter().any(|&wall| self.as_cell(wall) == Some(value))
    }
}

/// A type that a [`Grid`] can hold: `u8` to `u64`, `i8` to `i64`, `f32` or `f64`.
///
/// The trait is sealed: no other type can implement it.
pub trait Element: Copy + Into<Number> + Sealed {}

// `Sealed` and `Cells` are `pub` because `Element` mentions them, but neither is exported.
pub trait Sealed: Sized + PartialOrd {
    /// The least and the greatest finite element.
    #[doc(hidden)]
    const RANGE: (Self, Self);

    #[doc(hidden)]
    fn wrap(cells: &[Self]) -> Cells<'_>;

    /// The element that is exactly `number`, if there is one.
    #[doc(hidden)]
    fn exactly(number: Number) -> Option<Self>;

    #[doc(hidden)]
    fn nearest_f64(self) -> f64;

    /// Whether it is +∞ or not a number.
    #[doc(hidden)]
    #[inline(always)]
    fn is_always_a_wall(&self) -> bool {
        !self.le(&Self::RANGE.1)
    }
}

macro_rules! elements {
    ($($variant:ident($element:ty)),*) => {
        /// An enum rather than a type parameter, so that each solver is compiled once.
        #[derive(Debug, Clone, Copy)]
        pub enum Cells<'a> {
            $($variant(&'a [$element])),*
        }

        impl Cells<'_> {
            #[inline(always)]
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
                const RANGE: (Self, Self) = (Self::MIN, Self::MAX);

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
