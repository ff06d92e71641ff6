//! A tile being worked out, in `u32` where that is exact and else in `f64`.
//!
//! A vector holds twice as many `u32`. They do whenever the tile's numbers are whole and lie close
//! together, since totals can be counted from the lowest on its borders.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::row::{Lane, Row};
use super::sweep::{Borders, Diagonal, Distance, Forward, Sheets, Straight};
use super::{SIDE, UNREACHED};
use crate::Cell;
use crate::min_cost_path::Moves;
use crate::min_cost_path::problem::Problem;

/// A border's excess and all 256 costs add up to less than `u32::NEVER`.
const COST_LIMIT: f64 = (1 << 21) as f64;
const EXCESS_LIMIT: f64 = (1 << 30) as f64;

/// Adding this to a smaller whole `f64` leaves that number in the lowest bits.
const TWO_TO_THE_52: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Default)]
pub(super) struct Tile {
    wide: Sheets<f64>,
    narrow: Sheets<u32>,
    /// What the narrow totals count from, if they are in use.
    base: Option<f64>,
    /// Totals that are given to [`Self::settle`], and that it lowers.
    pub borders: Borders<f64>,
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
            Some(base) => widened(self.narrow.totals[0].0[cell.row][cell.column], base),
            None => self.wide.totals[0].0[cell.row][cell.column],
        }
    }

    /// Finds the least totals that follow from the borders and `start`, and counts the passes.
    pub fn settle(&mut self, level: Level, problem: &Problem<'_>, start: Option<Cell>) -> usize {
        let mut excess = [[0; SIDE]; 4];
        let may_narrow = problem.prices_cells() && start.is_none();
        self.base = may_narrow
            .then(|| dispatch!(level, simd => self.narrow_down(simd, &mut excess)))
            .flatten();
        if let Some(base) = self.base {
            return dispatch!(level, simd => {
                let passes = by_cells(simd, &mut self.narrow, problem.moves, &excess, None);
                for (side, border) in self.borders.iter_mut().enumerate() {
                    for (total, &excess) in border.iter_mut().zip(self.narrow.border(side)) {
                        *total = widened(excess, base);
                    }
                }
                passes
            });
        }
        dispatch!(level, simd => {
            let passes = if problem.prices_cells() {
                by_cells(simd, &mut self.wide, problem.moves, &self.borders, start)
            } else {
                self.wide.settle::<_, Distance>(simd, &self.borders, start)
            };
            for (side, border) in self.borders.iter_mut().enumerate() {
                *border = *self.wide.border(side);
            }
            passes
        })
    }

    /// Converts the costs and the borders, and gives the base, if nothing is lost.
    #[inline(always)]
    fn narrow_down<S: Simd>(&mut self, simd: S, excess: &mut Borders<u32>) -> Option<f64> {
        let mut lowest = Row::load(simd, &self.borders[0]);
        for border in &self.borders[1..] {
            lowest = lowest.min(Row::load(simd, border));
        }
        let base = lowest.0[0].min(lowest.0[1]).reduce_min();
        let (costs, narrow_costs) =
            (self.wide.costs[0].0.as_flattened(), self.narrow.costs[0].0.as_flattened_mut());
        (base < TWO_TO_THE_52
            && is_whole(base)
            && narrowed(self.borders.as_flattened(), base, EXCESS_LIMIT, excess.as_flattened_mut())
            && narrowed(costs, 0.0, COST_LIMIT, narrow_costs))
        .then_some(base)
    }
}

#[inline(always)]
fn by_cells<S: Simd, L: Lane>(
    simd: S,
    sheets: &mut Sheets<L>,
    moves: Moves,
    borders: &Borders<L>,
    start: Option<Cell>,
) -> usize {
    match moves {
        Moves::RightDown => sheets.settle::<S, Forward>(simd, borders, start),
        Moves::Four => sheets.settle::<S, Straight>(simd, borders, start),
        Moves::Eight => sheets.settle::<S, Diagonal>(simd, borders, start),
    }
}

#[inline(always)]
fn is_whole(value: f64) -> bool {
    value + TWO_TO_THE_52 - TWO_TO_THE_52 == value
}

/// Whether every finite value exceeds `base` by a whole number below `limit`.
#[inline(always)]
fn narrowed(values: &[f64], base: f64, limit: f64, narrow: &mut [u32]) -> bool {
    let mut misfits = 0;
    for (narrow, &value) in narrow.iter_mut().zip(values) {
        let (excess, never) = (value - base, f64::from(u32::NEVER));
        let fits = ((excess < limit) & is_whole(excess)) | (value == UNREACHED);
        misfits |= u64::from(!fits);
        *narrow = (if excess < never { excess } else { never } + TWO_TO_THE_52).to_bits() as u32;
    }
    misfits == 0
}

#[inline(always)]
fn widened(excess: u32, base: f64) -> f64 {
    // Processors convert signed integers faster, and no excess needs the top bit.
    if excess == u32::NEVER { UNREACHED } else { base + f64::from(excess as i32) }
}
