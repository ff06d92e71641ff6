//! What is the cheapest route from the top-left to the bottom-right cell of a grid?
//!
//! A route moves up, down, left or right, and pays for every cell that it visits, both ends
//! included. It may have to go up or left to avoid expensive cells. So dynamic programming that
//! moves only right and down can give a wrong answer.
//!
//! Dijkstra's algorithm gives the right one. It always extends the cheapest route that it has not
//! yet extended. No cost is negative, so no route found later can be cheaper.
//!
//! On a large grid, most of its time would be spent on keeping single cells in order. So open areas
//! are searched a 16×16 tile at a time, towards the end, with vector instructions chosen at run time.
//! Mazes, maps of one cost and routes that only go right and down have engines of their own. All are
//! exact. Where they would be slow, the plain search with a binary heap runs instead.
//!
//! For many routes on one grid, or for the cost of reaching every cell, use a [`Router`]. It can also
//! route over a [`Terrain`], which has heights, or steps whose lengths change from place to place.

mod buckets;
mod choice;
mod costs;
mod engine;
mod graph;
mod jumps;
mod line;
mod memory;
mod options;
mod plain;
mod pocket;
mod prices;
mod right_down;
mod router;
mod steps;
mod stop;
mod surface;
mod survey;
mod terrain;
mod tiles;
mod tiling;
mod tree;
mod vectors;
mod walls;

pub use choice::Choice;
pub use options::{Corners, Moves, Options, Pricing};
pub use router::Router;
pub use surface::Surface;
pub use terrain::{Slope, StepLengths, Terrain};

use crate::{Cell, Error, Grid, Number};
use costs::Costs;
use graph::{Graph, Path};

/// A cheapest route.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    total: Number,
    path: Path,
    columns: usize,
}

impl Solution {
    fn new(graph: &Graph<'_>, costs: impl Costs, path: Path) -> Result<Self, Error> {
        Ok(Self { total: graph.total_cost(costs, &path)?, path, columns: graph.grid.columns() })
    }

    /// The same, with straight lines where `path` crosses even ground.
    fn straightened(graph: &Graph<'_>, costs: impl Costs, mut path: Path) -> Result<Self, Error> {
        if !graph.is_simple() {
            return Self::new(graph, costs, path);
        }
        let cheapest_step = line::straighten(graph, costs, &mut path) * graph.shortest_step();
        let route = Self::new(graph, costs, path)?;
        // Where steps are free, or are lost in rounding, a line may cross another part of the route.
        let rounding = 4.0 * f64::EPSILON * route.path.len() as f64 * route.total.to_f64();
        if cheapest_step > rounding {
            return Ok(route);
        }
        Self::new(graph, costs, line::cut_loops(&route.path))
    }

    /// The route's cost: an exact integer, unless the grid holds floats or is priced by
    /// distance. Then it is summed in `f64`, from the start.
    pub fn total(&self) -> Number {
        self.total
    }

    /// The cells of the route, from the start to the end.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.path.iter().map(|&index| Cell::from_index(index as usize, self.columns))
    }
}

/// Finds a cheapest route across `grid`, or `None` if walls block every route. If all open cells are
/// free, it is a route that would be cheapest if each cost 1.
///
/// # Errors
///
/// - [`Error::Negative`] if a cost is below 0.
/// - [`Error::EndOutside`] or [`Error::EndOnWall`] if the start or the end is not an open cell.
/// - [`Error::SpacingOutOfRange`] or [`Error::SpacingWithoutDistance`] for a bad spacing.
/// - [`Error::NeedsDistance`] for 16 moves with another pricing.
/// - [`Error::TotalTooLarge`] if the costs are floats and the least total overflows an `f64`.
/// - [`Error::Interrupted`] if the grid's [callback](Grid::with_progress) asks to stop.
///
/// # Complexity
///
/// O(n log n) time for n cells, on one thread. The grid is not copied. Besides the path, the search
/// takes one to two bytes a cell, or nine if the plain search must price a grid by distance.
///
/// # Example
///
/// ```
/// use puzzlewise::min_cost_path::{self, Options};
/// use puzzlewise::{Cell, Grid, Number};
///
/// let grid = Grid::new(&[1, 9, 2, 3], 2, 2)?;
/// let route = min_cost_path::solve(grid, &Options::new())?.unwrap();
/// assert_eq!(route.total(), Number::Integer(6));
/// assert_eq!(route.path().nth(1), Some(Cell::new(1, 0)));
/// # Ok::<(), puzzlewise::Error>(())
/// ```
pub fn solve(grid: Grid<'_>, options: &Options) -> Result<Option<Solution>, Error> {
    let graph = Graph::new(grid, graph::FLAT, options)?;
    let start = options.start.unwrap_or(Cell::new(0, 0));
    let end = options.end.unwrap_or(Cell::new(grid.rows() - 1, grid.columns() - 1));
    // A wrong end is reported before the whole grid is read.
    graph.locate(start).and(graph.locate(end))?;
    Router::for_graph(graph)?.route(start, end)
}

#[cfg(test)]
mod tests;
