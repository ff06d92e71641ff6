//! Borrowing a NumPy array as a grid.

use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use puzzlewise::{Cell, Element, Error, Grid, Number};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Walls, value_error};
use crate::interrupt;

/// A grid, and the arrays that hold its cells.
pub struct BorrowedGrid {
    grid: Grid<'static>,
    pub layout: Layout,
    /// The cells and their mask.
    pub arrays: Py<PyTuple>,
    pub walls: Box<[Number]>,
}

/// What an array is read for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// In the order of its rows, for one call.
    Towers,
    /// As it lies, for one call or to keep.
    Costs { is_kept: bool },
    /// To keep, beside costs with this layout.
    Elevation(Layout),
}

/// An array in Fortran order is read as it lies, so its rows and columns change places.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub is_transposed: bool,
}

impl BorrowedGrid {
    pub fn new(grid: &Bound<'_, PyAny>, walls: Walls, purpose: Purpose) -> PyResult<Self> {
        let (transpose, is_kept) = match purpose {
            Purpose::Towers => (Some(false), false),
            Purpose::Costs { is_kept } => (None, is_kept),
            Purpose::Elevation(layout) => (Some(layout.is_transposed), true),
        };
        let module = grid.py().import("puzzlewise._grids")?;
        let read =
            module.call_method1("as_arrays", (grid, rounded(&walls.0), transpose, is_kept))?;
        let (cells, mask, is_transposed, is_boolean): (
            Bound<'_, PyAny>,
            Bound<'_, PyAny>,
            _,
            bool,
        ) = read.extract()?;
        if is_boolean && walls.0.is_empty() && matches!(purpose, Purpose::Costs { .. }) {
            return Err(PyValueError::new_err(
                "this boolean grid has no wall value: pass wall=False if True marks the open cells, or \
                 wall=True if it marks the walls. For costs of 0 and 1, pass grid.astype(int)",
            ));
        }
        Self::of_arrays(
            PyTuple::new(grid.py(), [cells, mask])?,
            walls.0.into(),
            Layout { is_transposed },
        )
    }

    pub fn of_arrays(
        arrays: Bound<'_, PyTuple>,
        walls: Box<[Number]>,
        layout: Layout,
    ) -> PyResult<Self> {
        let (cells, mask): (Bound<'_, PyAny>, Option<Bound<'_, PyAny>>) = arrays.extract()?;
        let views = [
            view::<u8>,
            view::<u16>,
            view::<u32>,
            view::<u64>,
            view::<i8>,
            view::<i16>,
            view::<i32>,
            view::<i64>,
            view::<f32>,
            view::<f64>,
        ];
        let grid = views.iter().find_map(|view| view(&cells));
        let grid = grid.ok_or_else(|| PyTypeError::new_err("expected a grid of real numbers"))?;
        let grid = grid.and_then(|grid| match mask.as_ref().and_then(items) {
            Some((mask, _)) => grid.with_mask(mask),
            None => Ok(grid),
        });
        let grid = grid.map_err(value_error)?.with_progress(&interrupt::poll);
        let grid = match *walls {
            [wall] => grid.with_wall(wall),
            _ => grid.with_walls(kept_alive(&*walls)),
        };
        Ok(Self { grid, layout, arrays: arrays.unbind(), walls })
    }

    /// Neither it nor anything made from it may outlive `self`.
    pub fn grid(&self) -> Grid<'static> {
        self.grid
    }
}

impl Layout {
    /// From the user's view to the library's, or back.
    pub fn pair<T>(self, (first, second): (T, T)) -> (T, T) {
        if self.is_transposed { (second, first) } else { (first, second) }
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let (row, column) = self.pair((cell.row, cell.column));
        Cell::new(row, column)
    }

    pub fn error(self, mut error: Error) -> Error {
        match &mut error {
            Error::Negative { cell, .. }
            | Error::EndOnWall { cell, .. }
            | Error::NoHeight { cell, .. } => *cell = self.cell(*cell),
            Error::EndOutside { cell, rows, columns, .. } => {
                (*cell, (*rows, *columns)) = (self.cell(*cell), self.pair((*rows, *columns)))
            }
            Error::SpacingOutOfRange { between_rows: rows, between_columns: columns, .. } => {
                (*rows, *columns) = self.pair((*rows, *columns))
            }
            Error::OtherShape { found, expected, .. } => {
                (*found, *expected) = (self.pair(*found), self.pair(*expected))
            }
            _ => {}
        }
        error
    }
}

pub fn rounded(walls: &[Number]) -> Vec<f64> {
    walls.iter().map(|wall| wall.to_f64()).collect()
}

/// `None` unless `cells` is an array of `T`.
fn view<T: Element + numpy::Element + 'static>(
    cells: &Bound<'_, PyAny>,
) -> Option<Result<Grid<'static>, Error>> {
    items::<T>(cells).map(|(items, [rows, columns])| Grid::new(items, rows, columns))
}

fn items<T: numpy::Element + 'static>(
    array: &Bound<'_, PyAny>,
) -> Option<(&'static [T], [usize; 2])> {
    let array = array.cast::<PyArray2<T>>().ok()?.try_readonly().ok()?;
    Some((kept_alive(array.as_slice().ok()?), [array.shape()[0], array.shape()[1]]))
}

/// A Python object cannot have a lifetime, so whoever keeps the result holds the owner of `items` instead.
#[expect(unsafe_code, reason = "neither a NumPy array nor a box moves its items while it is held")]
pub fn kept_alive<T: ?Sized>(items: &T) -> &'static T {
    unsafe { &*std::ptr::from_ref(items) }
}
