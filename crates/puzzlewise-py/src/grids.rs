//! Borrowing a NumPy array as a grid.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use puzzlewise::{Element, Error, Grid};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::Value;

/// Runs `solve` on `grid`, while other Python threads run too.
pub fn with_grid<R: Send>(
    grid: &Bound<'_, PyAny>,
    wall: Option<&Bound<'_, PyAny>>,
    solve: impl Fn(Grid<'_>) -> Result<R, Error> + Sync,
) -> PyResult<Result<R, Error>> {
    let py = grid.py();
    let wall_value = wall.map(|wall| wall.extract::<Value>()).transpose()?.map(|wall| wall.0);
    let prepared = py.import("puzzlewise._grids")?.call_method1("as_arrays", (grid, wall))?;
    let (cells, mask): (Bound<'_, PyAny>, Option<PyReadonlyArray2<'_, bool>>) =
        prepared.extract()?;
    let mask = mask.as_ref().map(PyReadonlyArray2::as_slice).transpose()?;
    let solve_walled = |grid: Grid<'_>| {
        let grid = mask.map_or(Ok(grid), |mask| grid.with_mask(mask))?;
        py.detach(|| solve(wall_value.map_or(grid, |wall| grid.with_wall(wall))))
    };
    let views = [
        view::<u8, R>,
        view::<u16, R>,
        view::<u32, R>,
        view::<u64, R>,
        view::<i8, R>,
        view::<i16, R>,
        view::<i32, R>,
        view::<i64, R>,
        view::<f32, R>,
        view::<f64, R>,
    ];
    let result = views.iter().find_map(|view| view(&cells, &solve_walled));
    result.ok_or_else(|| PyTypeError::new_err("expected a grid of real numbers"))
}

/// `None` unless `cells` is an array of `T`.
fn view<T: Element + numpy::Element, R>(
    cells: &Bound<'_, PyAny>,
    solve: &dyn Fn(Grid<'_>) -> Result<R, Error>,
) -> Option<Result<R, Error>> {
    let array: PyReadonlyArray2<'_, T> = cells.extract().ok()?;
    Some(Grid::new(array.as_slice().ok()?, array.shape()[0], array.shape()[1]).and_then(solve))
}
