//! What a router keeps. Its searches and its surfaces share that, so an update copies it if they do.

use std::sync::{Arc, OnceLock};

use puzzlewise::min_cost_path::{Options, Router, Terrain};
use puzzlewise::{Cell, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::route_error;
use crate::grids::{BorrowedGrid, Layout, kept_alive, rounded};

pub struct Kept {
    // Fields are dropped in order, and each borrows from those after it.
    /// It is made again when it is needed, if an update has failed.
    router: OnceLock<Router<'static>>,
    grid: BorrowedGrid,
    rules: Arc<Rules>,
}

struct Rules {
    options: Options,
    terrain: Terrain<'static>,
    _heights: Option<BorrowedGrid>,
}

impl Kept {
    pub fn new(
        grid: BorrowedGrid,
        heights: Option<BorrowedGrid>,
        terrain: Terrain<'static>,
        options: Options,
    ) -> Self {
        let terrain =
            heights.iter().fold(terrain, |terrain, heights| terrain.elevation(heights.grid()));
        let rules = Arc::new(Rules { options, terrain, _heights: heights });
        Self { router: OnceLock::new(), grid, rules }
    }

    pub fn layout(&self) -> Layout {
        self.grid.layout
    }

    /// As the user sees it.
    pub fn shape(&self) -> (usize, usize) {
        self.layout().pair((self.grid.grid().rows(), self.grid.grid().columns()))
    }

    pub fn router(&self) -> Result<&Router<'static>, Error> {
        if let Some(router) = self.router.get() {
            return Ok(router);
        }
        let router =
            Router::over(self.grid.grid(), kept_alive(&self.rules.terrain), &self.rules.options)?;
        Ok(self.router.get_or_init(|| router))
    }

    /// If it fails, the grid is as it was.
    pub fn update(this: &mut Arc<Self>, cells: &[Cell], values: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, layout, grid) = (values.py(), this.layout(), this.grid.grid());
        if let Some(&cell) =
            cells.iter().find(|cell| cell.row >= grid.rows() || cell.column >= grid.columns())
        {
            let (cell, (rows, columns)) = (layout.cell(cell), this.shape());
            return Err(PyValueError::new_err(format!(
                "cell {cell} is outside the {rows}x{columns} grid: rows and columns count from 0"
            )));
        }
        if cells.is_empty() {
            return Ok(());
        }
        let places: (Vec<_>, Vec<_>) = cells.iter().map(|cell| (cell.row, cell.column)).unzip();
        let is_shared = Arc::get_mut(this).is_none();
        let arguments = (&this.grid.arrays, places, values, rounded(&this.grid.walls), is_shared);
        let change = py.import("puzzlewise._updates")?.call_method1("Change", arguments)?;
        let grid = BorrowedGrid::of_arrays(
            change.getattr("arrays")?.cast_into()?,
            this.grid.walls.clone(),
            layout,
        )?;
        let old_router = Arc::get_mut(this).and_then(|kept| kept.router.take());
        change.call_method0("swap")?;
        let new = Self { router: OnceLock::new(), grid, rules: this.rules.clone() };
        let made = crate::interrupt::interruptible(py, || match old_router {
            Some(router) => {
                router.updated(new.grid.grid(), cells).map(|router| _ = new.router.set(router))
            }
            None => new.router().map(drop),
        });
        if let Err(error) =
            made.and_then(|made| made.map_err(|error| route_error(layout.error(error))))
        {
            change.call_method0("swap")?;
            return Err(error);
        }
        *this = Arc::new(new);
        Ok(())
    }
}
