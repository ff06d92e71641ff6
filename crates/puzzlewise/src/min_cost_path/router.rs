//! Many queries on one grid.

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::costs::{Costs, Uniform};
use super::engine::Scratch;
use super::graph::{FLAT, Graph};
use super::survey::Survey;
use super::{Options, Solution, Surface, Terrain, engine, jumps, line};
use crate::{Cell, Error, Grid};

/// A grid whose costs have been checked, ready for many queries. Threads may share it.
///
/// ```
/// use puzzlewise::min_cost_path::{Options, Router};
/// use puzzlewise::{Cell, Grid, Number};
///
/// let router = Router::new(Grid::new(&[1, 9, 2, 3], 2, 2)?, &Options::new())?;
/// let route = router.route(Cell::new(0, 1), Cell::new(1, 0))?.unwrap();
/// assert_eq!(route.total(), Number::Integer(12));
///
/// let surface = router.cost_distance(&[Cell::new(0, 0)], Some(6.0))?;
/// assert_eq!(surface.totals(), [1.0, f64::INFINITY, 3.0, 6.0]);
/// # Ok::<(), puzzlewise::Error>(())
/// ```
pub struct Router<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) simplified: Graph<'a>,
    pub(super) survey: Survey,
    /// Made when it is first needed.
    pub(super) jump_map: OnceLock<jumps::Map>,
    /// As many as there have been routes under way at once.
    spare_scratch: Mutex<Vec<Scratch>>,
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("graph", &self.graph).finish_non_exhaustive()
    }
}

impl<'a> Router<'a> {
    /// Reads `grid` once, and does not copy it. The start and the end in `options` are not used.
    ///
    /// # Errors
    ///
    /// - [`Error::Negative`] if a cost is below 0.
    /// - [`Error::SpacingOutOfRange`] or [`Error::SpacingWithoutDistance`] for a bad spacing.
    /// - [`Error::NeedsDistance`] for 16 moves with another pricing.
    /// - [`Error::Interrupted`] if the grid's [callback](Grid::with_progress) asks to stop. Any
    ///   query may also end so.
    pub fn new(grid: Grid<'a>, options: &Options) -> Result<Self, Error> {
        Self::over(grid, FLAT, options)
    }

    /// The same, on ground that is not flat and even.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new), and:
    ///
    /// - [`Error::OtherShape`] if the heights or the lengths do not fit the grid.
    /// - [`Error::NeedsDistance`] if there are any, and the pricing is not by distance.
    /// - [`Error::Terrain`] for a negative steepest slope, or a pace that is not positive.
    /// - [`Error::TotalTooLarge`] if the costs are so high that a total might overflow.
    pub fn over(
        grid: Grid<'a>,
        terrain: &'a Terrain<'a>,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::for_graph(Graph::new(grid, terrain, options)?)
    }

    pub(super) fn for_graph(graph: Graph<'a>) -> Result<Self, Error> {
        let survey = Survey::new(&graph, &mut graph.grid.start_progress())?;
        let simplified = Graph { is_free: survey.is_free(), ..graph.simplified() };
        Ok(Self {
            graph,
            simplified,
            survey,
            jump_map: OnceLock::new(),
            spare_scratch: Mutex::default(),
        })
    }

    /// The same router for `grid`, which must differ from the old one only in the `changed` cells.
    /// It reads only those, unless the grid has changed between integers and floats.
    ///
    /// # Errors
    ///
    /// Those of [`over`](Self::over), and [`Error::EndOutside`] for a cell outside the grid.
    pub fn updated<'b>(self, grid: Grid<'b>, changed: &[Cell]) -> Result<Router<'b>, Error>
    where
        'a: 'b,
    {
        let Self { graph: old, mut survey, mut jump_map, spare_scratch, .. } = self;
        let [found, expected] = [grid, old.grid].map(|grid| (grid.rows(), grid.columns()));
        if found != expected {
            return Err(Error::OtherShape { what: "new costs", found, expected });
        }
        let graph: Graph<'b> = old;
        let graph = Graph { grid, ..graph };
        if grid.holds_integers() != old.grid.holds_integers() {
            return Router::for_graph(graph);
        }
        survey.update(&graph, changed)?;
        if let Some(map) = jump_map.get_mut() {
            changed.iter().for_each(|&cell| map.set(cell, grid.get(cell).is_none()));
        }
        let simplified = Graph { is_free: survey.is_free(), ..graph.simplified() };
        Ok(Router { graph, simplified, survey, jump_map, spare_scratch })
    }

    pub(super) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let spare = || self.spare_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = spare().pop().unwrap_or_default();
        let result = work(&mut scratch);
        spare().push(scratch);
        result
    }

    /// Finds a cheapest route, or `None` if walls block every route.
    ///
    /// The router keeps the memory of the search for the next one: up to two bytes a cell for each
    /// thread that uses it at the same time.
    ///
    /// # Errors
    ///
    /// - [`Error::EndOutside`] or [`Error::EndOnWall`] if the start or the end is not an open cell.
    /// - [`Error::NoHeight`] if there are heights, but one of them has none.
    /// - [`Error::TotalTooLarge`] if the costs are floats and the least total overflows an `f64`.
    pub fn route(&self, start: Cell, end: Cell) -> Result<Option<Solution>, Error> {
        let ends = [self.graph.locate(start)?, self.graph.locate(end)?];
        if ends.iter().any(|&index| self.survey.walls.contains(index)) {
            return Err(Error::GridChanged);
        }
        if self.graph.faces_away(ends) {
            return Ok(None);
        }
        if self.survey.is_uniform() {
            self.route_over(Uniform { walls: &self.survey.walls, cost: self.survey.lowest }, ends)
        } else {
            self.route_over(&self.graph.grid, ends)
        }
    }

    fn route_over(&self, costs: impl Costs, ends: [usize; 2]) -> Result<Option<Solution>, Error> {
        let (graph, progress) = (&self.graph, &mut self.graph.grid.start_progress());
        if graph.is_simple()
            && let Some(path) = line::route(graph, costs, ends, self.survey.lowest, progress)?
        {
            return Solution::new(graph, costs, path).map(Some);
        }
        let path = engine::route(self, ends, progress)?;
        path.map(|path| Solution::straightened(graph, costs, path)).transpose()
    }

    /// Finds the least total from any of `sources` to every cell, up to a total of `limit`.
    ///
    /// Besides the totals, the search takes one to two bytes a cell, or nine on a grid that it must
    /// search cell by cell.
    ///
    /// # Errors
    ///
    /// - [`Error::NoSources`] or [`Error::TooManyNumbers`] if there are none, or over 2³¹ − 1.
    /// - [`Error::EndOutside`] or [`Error::EndOnWall`] if a source is not an open cell.
    /// - [`Error::LimitOutOfRange`] if `limit` is negative or not a number.
    /// - [`Error::TotalNotExact`] if the totals are integers, and one is 2⁵³ or more.
    /// - [`Error::TotalTooLarge`] if a total overflows an `f64`.
    /// - [`Error::OutOfMemory`] if there is no room for the totals.
    pub fn cost_distance(
        &self,
        sources: &[Cell],
        limit: Option<f64>,
    ) -> Result<Surface<'a>, Error> {
        Surface::new(self, sources, limit, false)
    }

    /// The same, for the least total from every cell to any of `targets`. On a slope, that differs.
    /// The surface's routes then end at the targets.
    ///
    /// # Errors
    ///
    /// Those of [`cost_distance`](Self::cost_distance).
    pub fn cost_distance_to(
        &self,
        targets: &[Cell],
        limit: Option<f64>,
    ) -> Result<Surface<'a>, Error> {
        Surface::new(self, targets, limit, true)
    }
}
