//! What is the cheapest route from the top-left to the bottom-right cell of a grid?
//!
//! A route moves up, down, left or right, and pays for every cell that it visits, both ends
//! included. It may have to double back around dear cells, so a table filled only rightwards and
//! downwards is not enough.
//!
//! Dijkstra's algorithm is. It always extends the cheapest route not yet extended, and since no
//! cost is negative, no route found later can be cheaper.
//!
//! On a large grid, most of its time would go on keeping single cells in order. So open ground is
//! searched a 16×16 tile at a time, with vector instructions chosen at run time, and mazes with a
//! queue of buckets. Both are exact, and hand over to the plain search where they would be slow.

mod buckets;
mod costs;
mod engine;
mod options;
mod plain;
mod problem;
mod tiles;

pub use options::{Moves, Options, Pricing};

use fearless_simd::Level;

use crate::{Cell, Error, Grid, Number};
use problem::{Path, Problem};

/// A cheapest route.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    total: Number,
    path: Path,
    columns: usize,
}

impl Solution {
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

/// Finds a cheapest route across `grid`, or `None` if walls bar every route.
///
/// # Errors
///
/// - [`Error::Negative`] if a cost is below 0.
/// - [`Error::EndOutside`] or [`Error::EndOnWall`] if the start or the end is not an open cell.
/// - [`Error::TotalTooLarge`] if the costs are floats and the least total overflows an `f64`.
///
/// # Complexity
///
/// O(n log n) time for n cells, on one thread. The grid is not copied. Besides the path, the search
/// takes one to two bytes a cell, or nine where a contrived grid is priced by distance.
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
    let problem = Problem::new(grid, options)?;
    let Some(path) = engine::search(&problem, Level::new())? else { return Ok(None) };
    let total = problem.price(&path);
    if total == Number::Float(f64::INFINITY) {
        return Err(Error::TotalTooLarge);
    }
    Ok(Some(Solution { total, path, columns: grid.columns() }))
}

#[cfg(test)]
mod tests;
