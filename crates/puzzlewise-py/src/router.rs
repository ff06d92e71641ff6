//! The router.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzlewise::min_cost_path::{Options, Slope, Solution, Terrain};
use puzzlewise::{Cell, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::arguments::{
    Limit, Position, SlopeFunction, Sources, Spacing, Walls, choice, route_error, value_error,
};
use crate::grids::{BorrowedGrid, Layout, Purpose};
use crate::interrupt::interruptible;
use crate::kept::Kept;
use crate::results::MinCostPath;
use crate::surface::Surface;

/// What `min_cost_path` and `Router` both take.
pub struct Rules<'a, 'py> {
    pub moves: Option<&'a Bound<'py, PyAny>>,
    pub pricing: &'a str,
    pub wall: Walls,
    pub corners: &'a str,
    pub spacing: Spacing,
}

impl Rules<'_, '_> {
    pub fn apply(
        self,
        grid: &Bound<'_, PyAny>,
        is_kept: bool,
    ) -> PyResult<(BorrowedGrid, Options)> {
        let options = Options::new()
            .moves(self.moves.map(choice).transpose()?.unwrap_or_default())
            .pricing(self.pricing.parse().map_err(value_error)?)
            .corners(self.corners.parse().map_err(value_error)?);
        let grid = BorrowedGrid::new(grid, self.wall, Purpose::Costs { is_kept })?;
        let (between_rows, between_columns) = grid.layout.pair(self.spacing.0);
        Ok((grid, options.spacing(between_rows, between_columns)))
    }
}

/// Runs `work` while other Python threads run too. Ctrl-C stops it.
pub fn routing<R: Send>(
    py: Python<'_>,
    layout: Layout,
    work: impl FnOnce() -> Result<R, Error> + Send,
) -> PyResult<R> {
    interruptible(py, work)?.map_err(|error| route_error(layout.error(error)))
}

pub fn result(route: Option<Solution>, layout: Layout) -> MinCostPath {
    route.map(|route| (route, layout)).into()
}

/// A grid that is checked once, for many routes and surfaces. Threads may share it.
///
/// It keeps the grid as it was given: it copies an array that can be written. To change some
/// cells, use `update`. The first arguments are those of `min_cost_path`.
///
/// elevation: a height for each cell, in the unit of the spacing. Each step's price is then
///     multiplied by a factor of its slope. A cell with no height is a wall.
/// slope: "tobler", "langmuir", or pairs of a slope and its factor.
/// max_slope: no step may be steeper, up or down. A slope of 1 is 100%.
///
/// >>> router = Router([[1, 9], [2, 3]])
/// >>> router.route((0, 1), (1, 0)).answer
/// 12
/// >>> router.cost_distance((0, 0)).totals.tolist()
/// [[1.0, 10.0], [3.0, 6.0]]
#[pyclass(frozen, module = "puzzlewise")]
pub struct Router {
    kept: Mutex<Arc<Kept>>,
}

#[pymethods]
impl Router {
    #[new]
    #[pyo3(
        signature = (grid, moves = None, pricing = "cells", wall = Walls::NONE, corners = "cut", spacing = Spacing::ONE, *, elevation = None, slope = None, max_slope = None),
        text_signature = "(grid, moves=4, pricing='cells', wall=None, corners='cut', spacing=(1, 1), *, elevation=None, slope='tobler', max_slope=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new<'py>(
        grid: &Bound<'py, PyAny>,
        moves: Option<&Bound<'py, PyAny>>,
        pricing: &str,
        wall: Walls,
        corners: &str,
        spacing: Spacing,
        elevation: Option<&Bound<'py, PyAny>>,
        slope: Option<SlopeFunction>,
        max_slope: Option<f64>,
    ) -> PyResult<Self> {
        let (py, slope) = (grid.py(), slope.map_or(Slope::tobler(), |slope| slope.0));
        if elevation.is_none() && (max_slope.is_some() || slope != Slope::tobler()) {
            return Err(PyValueError::new_err("a slope needs heights: pass elevation="));
        }
        let (grid, options) = Rules { moves, pricing, wall, corners, spacing }.apply(grid, true)?;
        let heights =
            elevation.map(|it| BorrowedGrid::new(it, Walls::NONE, Purpose::Elevation(grid.layout)));
        let terrain = Terrain::new().slope(slope).max_slope(max_slope.unwrap_or(f64::INFINITY));
        let kept = Kept::new(grid, heights.transpose()?, terrain, options);
        routing(py, kept.layout(), || kept.router().map(drop))?;
        Ok(Self { kept: Mutex::new(Arc::new(kept)) })
    }

    /// A cheapest route from `start` to `end`, as `min_cost_path` gives it.
    fn route(&self, py: Python<'_>, start: Position, end: Position) -> PyResult<MinCostPath> {
        let kept = self.lock(py).clone();
        let layout = kept.layout();
        let route = || kept.router()?.route(layout.cell(start.0), layout.cell(end.0));
        Ok(result(routing(py, layout, route)?, layout))
    }

    /// The least total from `sources` to every cell, up to a total of `limit`.
    ///
    /// `sources` is one (row, column), or many, such as `np.argwhere(mask)` gives. With `reverse`,
    /// the totals are those from every cell to the sources.
    #[pyo3(signature = (sources, limit = None, *, reverse = false))]
    fn cost_distance(
        &self,
        py: Python<'_>,
        sources: Sources,
        limit: Option<Limit>,
        reverse: bool,
    ) -> PyResult<Surface> {
        let (kept, limit) = (self.lock(py).clone(), limit.map(|limit| limit.0));
        let sources = in_layout(sources, kept.layout());
        let surface = routing(py, kept.layout(), || match reverse {
            true => kept.router()?.cost_distance_to(&sources, limit),
            false => kept.router()?.cost_distance(&sources, limit),
        })?;
        Ok(Surface::new(surface, kept))
    }

    /// Gives new costs to some cells.
    ///
    /// `cells` is one (row, column), or many. `values` is one for all, or one for each. A wall is
    /// inf, nan or a wall value. Surfaces that were made before stay as they are. The grid is copied
    /// only if it is read-only, if a surface or a search uses it, or if its type must be widened.
    ///
    /// >>> router = Router([[1, 9], [2, 3]])
    /// >>> router.update((1, 0), float("inf"))
    /// >>> router.route((0, 0), (1, 1)).answer
    /// 13
    fn update(&self, cells: Sources, values: &Bound<'_, PyAny>) -> PyResult<()> {
        let layout = self.lock(values.py()).layout();
        Kept::update(&mut self.lock(values.py()), &in_layout(cells, layout), values)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Router over a grid of shape {:?}>", self.lock(py).shape())
    }
}

impl Router {
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Arc<Kept>> {
        self.kept.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

fn in_layout(cells: Sources, layout: Layout) -> Vec<Cell> {
    cells.0.into_iter().map(|cell| layout.cell(cell)).collect()
}
