//! Walking back from the end, settling again only the tiles that the route crosses.
//!
//! A step is on a cheapest route if its cost equals the difference of its two totals. One of the
//! visited tiles that hold a cell gave it its total, and so holds such a step. Where costs are zero,
//! these steps can lead in circles or into a dead end. So among equal totals, the walk is a
//! depth-first search that enters no cell twice.

use foldhash::HashSet;

use super::SIDE;
use super::aim::Aim;
use super::spread::Spread;
use super::tile::Tile;
use crate::Cell;
use crate::min_cost_path::costs::WALL;
use crate::min_cost_path::graph::Path;
use crate::min_cost_path::steps::{DIAGONALS, STEPS};
use crate::min_cost_path::stop::Stop;
use crate::progress::Progress;

/// The tiles settled last, each with its index, in the place that its parity gives.
pub(super) type Cache = [(Option<usize>, Tile); 4];

struct Walk<'a> {
    spread: Spread<'a>,
    cache: &'a mut Cache,
    /// Back to the start.
    aim: Aim,
    /// The cells that the walk has left without lowering its total.
    entered: HashSet<Cell>,
}

pub(super) fn route(
    spread: Spread<'_>,
    cache: &mut Cache,
    [start, end]: [Cell; 2],
    mut total: f64,
    progress: &mut Progress<'_>,
) -> Result<Path, Stop> {
    let graph = spread.grid.graph;
    let mut walk =
        Walk { spread, cache, aim: Aim::new(graph, end, start, 0.0), entered: HashSet::default() };
    // The path never loses the cells before those with the current total.
    let (mut here, mut path, mut kept) = (end, Path::new(), 0);
    while here != start {
        progress.work(1)?;
        let step = walk.step_back(here, total);
        if step.is_some_and(|(cell, _)| cell != here) {
            path.push(graph.index(here) as u32);
        }
        if step.is_some_and(|(_, earlier)| earlier < total) {
            kept = path.len();
            if !walk.entered.is_empty() {
                walk.entered = HashSet::default();
            }
        } else {
            walk.entered.insert(here);
        }
        if let Some(step) = step {
            (here, total) = step;
        } else {
            walk.spread.budget.pay_for_dead_end()?;
            here = graph
                .cell(path.pop().filter(|_| path.len() >= kept).ok_or(Stop::Declined)? as usize);
        }
    }
    path.push(graph.index(start) as u32);
    path.reverse();
    Ok(path)
}

impl Walk<'_> {
    /// A cell from which a cheapest route comes to `here`, and its total. Of several, it is the one
    /// that keeps nearest to the straight line.
    ///
    /// Rounding can give a border cell another total in each of its tiles. If one is below `total`,
    /// the step is to `here` itself. Otherwise the walk could come back to it later, in a loop.
    #[inline]
    fn step_back(&mut self, here: Cell, total: f64) -> Option<(Cell, f64)> {
        let Spread { grid, queue, .. } = &mut self.spread;
        let (graph, mut best, mut least_remote) = (grid.graph, None, f64::INFINITY);
        let is_simple = graph.has_simple_steps();
        for (index, within) in
            grid.tiling.locate(here).filter(|&(index, _)| queue.has_visited(index))
        {
            let (cached, tile) = &mut self.cache[grid.tiling.parity(here, within)];
            if cached.replace(index) != Some(index) {
                grid.settle_tile(&grid.tiling.place(index), tile, None);
            }
            if tile.total(within) < total {
                return Some((here, tile.total(within)));
            }
            for step in graph.steps() {
                let back = (-STEPS[step].0, -STEPS[step].1);
                let from = within.moved(back);
                if from.row >= SIDE || from.column >= SIDE {
                    continue;
                }
                let (earlier, cell) = (tile.total(from), graph.wrapped(here.moved(back)));
                let price = match is_simple {
                    true => graph.step_cost(tile.cost(from), tile.cost(within), step),
                    false if earlier > total => continue,
                    false => graph.price(cell, step),
                };
                if earlier + price > total {
                    continue;
                }
                let is_wall = |row, column| tile.cost(Cell::new(row, column)) == WALL;
                let is_blocked = step >= DIAGONALS
                    && match is_simple {
                        true => graph.corners.blocks(
                            is_wall(from.row, within.column),
                            is_wall(within.row, from.column),
                        ),
                        false => graph.after(cell, step).is_none(),
                    };
                let remoteness = self.aim.remoteness(cell);
                // A cost that has turned negative could lead to a higher total, and so in circles.
                if !is_blocked
                    && remoteness < least_remote
                    && (earlier < total || (earlier == total && !self.entered.contains(&cell)))
                {
                    (best, least_remote) = (Some((cell, earlier)), remoteness);
                }
            }
        }
        best
    }
}
