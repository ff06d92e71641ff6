//! Dijkstra's algorithm with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::Corners;
use super::graph::{Graph, Path, SourceCell, integer_cost};
use super::steps::{DIAGONALS, offsets};
use crate::progress::{Interrupted, Progress};
use crate::{Cell, Error, Number};

/// What a cell's byte holds. Memory that stays zero is never provided, so a short search takes little.
const UNREACHED: u8 = 0;
const START: u8 = 1;
/// Plus the index of the step that reached the cell.
const STEP: u8 = 2;
const SETTLED: u8 = 0x80;

/// A cheapest route.
pub(super) fn route(
    graph: &Graph<'_>,
    [start, end]: [usize; 2],
    progress: &mut Progress<'_>,
) -> Result<Option<Path>, Interrupted> {
    let until_end =
        |index| if index == end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let steps = if graph.is_exact() {
        let add_step = |total: u128, _, [_, to]: [Number; 2], _| Some(total + integer_cost(to));
        spread(graph, [(0, start)], progress, add_step, |index, _| until_end(index))
    } else {
        spread_floats(graph, &[graph.source(start)], progress, |index, _| until_end(index))
    }?;
    let step_into = |index: usize| (steps[index] & !SETTLED).checked_sub(STEP);
    let walk_back =
        || graph.walk_back(end, graph.grid.columns(), |index| step_into(index).map(usize::from));
    Ok((steps[end] != UNREACHED).then(walk_back))
}

/// Fills `totals` with each cell's least total, or with infinity if that is over `limit`.
pub(super) fn surface(
    graph: &Graph<'_>,
    sources: &[SourceCell],
    limit: f64,
    totals: &mut [f64],
    progress: &mut Progress<'_>,
) -> Result<(), Error> {
    totals.fill(f64::INFINITY);
    let mut last_total = 0.0;
    spread_floats(graph, sources, progress, |index, total| {
        if total > limit {
            return ControlFlow::Break(());
        }
        (totals[index], last_total) = (total, total);
        ControlFlow::Continue(())
    })?;
    if last_total == f64::INFINITY { Err(Error::TotalTooLarge) } else { Ok(()) }
}

fn spread_floats(
    graph: &Graph<'_>,
    sources: &[SourceCell],
    progress: &mut Progress<'_>,
    mut settle: impl FnMut(usize, f64) -> ControlFlow<()>,
) -> Result<Vec<u8>, Interrupted> {
    // Floats have no `Ord`, but those that are not negative sort in the order of their bits.
    let sources = sources.iter().map(|source| (source.total.to_bits(), source.index));
    let settle = |index, total| settle(index, f64::from_bits(total));
    let add = |total: u64, price: f64| (f64::from_bits(total) + price).to_bits();
    if graph.has_simple_steps() {
        let add_step = |total, _, [from, to]: [Number; 2], step| {
            Some(add(total, graph.step_cost(from.to_f64(), to.to_f64(), step)))
        };
        return spread(graph, sources, progress, add_step, settle);
    }
    let add_step = |total, cell, _, step| {
        Some(graph.price(cell, step))
            .filter(|price| price.is_finite())
            .map(|price| add(total, price))
    };
    spread(graph, sources, progress, add_step, settle)
}

/// Calls `settle` for each cell, lowest total first, and gives the step that reached each.
fn spread<Total: Copy + Ord + Default>(
    graph: &Graph<'_>,
    sources: impl IntoIterator<Item = (Total, usize)>,
    progress: &mut Progress<'_>,
    add_step: impl Fn(Total, Cell, [Number; 2], usize) -> Option<Total>,
    mut settle: impl FnMut(usize, Total) -> ControlFlow<()>,
) -> Result<Vec<u8>, Interrupted> {
    let (grid, offsets, reach) = (graph.grid, offsets(graph.grid.columns()), graph.moves.reach());
    let mut step_into = vec![UNREACHED; grid.cell_count()];
    // If a cell costs the same from every side, the first route to reach it is a cheapest one.
    // Then no totals need to be kept.
    let keeps_totals = !graph.prices_cells() || graph.is_reversed;
    let mut best = vec![Total::default(); if keeps_totals { grid.cell_count() } else { 0 }];

    let mut frontier = BinaryHeap::from_iter(sources.into_iter().map(Reverse));
    frontier.iter().for_each(|&Reverse((_, index))| step_into[index] = START);
    while let Some(Reverse((total, index))) = frontier.pop() {
        if step_into[index] >= SETTLED {
            continue;
        }
        step_into[index] |= SETTLED;
        if settle(index, total).is_break() {
            break;
        }
        progress.advance(1)?;
        let Some(from) = graph.cost(index) else { continue };
        let cell = graph.cell(index);
        let is_inside = |place: usize, count: usize| place >= reach && place + reach < count;
        let is_inner = is_inside(cell.row, grid.rows()) && is_inside(cell.column, grid.columns());
        for step in graph.steps() {
            let next = if is_inner {
                Some(index.wrapping_add_signed(offsets[step]))
            } else {
                graph.after(cell, step)
            };
            let Some(next) = next else { continue };
            let is_new = step_into[next] == UNREACHED;
            let minds_corners = step >= DIAGONALS && graph.corners != Corners::Squeeze;
            if (is_new || (keeps_totals && step_into[next] < SETTLED))
                && let Some(to) = graph.cost(next)
                && let Some(total) = add_step(total, cell, [from, to], step)
                && (is_new || total < best[next])
                // Last, since it reads two more cells.
                && (!minds_corners || graph.after(cell, step).is_some())
            {
                step_into[next] = STEP + step as u8;
                if keeps_totals {
                    best[next] = total;
                }
                frontier.push(Reverse((total, next)));
            }
        }
    }
    Ok(step_into)
}
