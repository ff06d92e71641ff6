//! Choosing among the searches.

use super::costs::Costs;
use super::problem::{Path, Problem};
use super::{buckets, plain, tiles};

/// A fast engine's refusal of a grid on which it would be slow or inexact.
#[derive(Debug, PartialEq)]
pub(super) struct Declined;

const SAMPLES: u64 = 512;

/// Below this, the plain search is done before a fast engine has set up.
const LEAST_CELLS: usize = 2048;

/// No cost may be negative.
pub(super) fn search(problem: &Problem<'_>, costs: Costs<'_>) -> Option<Path> {
    fast_search(problem, costs).unwrap_or_else(|Declined| plain::search(problem))
}

fn fast_search(problem: &Problem<'_>, costs: Costs<'_>) -> Result<Option<Path>, Declined> {
    let grid = problem.grid;
    if grid.cell_count() < LEAST_CELLS || grid.rows().min(grid.columns()) < tiles::SIDE / 2 {
        return Err(Declined);
    }
    // Steps of the golden ratio spread evenly, and fall in with no pattern of the grid.
    let spread = |sample: u64| (sample.wrapping_mul(0x9e37_79b9) % (1 << 32) * grid.cell_count() as u64) >> 32;
    let open: Vec<_> = (0..SAMPLES).filter_map(|sample| grid.at(spread(sample) as usize)).collect();
    let is_maze = (open.len() as u64) < SAMPLES * 3 / 4;
    if is_maze && open.iter().all(|cost| buckets::takes(cost.to_f64())) {
        return buckets::search(problem, costs).or_else(|Declined| tiles::search(problem, costs));
    }
    tiles::search(problem, costs)
}
