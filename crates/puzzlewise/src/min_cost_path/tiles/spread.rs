//! Spreading totals from tile to tile, for routes and for surfaces.

use super::aim::Aim;
use super::queue::Queue;
use super::tile::Tile;
use super::tiled_grid::{Border, TiledGrid};
use super::{Budget, CELLS_PER_TILE, SIDE};
use crate::Cell;
use crate::min_cost_path::graph::{Graph, SourceCell};
use crate::min_cost_path::memory::Numbers;
use crate::min_cost_path::stop::Stop;
use crate::min_cost_path::tiling::Place;
use crate::progress::Progress;

/// More visits to old tiles than these mean that the aim does harm.
const FIRST_REVISITS: usize = 64;
const REVISITS_FOR_EACH_TILE: usize = 2;

pub(super) struct Spread<'a> {
    pub grid: TiledGrid<'a>,
    pub queue: &'a mut Queue,
    pub budget: Budget,
    aim: Option<Aim>,
    /// When there are none left, the aim is softened.
    spare_revisits: usize,
}

impl<'a> Spread<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        sources: &[SourceCell],
        aim: Option<Aim>,
        (borders, queue): (&'a mut Numbers<Border>, &'a mut Queue),
        budget: Budget,
    ) -> Self {
        let grid = TiledGrid::new(graph, sources, borders, &queue.touched);
        queue.reset(grid.tiling.count());
        grid.seeds.iter().for_each(|seed| queue.push(seed.tile, seed.total, || 0.0));
        Self { grid, queue, budget, aim, spare_revisits: FIRST_REVISITS }
    }

    /// The next tile, and whether this is its first visit, unless none can give a total below `limit`.
    pub fn next_below(
        &mut self,
        limit: f64,
        progress: &mut Progress<'_>,
    ) -> Result<Option<(usize, bool)>, Stop> {
        if let Some(aim) = self.aim.as_mut().filter(|aim| aim.is_sharp && self.spare_revisits == 0)
        {
            aim.soften();
            self.queue.forget_keys();
        }
        let next = self.queue.pop_below(limit);
        if let Some((_, true)) = next {
            self.budget.earn_for_new_tile(self.queue.len());
            self.spare_revisits += REVISITS_FOR_EACH_TILE;
            progress.advance(CELLS_PER_TILE)?;
        } else {
            self.spare_revisits = self.spare_revisits.saturating_sub(1);
            progress.work(CELLS_PER_TILE)?;
        }
        Ok(next)
    }

    /// Settles the tile at `place` into `tile`, and queues the neighbours whose borders it lowers.
    pub fn visit(
        &mut self,
        place: &Place,
        tile: &mut Tile,
        earlier: Option<&[f64]>,
    ) -> Result<(), Stop> {
        if let Some(next) = self.queue.peek() {
            self.grid.prefetch(&self.grid.tiling.place(next));
        }
        self.budget.pay_for_visit(self.grid.settle_tile(place, tile, earlier))?;
        let keys = self.grid.lower_borders(place, tile, self.aim.as_ref());
        for (neighbour, key) in place.neighbours.into_iter().zip(keys) {
            let Some(neighbour) = neighbour else { continue };
            let tie_break = |aim: &Aim| {
                let Cell { row, column } = self.grid.tiling.place(neighbour).top_left;
                aim.tie_break(self.grid.graph, Cell::new(row + SIDE / 2, column + SIDE / 2), key)
            };
            self.queue.push(neighbour, key, || self.aim.as_ref().map_or(0.0, tie_break));
        }
        Ok(())
    }
}
