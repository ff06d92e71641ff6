//! One tile while it is settled: in `u32` (narrow) if that is exact, and otherwise in `f64` (wide).
//!
//! A vector holds twice as many `u32` as `f64`. They are exact if the tile's numbers are integers
//! that lie close together, since a total can be stored as an offset from the lowest on the borders.

use fearless_simd::{Level, Simd, dispatch};

use super::distance::{Priced, Prices};
use super::lengths::{Lengths, Ramps};
use super::step::{Diagonal, Straight};
use super::sweep::{Borders, Given, Matrices};
use super::{SIDE, UNREACHED};
use crate::Cell;
use crate::min_cost_path::graph::Graph;
use crate::min_cost_path::terrain::TileLengths;
use crate::min_cost_path::tiling::Place;
use crate::min_cost_path::vectors::{Lane, Row};
use crate::min_cost_path::{Moves, Terrain};

/// With these limits, a border's offset plus all 256 costs is less than the `u32` [`Lane::INFINITY`].
const COST_LIMIT: f64 = (1 << 21) as f64;
const OFFSET_LIMIT: f64 = (1 << 30) as f64;

/// Adding this to a smaller integer `f64` leaves that number in the lowest bits.
const TWO_TO_THE_52: f64 = (1_u64 << 52) as f64;

/// A source, in the tile that holds it.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub tile: usize,
    pub within_tile: Cell,
    pub total: f64,
}

#[derive(Clone, Default)]
pub(super) struct Tile {
    wide: Matrices<f64>,
    narrow: Matrices<u32>,
    /// The total that the narrow totals are offsets from, if they are in use.
    base: Option<f64>,
    /// Totals that are given to [`Self::settle`], and that it lowers. Only 16 moves use the second set.
    pub borders: [Borders<f64>; 2],
}

impl Tile {
    pub fn costs_mut(&mut self) -> &mut [[f64; SIDE]; SIDE] {
        &mut self.wide.costs[0].0
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        self.wide.costs[0].0[cell.row][cell.column]
    }

    pub fn total(&self, cell: Cell) -> f64 {
        match self.base {
            Some(base) => to_wide(self.narrow.totals[0].0[cell.row][cell.column], base),
            None => self.wide.totals[0].0[cell.row][cell.column],
        }
    }

    /// Fills `lines` with the first rows of totals. One that is over `limit` counts as unreached.
    pub fn write_totals<'a>(
        &self,
        level: Level,
        limit: f64,
        lines: impl Iterator<Item = &'a mut [f64]>,
    ) {
        dispatch!(level, simd => {
            for (row, line) in (0..SIDE).zip(lines) {
                let totals = match self.base {
                    Some(base) => self.narrow.totals[0].0[row].map(|offset| to_wide(offset, base)),
                    None => self.wide.totals[0].0[row],
                };
                let totals = totals.map(|total| if total <= limit { total } else { UNREACHED });
                // A plain copy would become one call for both cases.
                match line.first_chunk_mut() {
                    Some(whole) => Row::load(simd, &totals).store(whole),
                    None => line.copy_from_slice(&totals[..line.len()]),
                }
            }
        })
    }

    /// Finds the least totals that follow from the borders and `seeds`, and counts the rows that it
    /// relaxes. `earlier` are the rows of totals from the tile's last visit, if they were kept.
    /// `prices` is only memory to work in.
    pub fn settle<'a>(
        &mut self,
        graph: &Graph<'_>,
        place: &Place,
        seeds: &[Seed],
        earlier: impl Iterator<Item = &'a [f64]>,
        prices: &mut Option<Box<Prices>>,
    ) -> usize {
        let (level, far_borders, mut offsets) = (graph.level, place.far_borders, [[0; SIDE]; 4]);
        let is_by_cells = graph.prices_cells() && graph.has_simple_steps();
        self.base = (is_by_cells && seeds.is_empty())
            .then(|| dispatch!(level, simd => self.convert_to_narrow(simd, &mut offsets)))
            .flatten();
        if let Some(base) = self.base {
            return dispatch!(level, simd => {
                self.narrow.totals[0].0 = [[<u32 as Lane>::INFINITY; SIDE]; SIDE];
                let given = Given { borders: &[offsets], far_borders, seeded: [0; 2] };
                let relaxed = settle_by_cells(simd, &mut self.narrow, graph, given);
                for (side, border) in self.borders[0].iter_mut().enumerate() {
                    for (total, &offset) in border.iter_mut().zip(self.narrow.border(side, far_borders, 0)) {
                        *total = to_wide(offset, base);
                    }
                }
                relaxed
            });
        }
        dispatch!(level, simd => {
            self.wide.totals[0].0 = [[UNREACHED; SIDE]; SIDE];
            for (row, line) in self.wide.totals[0].0.iter_mut().zip(earlier) {
                match line.first_chunk() {
                    Some(whole) => Row::load(simd, whole).store(row),
                    None => row[..line.len()].copy_from_slice(line),
                }
            }
            let mut seeded = [0; 2];
            for &Seed { within_tile: Cell { row, column }, total, .. } in seeds {
                self.wide.totals[0].0[row][column] = total;
                seeded = [seeded[0] | 1 << row, seeded[1] | 1 << column];
            }
            let (matrices, given) = (&mut self.wide, Given { borders: &self.borders, far_borders, seeded });
            let relaxed = if is_by_cells {
                settle_by_cells(simd, matrices, graph, given)
            } else {
                let (lengths, prices) = (&graph.lengths, prices.get_or_insert_default());
                match (graph.has_simple_steps(), graph.moves) {
                    (true, Moves::Eight) => settle_by_distance::<_, 3>(simd, matrices, graph, lengths, given, prices),
                    (true, _) => settle_by_distance::<_, 1>(simd, matrices, graph, lengths, given, prices),
                    (false, _) => settle_by_any_rules(matrices, graph, place.top_left, given, prices),
                }
            };
            for (depth, borders) in self.borders[..graph.moves.reach()].iter_mut().enumerate() {
                for (side, border) in borders.iter_mut().enumerate() {
                    *border = *self.wide.border(side, far_borders, depth);
                }
            }
            relaxed
        })
    }

    /// Converts the costs and the borders, and gives the base, if all of them fit exactly.
    #[inline(always)]
    fn convert_to_narrow<S: Simd>(&mut self, simd: S, offsets: &mut Borders<u32>) -> Option<f64> {
        let mut lowest = Row::load(simd, &self.borders[0][0]);
        for border in &self.borders[0][1..] {
            lowest = lowest.min(Row::load(simd, border));
        }
        let base = lowest.least();
        let (costs, narrow_costs) =
            (self.wide.costs[0].0.as_flattened(), self.narrow.costs[0].0.as_flattened_mut());
        (base < TWO_TO_THE_52
            && is_whole(base)
            && to_narrow(
                self.borders[0].as_flattened(),
                base,
                OFFSET_LIMIT,
                offsets.as_flattened_mut(),
            )
            && to_narrow(costs, 0.0, COST_LIMIT, narrow_costs))
        .then_some(base)
    }
}

#[inline(always)]
fn settle_by_cells<S: Simd, L: Lane>(
    simd: S,
    matrices: &mut Matrices<L>,
    graph: &Graph<'_>,
    given: Given<'_, L>,
) -> usize {
    match (graph.moves, matrices.prepare(simd, graph.corners)) {
        (Moves::Eight, true) => matrices.settle(simd, Diagonal::<true>, true, given),
        (Moves::Eight, false) => matrices.settle(simd, Diagonal::<false>, true, given),
        (moves, _) => matrices.settle(simd, Straight, moves == Moves::Four, given),
    }
}

#[inline(always)]
fn settle_by_distance<S: Simd, const STEPS: usize>(
    simd: S,
    matrices: &mut Matrices<f64>,
    graph: &Graph<'_>,
    lengths: &impl Lengths,
    given: Given<'_, f64>,
    prices: &mut Prices,
) -> usize {
    let gates = matrices.prepare(simd, graph.corners).then_some(&matrices.gates);
    let rule = Priced::<STEPS>::flat(simd, lengths, &matrices.costs, gates, prices);
    matrices.settle(simd, rule, STEPS > 1 || graph.moves == Moves::Four, given)
}

/// It is kept out of line, so that the simple rules do not pay for its size.
#[inline(never)]
fn settle_by_any_rules(
    matrices: &mut Matrices<f64>,
    graph: &Graph<'_>,
    top_left: Cell,
    given: Given<'_, f64>,
    prices: &mut Prices,
) -> usize {
    dispatch!(graph.level, simd => {
        match flat_lengths(graph, top_left) {
            Some(TileLengths::Rows(rows)) => return settle_by_distance::<_, 3>(simd, matrices, graph, &rows, given, prices),
            Some(TileLengths::Bilinear(patch)) => return settle_by_distance::<_, 3>(simd, matrices, graph, &Ramps::new(simd, patch), given, prices),
            None => {}
        }
        let costs = &matrices.costs[0];
        match graph.moves {
            Moves::Sixteen => matrices.settle(simd, Priced::<5>::any(simd, graph, top_left, costs, prices), true, given),
            Moves::Eight => matrices.settle(simd, Priced::<3>::any(simd, graph, top_left, costs, prices), true, given),
            _ => matrices.settle(simd, Priced::<1>::any(simd, graph, top_left, costs, prices), true, given),
        }
    })
}

/// The lengths in a tile, if they are all that sets its steps apart from simple ones.
#[inline(always)]
fn flat_lengths<'a>(graph: &Graph<'a>, top_left: Cell) -> Option<TileLengths<'a>> {
    let Terrain { lengths, heights: None, pace: 1.0, .. } = graph.terrain else { return None };
    // This only saves time, and would make a page larger.
    lengths
        .filter(|_| graph.moves == Moves::Eight && cfg!(not(target_family = "wasm")))?
        .in_tile(top_left)
}

#[inline(always)]
fn is_whole(value: f64) -> bool {
    value + TWO_TO_THE_52 - TWO_TO_THE_52 == value
}

/// Whether every finite value exceeds `base` by a whole number below `limit`.
#[inline(always)]
fn to_narrow(values: &[f64], base: f64, limit: f64, narrow: &mut [u32]) -> bool {
    let mut failures = 0;
    for (narrow, &value) in narrow.iter_mut().zip(values) {
        let (offset, infinity) = (value - base, f64::from(<u32 as Lane>::INFINITY));
        let fits = ((offset < limit) & is_whole(offset)) | (value == UNREACHED);
        failures |= u64::from(!fits);
        *narrow =
            (if offset < infinity { offset } else { infinity } + TWO_TO_THE_52).to_bits() as u32;
    }
    failures == 0
}

#[inline(always)]
fn to_wide(offset: u32, base: f64) -> f64 {
    // Processors convert signed integers faster, and no offset needs the top bit.
    if offset == <u32 as Lane>::INFINITY { UNREACHED } else { base + f64::from(offset as i32) }
}
