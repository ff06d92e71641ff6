//! The tree of cheapest routes, worked out from a surface's totals.
//!
//! A step is on a cheapest route if its cost is the difference of its two totals. Most cells have
//! such a step from a lower total, and those steps cannot form a cycle. The other cells lie where
//! steps are free, and a flood joins them to the tree.

use std::collections::VecDeque;

use fearless_simd::dispatch;

use super::graph::{Graph, SourceCell, UNREACHED};
use super::memory::{Numbers, prefetch};
use super::prices::TilePrices;
use super::steps::{STEPS, ends_of, opposite};
use super::tiling::Tiling;
use super::vectors::{AREA, COLUMNS, Matrix, Padded, SIDE};
use crate::progress::Progress;
use crate::{Cell, Error};

/// What a cell's byte holds. It is [`LOOSE`] if the cell is not reached, or not yet joined to the tree.
pub(super) const LOOSE: u8 = 0;
pub(super) const ROOT: u8 = 1;
/// Plus the index of the step that reaches the cell.
pub(super) const STEP: u8 = 2;

/// How many tiles ahead the totals are fetched.
const AHEAD: usize = 4;

/// The step into each cell.
pub(super) fn steps(
    graph: &Graph<'_>,
    sources: &[SourceCell],
    totals: &[f64],
    progress: &mut Progress<'_>,
) -> Result<Numbers<u8>, Error> {
    let (tiling, columns) = (Tiling::new(graph), graph.grid.columns());
    let (mut steps, mut prices) =
        (Numbers::<u8>::try_zeros(totals.len())?, Box::<TilePrices>::default());
    let (mut costs, mut tile, all) =
        (Matrix::default(), Padded::default(), graph.with_cells(totals)?);
    for place in tiling.tiles().map(|tile| tiling.place(tile)) {
        progress.advance(tiling.stride * tiling.stride)?;
        prefetch(totals, place.corner + AHEAD * SIDE, columns, SIDE, SIDE);
        graph.prefetch_costs(place.corner + AHEAD * SIDE, SIDE, SIDE);
        graph.read_tile(&all, place.top_left, tile.rows_mut());
        if tile.0.iter().all(|&total| total == UNREACHED) {
            continue;
        }
        graph.read_costs(place.top_left, &mut costs.0);
        let found = dispatch!(graph.level, _ => {
            prices.fill(graph, place.top_left, &costs);
            steps_from_lower_totals(graph, &prices, &tile)
        });
        for (row, found) in found.as_chunks::<SIDE>().0[..place.height].iter().enumerate() {
            let line = &mut steps[place.corner + row * columns..][..place.width];
            if let Some(whole) = line.first_chunk_mut::<SIDE>() {
                *whole = std::array::from_fn(|column| whole[column].max(found[column]));
                continue;
            }
            for (column, &found) in found.iter().enumerate().filter(|it| *it.1 != LOOSE) {
                steps[graph.index(graph.wrapped(place.top_left.plus(Cell::new(row, column))))] =
                    found;
            }
        }
    }
    for source in sources.iter().filter(|source| totals[source.index] == source.total) {
        steps[source.index] = ROOT;
    }
    if !has_loose_cells(graph, totals, &steps) {
        return Ok(steps);
    }
    join_loose_cells(graph, totals, &mut steps, progress)?;
    if has_loose_cells(graph, totals, &steps) { Err(Error::GridChanged) } else { Ok(steps) }
}

fn has_loose_cells(graph: &Graph<'_>, totals: &[f64], steps: &[u8]) -> bool {
    const RUN: usize = 64;
    // Most totals need not be read.
    let is_loose = |(&step, &total): (&u8, &f64)| (step == LOOSE) & (total < UNREACHED);
    dispatch!(graph.level, _ => steps.chunks(RUN).zip(totals.chunks(RUN)).any(|(steps, totals)| {
        steps.iter().fold(false, |any, &step| any | (step == LOOSE))
            && steps.iter().zip(totals).fold(false, |any, cell| any | is_loose(cell))
    }))
}

/// A step whose two costs overflow is missed here, and left to the flood.
#[inline(always)]
fn steps_from_lower_totals(graph: &Graph<'_>, prices: &TilePrices, totals: &Padded) -> [u8; AREA] {
    // As wide as the totals, so that no vector has to be packed until the end.
    let mut found = [u64::from(LOOSE); AREA + 3 * SIDE];
    for step in graph.steps() {
        let ([start, end], width) = (ends_of(step), SIDE - STEPS[step].1.unsigned_abs());
        let (from, to, prices) =
            (totals.from(start), totals.from(end), prices.of(step).0.as_flattened());
        for (anchor, found) in found[end.row * SIDE + end.column..][..AREA].iter_mut().enumerate() {
            let (from, to, is_inside) = (from[anchor], to[anchor], COLUMNS[anchor] < width as f64);
            let is_cheapest =
                is_inside & (from + prices[anchor] <= to) & (from < to) & (to < UNREACHED);
            let mask = u64::from(is_cheapest).wrapping_neg();
            *found = *found & !mask | (u64::from(STEP) + step as u64) & mask;
        }
    }
    let mut steps = [LOOSE; AREA];
    steps.iter_mut().zip(&found).for_each(|(step, &found)| *step = found as u8);
    steps
}

fn join_loose_cells(
    graph: &Graph<'_>,
    totals: &[f64],
    steps: &mut [u8],
    progress: &mut Progress<'_>,
) -> Result<(), Error> {
    let is_cheapest = |from: usize, to: usize, step| {
        // A cost that has turned negative could otherwise close a cycle.
        (totals[from]..UNREACHED).contains(&totals[to])
            && totals[from] + graph.price(graph.cell(from), step) <= totals[to]
    };
    let mut joined = VecDeque::new();
    for index in (0..steps.len()).filter(|&index| totals[index] < UNREACHED) {
        progress.work(1)?;
        for step in graph.steps() {
            if steps[index] == LOOSE
                && let Some(from) = graph.after(graph.cell(index), opposite(step))
                && steps[from] != LOOSE
                && is_cheapest(from, index, step)
            {
                // A flood from the tree's own cell takes no detour through this one.
                joined.push_back(from);
            }
        }
        while let Some(from) = joined.pop_front() {
            progress.work(1)?;
            for step in graph.steps() {
                if let Some(to) = graph.after(graph.cell(from), step)
                    && steps[to] == LOOSE
                    && is_cheapest(from, to, step)
                {
                    steps[to] = STEP + step as u8;
                    joined.push_back(to);
                }
            }
        }
    }
    Ok(())
}
