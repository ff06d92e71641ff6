//! Settling one tile with vector instructions.
//!
//! A sweep down the tile relaxes all sixteen columns at once, and so does one back up. Steps along
//! a row would depend on each other, so the tile is transposed and swept the same way. These passes
//! alternate until one changes nothing.
//!
//! Everything here is inlined into its caller, which is compiled for each set of instructions.

use std::f64::consts::SQRT_2;

use fearless_simd::{Simd, prelude::*};

use super::SIDE;
use super::row::{Lane, Row};
use crate::Cell;

/// The top and bottom rows, then the left and right columns.
pub(super) type Borders<L> = [[L; SIDE]; 4];

/// On cache lines, so that no vector straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Sheet<L>(pub [[L; SIDE]; SIDE]);

/// Each sheet is held as it lies in the grid, and then transposed.
#[derive(Clone, Default)]
pub(super) struct Sheets<L> {
    pub costs: [Sheet<L>; 2],
    pub totals: [Sheet<L>; 2],
}

impl<L: Lane> Sheets<L> {
    /// Sides count as in [`Borders`].
    #[inline(always)]
    pub fn border(&self, side: usize) -> &[L; SIDE] {
        &self.totals[side / 2].0[side % 2 * (SIDE - 1)]
    }

    /// Finds the least totals that follow from the upright costs, `borders` and a total of 0 at
    /// `start`, and counts the passes.
    #[inline(always)]
    pub fn settle<S: Simd, Rule: Step<L>>(
        &mut self,
        simd: S,
        borders: &Borders<L>,
        start: Option<Cell>,
    ) -> usize {
        let [upright, transposed] = &mut self.costs;
        transpose(simd, upright, transposed);
        self.totals[0].0 = [[L::NEVER; SIDE]; SIDE];
        if let Some(start) = start {
            self.totals[0].0[start.row][start.column] = L::default();
        }
        let [upright, transposed] = &mut self.totals;
        let (mut totals, mut other, mut pass) = (upright, transposed, 0);
        loop {
            // The first two passes bring in the borders.
            let brings_borders = pass < 2;
            if brings_borders {
                for (line, border) in [0, SIDE - 1].into_iter().zip(&borders[2 * pass..]) {
                    Row::load(simd, border)
                        .min(Row::load(simd, &totals.0[line]))
                        .store(&mut totals.0[line]);
                }
            }
            let mut has_changed = sweep::<S, L, Rule, false>(simd, totals, &self.costs[pass % 2]);
            if Rule::GOES_BACK {
                has_changed |= sweep::<S, L, Rule, true>(simd, totals, &self.costs[pass % 2]);
            }
            pass += 1;
            if !has_changed && !brings_borders {
                return pass;
            }
            transpose(simd, totals, other);
            (totals, other) = (other, totals);
        }
    }
}

/// How a row's totals carry over to the next row.
pub(super) trait Step<L: Lane> {
    /// Whether steps may also go up and left.
    const GOES_BACK: bool = true;

    /// The totals on arriving from a row of `totals` and `costs` at one of `next_costs`.
    #[inline(always)]
    fn arrivals<S: Simd>(totals: Row<S, L>, _costs: Row<S, L>, next_costs: Row<S, L>) -> Row<S, L> {
        totals.plus(next_costs)
    }
}

pub(super) struct Forward;
pub(super) struct Straight;
pub(super) struct Diagonal;
pub(super) struct Distance;

impl<L: Lane> Step<L> for Forward {
    const GOES_BACK: bool = false;
}

impl<L: Lane> Step<L> for Straight {}

impl<L: Lane> Step<L> for Diagonal {
    #[inline(always)]
    fn arrivals<S: Simd>(totals: Row<S, L>, _: Row<S, L>, next_costs: Row<S, L>) -> Row<S, L> {
        totals.min(totals.shifted_left()).min(totals.shifted_right()).plus(next_costs)
    }
}

impl Step<f64> for Distance {
    /// Rounds as `Problem::step_cost` does, which the walk back relies on.
    #[inline(always)]
    fn arrivals<S: Simd>(
        totals: Row<S, f64>,
        costs: Row<S, f64>,
        next_costs: Row<S, f64>,
    ) -> Row<S, f64> {
        let (from, to) = (costs.times(0.5), next_costs.times(0.5));
        let straight = totals.plus(from.plus(to));
        let leftwards = totals.shifted_left().plus(from.shifted_left().plus(to).times(SQRT_2));
        let rightwards = totals.shifted_right().plus(from.shifted_right().plus(to).times(SQRT_2));
        straight.min(leftwards).min(rightwards)
    }
}

/// Whether any total fell.
#[inline(always)]
fn sweep<S: Simd, L: Lane, Rule: Step<L>, const UP: bool>(
    simd: S,
    totals: &mut Sheet<L>,
    costs: &Sheet<L>,
) -> bool {
    let first = if UP { SIDE - 1 } else { 0 };
    let (mut current, mut current_costs) =
        (Row::load(simd, &totals.0[first]), Row::load(simd, &costs.0[first]));
    let mut changes = L::Bits::splat(simd, 0);
    // Unrolled, this loop has its `changes` put off to the end, and the rows spill out of registers.
    for step in 1..std::hint::black_box(SIDE).min(SIDE) {
        let next = if UP { first - step } else { step };
        let (old, next_costs) = (Row::load(simd, &totals.0[next]), Row::load(simd, &costs.0[next]));
        (current, current_costs) =
            (Rule::arrivals(current, current_costs, next_costs).min(old), next_costs);
        changes |= current.differences(old);
        current.store(&mut totals.0[next]);
    }
    changes.simd_eq(L::Bits::splat(simd, 0)).any_false()
}

#[inline(always)]
fn transpose<S: Simd, L: Lane>(simd: S, from: &Sheet<L>, to: &mut Sheet<L>) {
    let lanes = L::Block::<S>::LEN;
    for top in (0..SIDE / lanes).map(|block| block * lanes) {
        for left in (0..SIDE / lanes).map(|block| block * lanes) {
            let mut block = [L::Block::splat(simd, L::NEVER); 8];
            for (row, line) in block.iter_mut().zip(&from.0[top..top + lanes]) {
                *row = L::Block::from_slice(simd, &line[left..left + lanes]);
            }
            // Each round moves one bit of the row's index into the column's, and one back.
            for _ in 0..lanes.ilog2() {
                let rows = block;
                for pair in 0..lanes / 2 {
                    (block[2 * pair], block[2 * pair + 1]) =
                        rows[pair].interleave(rows[pair + lanes / 2]);
                }
            }
            for (row, line) in block.iter().zip(&mut to.0[left..left + lanes]) {
                row.store_slice(&mut line[top..top + lanes]);
            }
        }
    }
}
