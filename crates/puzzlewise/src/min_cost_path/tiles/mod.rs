//! Dijkstra's algorithm over 16×16 tiles instead of cells.
//!
//! Neighbouring tiles share a row or a column of cells, their border, so every step lies within
//! some tile. Only the totals on borders are kept. A visit to a tile works out its inside from its
//! four borders (`sweep`), and a border that this lowers queues the tile beyond it. When no queued
//! tile could lower the total at the end, the route is found by working out again just the tiles
//! that it crosses (`trace`).
//!
//! Totals are `f64`, which holds every integer below 2⁵³. A larger total is declined.

mod budget;
mod field;
mod queue;
mod row;
mod sweep;
mod tile;
mod trace;

use super::costs::{CEILING, Costs};
use super::engine::Declined;
use super::problem::{Path, Problem};
pub(super) use budget::Budget;
use field::Field;
use queue::Queue;
use tile::Tile;

pub(super) const SIDE: usize = 16;

const UNREACHED: f64 = f64::INFINITY;

/// No cost may be negative.
pub(super) fn search(
    problem: &Problem<'_>,
    costs: Costs<'_>,
    mut budget: Budget,
) -> Result<Option<Path>, Declined> {
    let mut field = Field::new(problem, costs);
    let mut queue = Queue::new(field.tile_count());
    let mut tile = Tile::default();
    let (last_tile, end) = field.locate(problem.cell(problem.end));
    let mut best = UNREACHED;
    queue.push(field.locate(problem.cell(problem.start)).0, 0.0);
    while let Some((index, is_new)) = queue.pop_below(best) {
        if is_new {
            budget.earn_for_new_tile(queue.len());
        }
        budget.pay_for_visit(field.work_out(index, &mut tile))?;
        if index == last_tile {
            best = tile.total(end);
        }
        field.lower_borders(index, &tile, |neighbour, lowest| queue.push(neighbour, lowest));
    }
    let inexact = if problem.is_exact() { (1_u64 << 53) as f64 } else { CEILING };
    match best {
        UNREACHED => Ok(None),
        _ if best >= inexact => Err(Declined),
        _ => trace::route(problem, &field, budget).map(Some),
    }
}
