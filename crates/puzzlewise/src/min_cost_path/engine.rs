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
    const SAMPLES: u64 = 512;
    // Scrambled, since evenly spaced samples can fall in with the lattice of a maze.
    let scattered = |sample: u64| {
        let spaced = sample.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let scrambled = (spaced ^ spaced >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        (scrambled * grid.cell_count() as u64) >> 32
    };
    let mut open = (0..SAMPLES).filter_map(|sample| grid.at(scattered(sample) as usize));
    open.clone().count() < SAMPLES as usize * 3 / 4
        && open.all(|cost| buckets::takes(cost.to_f64()))
}

#[test]
fn a_lattice_is_seen_at_every_size() {
    for side in (50..400).chain([3001]) {
        let rows = [vec![1_u8; side], vec![0; side]].concat();
        let cells = Vec::from_iter(rows.into_iter().cycle().take(side * side));
        assert!(looks_like_a_maze(Grid::new(&cells, side, side).unwrap().with_wall(0)), "{side}");
    }
}
