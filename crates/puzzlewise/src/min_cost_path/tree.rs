//! The tree of cheapest routes, worked out from a surface's totals.
//!
//! A step is on a cheapest route if its cost is the difference of its two totals. Most cells have
//! such a step from a lower total, and those steps cannot form a cycle. The other cells lie where
//! steps are free, and a flood joins them to the tree.

use std::collections::VecDeque;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::graph::{Graph, SourceCell, UNREACHED};
use super::memory::{Numbers, prefetch};
use super::prices::TilePrices;
use super::steps::{STEPS, opposite};
use super::tiling::Tiling;
use super::vectors::{Matrix, Row, SIDE};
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
    let (mut steps, mut prices) = (Numbers::try_zeros(totals.len())?, Box::<TilePrices>::default());
    let (mut costs, mut tile, all) =
        (Matrix::default(), Matrix::default(), graph.with_cells(totals)?);
    for place in tiling.tiles().map(|tile| tiling.place(tile)) {
        progress.advance(tiling.stride * tiling.stride)?;
        prefetch(totals, place.corner + AHEAD * SIDE, columns, SIDE, SIDE);
        graph.read_tile(&all, place.top_left, &mut tile.0);
        if tile.0.iter().all(|row| row == &[UNREACHED; SIDE]) {
            continue;
        }
        graph.read_costs(place.top_left, &mut costs.0);
        let found = dispatch!(graph.level, simd => {
            prices.fill(graph, place.top_left, &costs);
            steps_from_lower_totals(simd, graph, &prices, &tile)
        });
        for (row, found) in found[..place.height].iter().enumerate() {
            let line = &mut steps[place.corner + row * columns..][..place.width];
            line.iter_mut()
                .zip(found)
                .for_each(|(step, &found): (&mut u8, _)| *step = found.max(*step));
            for (column, &found) in
                found.iter().enumerate().skip(place.width).filter(|it| *it.1 != LOOSE)
            {
                steps[graph.index(graph.wrapped(place.top_left.plus(Cell::new(row, column))))] =
                    found;
            }
        }
    }
    for source in sources.iter().filter(|source| totals[source.index] == source.total) {
        steps[source.index] = ROOT;
    }
    if has_loose_cells(graph, totals, &steps) {
        join_loose_cells(graph, totals, &mut steps, progress)?;
    }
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
fn steps_from_lower_totals<S: Simd>(
    simd: S,
    graph: &Graph<'_>,
    prices: &TilePrices,
    Matrix(totals): &Matrix<f64>,
) -> [[u8; SIDE]; SIDE] {
    /// Adding this to a small integer leaves that number in the lowest bits.
    const TWO_TO_THE_52: f64 = (1_u64 << 52) as f64;
    let mut found = Matrix([[TWO_TO_THE_52; SIDE]; SIDE]);
    for step in graph.steps() {
        let (down, right) = STEPS[step];
        let mark = Row::<S, f64>::load(simd, &[TWO_TO_THE_52 + f64::from(STEP + step as u8); SIDE]);
        for anchor in 0..SIDE - down.unsigned_abs() {
            let (from, to) = (anchor + (-down).max(0) as usize, anchor + down.max(0) as usize);
            let (earlier, total) = (Row::load(simd, &totals[from]), Row::load(simd, &totals[to]));
            let arriving = earlier.stepped(right, Row::load(simd, &prices.of(step).0[anchor]));
            let (earlier, mut best) = (earlier.shifted(right), Row::load(simd, &found.0[to]));
            for half in 0..2 {
                let total = total.0[half];
                let is_found = arriving.0[half].simd_le(total)
                    & earlier.0[half].simd_lt(total)
                    & total.simd_lt(UNREACHED);
                best.0[half] = is_found.select(mark.0[half], best.0[half]);
            }
            best.store(&mut found.0[to]);
        }
    }
    let mut steps = [[LOOSE; SIDE]; SIDE];
    for (step, found) in steps.as_flattened_mut().iter_mut().zip(found.as_one_row()) {
        *step = found.to_bits() as u8;
    }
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
