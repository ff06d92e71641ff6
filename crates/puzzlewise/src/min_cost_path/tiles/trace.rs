//! Walking back from the end, through tiles whose borders are final.
//!
//! A step is on a cheapest route if it accounts for the whole difference of its two totals. Where
//! costs are zero, such steps can lead in circles or into a dead end, so the walk is a depth-first
//! search that enters no cell twice.

use super::Budget;
use super::field::Field;
use super::tile::Tile;
use crate::Cell;
use crate::min_cost_path::engine::Declined;
use crate::min_cost_path::problem::{Path, Problem};

/// A prime, so that the tiles around a corner rarely compete for a place.
const KEPT_TILES: usize = 31;

struct Walk<'a> {
    problem: &'a Problem<'a>,
    field: &'a Field<'a>,
    budget: Budget,
    kept: Vec<(Option<usize>, Tile)>,
    /// One bit a cell.
    entered: Vec<u64>,
}

pub(super) fn route(
    problem: &Problem<'_>,
    field: &Field<'_>,
    budget: Budget,
) -> Result<Path, Declined> {
    let entered = vec![0; problem.grid.cell_count().div_ceil(64)];
    let mut walk =
        Walk { problem, field, budget, kept: vec![Default::default(); KEPT_TILES], entered };
    let mut path = vec![problem.end as u32];
    loop {
        let here = *path.last().ok_or(Declined)? as usize;
        if here == problem.start {
            path.reverse();
            return Ok(path);
        }
        walk.entered[here / 64] |= 1 << (here % 64);
        match walk.step_back(problem.cell(here))? {
            Some(previous) => path.push(previous as u32),
            None => {
                path.pop();
                walk.budget.pay(1)?;
            }
        }
    }
}

impl Walk<'_> {
    /// Of the cells from which a cheapest route comes to `here`, the one nearest the start.
    fn step_back(&mut self, here: Cell) -> Result<Option<usize>, Declined> {
        let (problem, start) = (self.problem, self.problem.cell(self.problem.start));
        let (total, cost) = self.total_and_cost(here)?;
        let mut best = None;
        for &(down, right) in problem.steps() {
            let cell = Cell::new(
                here.row.wrapping_add_signed(-down),
                here.column.wrapping_add_signed(-right),
            );
            let is_new = |&index: &usize| self.entered[index / 64] >> (index % 64) & 1 == 0;
            let Some(index) = problem.grid.index_of(cell).filter(is_new) else { continue };
            let (earlier, earlier_cost) = self.total_and_cost(cell)?;
            let step = problem.search_cost(earlier_cost, cost, down != 0 && right != 0);
            let rank = (cell.row.abs_diff(start.row) + cell.column.abs_diff(start.column), index);
            if earlier + step <= total && best.is_none_or(|best| rank < best) {
                best = Some(rank);
            }
        }
        Ok(best.map(|(_, index)| index))
    }

    fn total_and_cost(&mut self, cell: Cell) -> Result<(f64, f64), Declined> {
        let (index, place) = self.field.locate(cell);
        // Any mix of the corner's row and column will do that tells neighbours apart.
        let slot = (cell.row - place.row) * 4 + cell.column - place.column;
        let (held, tile) = &mut self.kept[slot % KEPT_TILES];
        if held.replace(index) != Some(index) {
            self.budget.pay_for_visit(self.field.work_out(index, tile))?;
        }
        Ok((tile.total(place), tile.cost(place)))
    }
}
