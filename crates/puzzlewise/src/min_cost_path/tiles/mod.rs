//! Dijkstra's algorithm, or A* for a route, over 16×16 tiles instead of cells.
//!
//! Neighbouring tiles share a row or a column of cells, their border, or two for 16 moves. So every step lies inside
//! some tile. Only the totals on borders are stored. A visit *settles* a tile: it computes the
//! totals of its cells from its four borders (`sweep`). If that lowers a border, the tile on the
//! other side joins the queue (`spread`).
//!
//! For a surface, each visit writes the tile's totals out. For a route, the search ends when no tile
//! in the queue could lower the total at the end cell (`aim`). The route is then found by settling
//! again only the tiles that it crosses (`trace`).
//!
//! Totals are `f64`, which holds every integer below 2⁵³. A route with a larger total is declined.

mod aim;
mod budget;
mod distance;
mod lengths;
mod queue;
mod spread;
mod step;
mod sweep;
mod tile;
mod tiled_grid;
mod trace;

use super::graph::{Graph, Path, SourceCell, UNREACHED};
use super::memory::{Numbers, prefetch};
use super::stop::Stop;
use super::survey::Survey;
use super::tiling::Place;
use super::vectors::SIDE;
use crate::Cell;
use crate::progress::Progress;
use aim::Aim;
pub(super) use budget::Budget;
use queue::Queue;
use spread::Spread;
use tile::Tile;
use tiled_grid::Border;

/// Without the two borders that are counted with its neighbours.
const CELLS_PER_TILE: usize = (SIDE - 1) * (SIDE - 1);

/// Memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    borders: Numbers<Border>,
    queue: Queue,
    cache: Option<Box<trace::Cache>>,
}

pub(super) fn route(
    graph: &Graph<'_>,
    survey: &Survey,
    ends: [usize; 2],
    Scratch { borders, queue, cache }: &mut Scratch,
    budget: Budget,
    progress: &mut Progress<'_>,
) -> Result<Option<Path>, Stop> {
    let ([start, end], cache) =
        (ends.map(|index| graph.cell(index)), cache.get_or_insert_default());
    cache.iter_mut().for_each(|(index, _)| *index = None);
    let lowest = if graph.is_free { 1.0 } else { survey.lowest.to_f64() };
    let aim = Aim::new(graph, start, end, lowest);
    // Every route pays this beyond the aim's bounds. Without it, a dear end would be accepted only
    // after all the ground that costs less to reach.
    let excess = graph.cost(ends[1]).map_or(0.0, |cost| cost.to_f64() - lowest);
    let surcharge =
        if graph.prices_cells() { excess } else { 0.5 * excess * graph.shortest_step() };
    let mut spread =
        Spread::new(graph, &[graph.source(ends[0])], Some(aim), (borders, queue), budget);
    let (last_tiles, mut best) = (Vec::from_iter(spread.grid.tiling.locate(end)), UNREACHED);
    while let Some((index, _)) = spread.next_below(best - surcharge, progress)? {
        // A short route finds its tiles still in the cache.
        let place = spread.grid.tiling.place(index);
        let (cached, tile) = &mut cache[spread.grid.tiling.parity(place.top_left, Cell::new(0, 0))];
        *cached = Some(index);
        spread.visit(&place, tile, None)?;
        if let Some(&(_, within_tile)) = last_tiles.iter().find(|(last, _)| *last == index) {
            best = best.min(tile.total(within_tile));
        }
    }
    match best {
        _ if !survey.is_trusted(graph, best) => Err(Stop::Declined),
        UNREACHED => Ok(None),
        _ => trace::route(spread, cache, [start, end], best, progress).map(Some),
    }
}

/// Fills `totals` with each cell's least total, or with infinity if that is over `limit`.
pub(super) fn surface(
    graph: &Graph<'_>,
    sources: &[SourceCell],
    limit: f64,
    totals: &mut [f64],
    budget: Budget,
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    let (Scratch { borders, queue, .. }, columns) = (&mut Scratch::default(), graph.grid.columns());
    let (mut spread, mut tile) =
        (Spread::new(graph, sources, None, (borders, queue), budget), Tile::default());
    while let Some((index, is_new)) = spread.next_below(limit.next_up(), progress)? {
        if let Some(next) = spread.queue.peek() {
            prefetch(totals, spread.grid.tiling.place(next).corner, columns, SIDE, SIDE);
        }
        let place @ Place { corner, height, width, .. } = spread.grid.tiling.place(index);
        spread.visit(&place, &mut tile, (!is_new).then_some(totals))?;
        let lines = totals[corner..].chunks_mut(columns).take(height);
        tile.write_totals(graph.level, limit, lines.map(|line| &mut line[..width]));
    }
    for index in spread.grid.tiling.tiles().filter(|&index| !spread.queue.has_visited(index)) {
        progress.advance(CELLS_PER_TILE)?;
        let Place { corner, height, width, .. } = spread.grid.tiling.place(index);
        let lines = totals[corner..].chunks_mut(columns).take(height);
        lines.for_each(|line| line[..width].fill(UNREACHED));
    }
    Ok(())
}
