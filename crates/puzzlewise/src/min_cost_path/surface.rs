//! The cost of reaching every cell.

use std::sync::OnceLock;

use super::graph::{EXACT_BELOW, Graph, SourceCell, UNREACHED};
use super::memory::Numbers;
use super::tree::{self, ROOT, STEP};
use super::{Router, Solution, engine, steps};
use crate::progress::Progress;
use crate::{Cell, Error, Number};

/// The least total from a set of sources to every cell, from [`Router::cost_distance`](super::Router::cost_distance).
///
/// ```
/// use puzzlewise::min_cost_path::{Options, Router};
/// use puzzlewise::{Cell, Grid};
///
/// let router = Router::new(Grid::new(&[1, 1, 9, 1], 1, 4)?, &Options::new())?;
/// let surface = router.cost_distance(&[Cell::new(0, 0), Cell::new(0, 3)], None)?;
/// assert_eq!(surface.totals(), [1.0, 2.0, 10.0, 1.0]);
/// assert_eq!(surface.nearest()?, [0, 0, 1, 1]);
/// assert_eq!(surface.route(Cell::new(0, 2))?.unwrap().path().next(), Some(Cell::new(0, 3)));
/// # Ok::<(), puzzlewise::Error>(())
/// ```
#[derive(Debug)]
pub struct Surface<'a> {
    graph: Graph<'a>,
    /// Whether routes lead to the sources.
    is_inward: bool,
    sources: Vec<SourceCell>,
    totals: Numbers<f64>,
    /// The step into each cell, found when it is first needed.
    steps: OnceLock<Numbers<u8>>,
}

impl<'a> Surface<'a> {
    pub(super) fn new(
        router: &Router<'a>,
        sources: &[Cell],
        limit: Option<f64>,
        is_inward: bool,
    ) -> Result<Self, Error> {
        let (Router { graph, survey, .. }, limit) = (router, limit.unwrap_or(f64::INFINITY));
        match (sources.len(), i32::MAX as usize) {
            (0, _) => return Err(Error::NoSources),
            (count, limit) if count > limit => return Err(Error::TooManyNumbers { count, limit }),
            _ if limit.is_nan() || limit < 0.0 => return Err(Error::LimitOutOfRange { limit }),
            _ => {}
        }
        let sources = sources.iter().map(|&cell| Ok(graph.source(graph.locate(cell)?)));
        let sources: Vec<_> = sources.collect::<Result<_, Error>>()?;
        let (graph, steps) = (if is_inward { graph.reversed() } else { *graph }, OnceLock::new());
        if survey.is_free() {
            // Every total is 0, but the routes and the nearest sources follow the lengths.
            let free = Graph { is_free: true, ..graph };
            let mut totals = engine::surface(&free, survey, &sources, UNREACHED)?;
            let steps = tree::steps(&free, &sources, &totals, &mut graph.grid.start_progress())?;
            totals.iter_mut().filter(|total| total.is_finite()).for_each(|total| *total = 0.0);
            return Ok(Self { graph, is_inward, sources, totals, steps: steps.into() });
        }
        let totals = engine::surface(&graph, survey, &sources, limit)?;
        let may_be_rounded = graph.is_exact() && survey.highest_total >= EXACT_BELOW;
        if may_be_rounded && totals.iter().any(|total| (EXACT_BELOW..UNREACHED).contains(total)) {
            return Err(Error::TotalNotExact);
        }
        Ok(Self { graph, is_inward, sources, totals, steps })
    }

    /// The total of [`route`](Self::route), without the work of finding its path.
    pub fn total(&self, cell: Cell) -> Option<Number> {
        let total =
            Some(self.totals[self.graph.grid.index_of(cell)?]).filter(|it| it.is_finite())?;
        Some(if self.graph.is_exact() { Number::Integer(total as i128) } else { total.into() })
    }

    /// Each cell's total, row by row. It is infinite if no route reaches the cell within the limit.
    pub fn totals(&self) -> &[f64] {
        &self.totals
    }

    /// For each cell, row by row, the index of the source at which [`route`](Self::route) starts,
    /// or -1 if it is not reached. Of equally near sources, it may be any. Each call works them out again.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`] if the grid's [callback](crate::Grid::with_progress) asks to stop, or
    /// [`Error::OutOfMemory`].
    pub fn nearest(&self) -> Result<Vec<i32>, Error> {
        const UNKNOWN: i32 = -1;
        let progress = &mut self.graph.grid.start_progress();
        let (graph, steps, mut offsets) = (&self.graph, self.steps(progress)?, [0; 32]);
        offsets[STEP.into()..][..16].copy_from_slice(&steps::offsets(graph.grid.columns()));
        let mut nearest = Vec::new();
        nearest.try_reserve_exact(steps.len()).map_err(|_| Error::OutOfMemory)?;
        nearest.resize(steps.len(), UNKNOWN);
        // Backwards, so that a source that is given twice keeps its first index.
        for (number, source) in self.sources.iter().enumerate().rev() {
            nearest[source.index] =
                if steps[source.index] == ROOT { number as i32 } else { UNKNOWN };
        }
        let mut waiting = Vec::new();
        // A source, or a cell that is not reached, is its own parent.
        let parent = |index: usize| match steps[index] {
            step @ STEP.. if graph.wraps => graph.step_back(index, (step - STEP).into()),
            step => index.wrapping_add_signed(-offsets[usize::from(step) % 32]),
        };
        for row in (0..steps.len()).step_by(graph.grid.columns()) {
            progress.advance(graph.grid.columns())?;
            for first in row..row + graph.grid.columns() {
                let mut index = parent(first);
                if nearest[index] == UNKNOWN {
                    while nearest[index] == UNKNOWN && steps[index] >= STEP {
                        waiting.push(index as u32);
                        index = parent(index);
                    }
                    let source = nearest[index];
                    waiting.drain(..).for_each(|index| nearest[index as usize] = source);
                }
                nearest[first] = nearest[index];
            }
        }
        Ok(nearest)
    }

    /// A cheapest route from the nearest source, or `None` if `end` is not reached. On a surface of
    /// totals to some targets, it leads from `end` to the nearest of them.
    ///
    /// The first call reads the whole surface, and keeps one byte a cell. Later ones only follow
    /// their route.
    ///
    /// # Errors
    ///
    /// - [`Error::EndOutside`] or [`Error::EndOnWall`] if `end` is not an open cell.
    /// - [`Error::Interrupted`] if the grid's [callback](crate::Grid::with_progress) asks to stop.
    pub fn route(&self, end: Cell) -> Result<Option<Solution>, Error> {
        let index = self.graph.locate(end)?;
        let Some(total) = self.total(end) else { return Ok(None) };
        let steps = self.steps(&mut self.graph.grid.start_progress())?;
        let step_into = |index: usize| steps[index].checked_sub(STEP).map(usize::from);
        let mut path = self.graph.walk_back(index, self.graph.grid.columns(), step_into);
        if self.is_inward {
            path.reverse();
        }
        let graph = Graph { is_reversed: false, ..self.graph };
        if !graph.is_simple() {
            return Ok(Some(Solution { total, path, columns: graph.grid.columns() }));
        }
        // A straightened route adds the same floats in another order, which may round differently.
        Ok(Some(Solution { total, ..Solution::straightened(&graph, &graph.grid, path)? }))
    }

    fn steps(&self, progress: &mut Progress<'_>) -> Result<&[u8], Error> {
        if let Some(steps) = self.steps.get() {
            return Ok(steps);
        }
        let steps = tree::steps(&self.graph, &self.sources, &self.totals, progress)?;
        Ok(self.steps.get_or_init(|| steps))
    }
}
