//! Choosing among the searches.

use fearless_simd::Level;

use super::costs::Costs;
use super::problem::{Path, Problem};
use super::tiles::{self, Budget};
use super::{buckets, plain};
use crate::{Error, Grid};

/// A fast engine's refusal of a grid on which it would be slow or inexact.
#[derive(Debug, PartialEq)]
pub(super) struct Declined;

/// Below this, the plain search is done before a fast engine has set up.
const LEAST_CELLS: usize = 2048;

pub(super) fn search(problem: &Problem<'_>, level: Level) -> Result<Option<Path>, Error> {
    let grid = problem.grid;
    let is_roomy =
        grid.cell_count() >= LEAST_CELLS && grid.rows().min(grid.columns()) >= tiles::SIDE / 2;
    if is_roomy
        && looks_like_a_maze(grid)
        && let Ok(path) = buckets::search(problem, level)
    {
        return Ok(path);
    }
    let costs = Costs::new(grid, level);
    if let Some((index, value)) = costs.first_negative() {
        return Err(Error::Negative { cell: problem.cell(index), value });
    }
    if is_roomy && let Ok(path) = tiles::search(problem, costs, Budget::new(grid.cell_count())) {
        return Ok(path);
    }
    Ok(plain::search(problem))
}

/// Whether a sample of the cells has many walls, and otherwise only small whole costs.
fn looks_like_a_maze(grid: Grid<'_>) -> bool {
    const SAMPLES: u32 = 512;
    // Steps of the golden ratio spread evenly over the grid.
    let spread = |sample: u32| {
        (u64::from(sample.wrapping_mul(0x9e37_79b9)) * grid.cell_count() as u64) >> 32
    };
    let mut open = (0..SAMPLES).filter_map(|sample| grid.at(spread(sample) as usize));
    open.clone().count() < SAMPLES as usize * 3 / 4
        && open.all(|cost| buckets::takes(cost.to_f64()))
}
