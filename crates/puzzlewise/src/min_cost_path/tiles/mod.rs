//! Dijkstra's algorithm over 16×16 tiles instead of cells.
//!
//! Neighbouring tiles share a row or a column of cells, their border, so every step lies within
//! some tile. Only the totals on borders are kept. A visit to a tile works out its inside from its
//! four borders (`sweep`), and a border that this lowers queues the tile beyond it. When no queued
//! tile could lower the total at the end, the route is found by working out again just the tiles
//! that it crosses (`trace`).
//!
//! Totals are `f64`, which holds every integer below 2⁵³. A larger total is declined.

mod field;
mod queue;
mod sweep;
mod trace;

use super::costs::{CEILING, Costs};
use super::engine::Declined;
use super::problem::{Path, Problem};
use field::Field;
use queue::Queue;
use sweep::Tile;

pub(super) const SIDE: usize = 16;

const UNREACHED: f64 = f64::INFINITY;

pub(super) fn search(problem: &Problem<'_>, costs: Costs<'_>) -> Result<Option<Path>, Declined> {
    search_within(problem, costs, Budget::default())
}

pub(super) fn search_within(problem: &Problem<'_>, costs: Costs<'_>, mut budget: Budget) -> Result<Option<Path>, Declined> {
    let mut field = Field::new(problem, costs);
    let mut queue = Queue::new(field.tile_count());
    let mut tile = Tile::default();
    let (last_tile, end) = field.locate(problem.cell(problem.end));
    let mut best = UNREACHED;
    queue.push(field.locate(problem.cell(problem.start)).0, 0.0);
    while let Some((index, is_first_visit)) = queue.pop_below(best) {
        budget.earn(is_first_visit, queue.len());
        budget.spend(field.work_out(index, &mut tile))?;
        if index == last_tile {
            best = tile.total(end);
        }
        field.lower_borders(index, &tile, |neighbour, lowest| queue.push(neighbour, lowest));
    }
    if std::env::var("STATS").is_ok() { eprintln!("tiles {} visits {} passes {}", field.tile_count(), budget.visits, budget.passes); }
    match best {
        UNREACHED => Ok(None),
        _ if best >= if problem.is_exact() { (1_u64 << 53) as f64 } else { CEILING } => Err(Declined),
        _ => trace::route(problem, &field, budget).map(Some),
    }
}

/// Bounds the work by what the plain search would spend on the same ground, counted in passes.
pub(super) struct Budget {
    left: usize,
    visits: usize,
    passes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: 1 << 30, visits: 0, passes: 0 }
    }
}

impl Budget {
    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self { left: usize::MAX / 2, ..Self::default() }
    }

    fn earn(&mut self, is_first_visit: bool, _waiting: usize) {
        self.left += usize::from(is_first_visit);
    }

    fn spend(&mut self, passes: usize) -> Result<(), Declined> {
        self.visits += 1;
        self.passes += passes;
        self.left = self.left.checked_sub(passes).ok_or(Declined)?;
        Ok(())
    }
}
