//! Settling one tile with vector instructions.
//!
//! A sweep down the tile relaxes all sixteen columns at once, and so does one back up. Steps along
//! a row would depend on each other, so the tile is transposed and swept the same way. These passes
//! alternate until one changes nothing.
//!
//! Everything here is inlined into its caller, which is compiled for each set of instructions.

use std::f64::consts::SQRT_2;

use fearless_simd::{Simd, f64x8, mask64x8, prelude::*};

use super::{SIDE, UNREACHED};
use crate::Cell;
use crate::min_cost_path::Moves;
use crate::min_cost_path::problem::Problem;

pub(super) type Line = [f64; SIDE];

/// The top and bottom rows, then the left and right columns.
pub(super) type Borders = [[Line; 2]; 2];

/// On cache lines, so that no vector straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sheet([Line; SIDE]);

/// Each sheet is held as it lies in the grid, and then transposed.
#[derive(Clone, Default)]
pub(super) struct Tile {
    costs: [Sheet; 2],
    totals: [Sheet; 2],
}

impl Tile {
    pub fn costs_mut(&mut self) -> &mut [Line; SIDE] {
        &mut self.costs[0].0
    }

    pub fn cost(&self, cell: Cell) -> f64 {
        self.costs[0].0[cell.row][cell.column]
    }

    pub fn total(&self, cell: Cell) -> f64 {
        self.totals[0].0[cell.row][cell.column]
    }

    /// Sides count as in [`Borders`].
    #[inline(always)]
    pub fn border(&self, side: usize) -> &Line {
        &self.totals[side / 2].0[side % 2 * (SIDE - 1)]
    }

    /// Finds the least totals that follow from `borders` and `start`, and counts the passes.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, problem: &Problem<'_>, borders: &Borders, start: Option<Cell>) -> usize {
        let [upright, transposed] = &mut self.costs;
        transpose(simd, upright, transposed);
        self.totals[0].0 = [[UNREACHED; SIDE]; SIDE];
        if let Some(start) = start {
            self.totals[0].0[start.row][start.column] = 0.0;
        }
        for pass in 0.. {
            let [upright, transposed] = &mut self.totals;
            let (totals, other) = if pass % 2 == 0 { (upright, transposed) } else { (transposed, upright) };
            if let Some([first, last]) = borders.get(pass) {
                Row::load(simd, first).min(Row::load(simd, &totals.0[0])).store(&mut totals.0[0]);
                Row::load(simd, last).min(Row::load(simd, &totals.0[SIDE - 1])).store(&mut totals.0[SIDE - 1]);
            }
            let costs = &self.costs[pass % 2];
            let has_changed = match problem.moves {
                Moves::RightDown => sweep::<S, Straight, false>(simd, totals, costs),
                Moves::Four => down_and_up::<S, Straight>(simd, totals, costs),
                Moves::Eight if problem.prices_cells() => down_and_up::<S, Diagonal>(simd, totals, costs),
                Moves::Eight => down_and_up::<S, Distance>(simd, totals, costs),
            };
            // The first two passes bring in the borders, which the other sheet has yet to see.
            if !has_changed && pass >= borders.len() {
                return pass + 1;
            }
            transpose(simd, totals, other);
        }
        unreachable!("totals cannot fall for ever")
    }
}

/// The lowest total of `new` that is below its place in `old`.
#[inline(always)]
pub(super) fn lowest_fall<S: Simd>(simd: S, old: &Line, new: &Line) -> f64 {
    let (Row(old), Row(new)) = (Row::load(simd, old), Row::load(simd, new));
    let none = f64x8::splat(simd, UNREACHED);
    let left = new[0].simd_lt(old[0]).select(new[0], none);
    left.min(new[1].simd_lt(old[1]).select(new[1], none)).reduce_min()
}

/// How a row's totals carry over to the next row.
trait Step {
    /// The totals on arriving from a row of `totals` and `costs` at one of `next_costs`.
    fn arrivals<S: Simd>(totals: Row<S>, costs: Row<S>, next_costs: Row<S>) -> Row<S>;
}

struct Straight;
struct Diagonal;
struct Distance;

impl Step for Straight {
    #[inline(always)]
    fn arrivals<S: Simd>(totals: Row<S>, _: Row<S>, next_costs: Row<S>) -> Row<S> {
        totals.plus(next_costs)
    }
}

impl Step for Diagonal {
    #[inline(always)]
    fn arrivals<S: Simd>(totals: Row<S>, _: Row<S>, next_costs: Row<S>) -> Row<S> {
        totals.min(totals.shifted_left()).min(totals.shifted_right()).plus(next_costs)
    }
}

impl Step for Distance {
    /// Rounds as [`Problem::step_cost`] does, which the walk back relies on.
    #[inline(always)]
    fn arrivals<S: Simd>(totals: Row<S>, costs: Row<S>, next_costs: Row<S>) -> Row<S> {
        let (from, to) = (costs.times(0.5), next_costs.times(0.5));
        let straight = totals.plus(from.plus(to));
        let leftwards = totals.shifted_left().plus(from.shifted_left().plus(to).times(SQRT_2));
        let rightwards = totals.shifted_right().plus(from.shifted_right().plus(to).times(SQRT_2));
        straight.min(leftwards).min(rightwards)
    }
}

#[inline(always)]
fn down_and_up<S: Simd, Rule: Step>(simd: S, totals: &mut Sheet, costs: &Sheet) -> bool {
    sweep::<S, Rule, false>(simd, totals, costs) | sweep::<S, Rule, true>(simd, totals, costs)
}

/// Whether any total fell.
#[inline(always)]
fn sweep<S: Simd, Rule: Step, const UP: bool>(simd: S, totals: &mut Sheet, costs: &Sheet) -> bool {
    let row = |step: usize| if UP { SIDE - 1 - step } else { step };
    let mut fell = mask64x8::splat(simd, false);
    let (mut current, mut current_costs) = (Row::load(simd, &totals.0[row(0)]), Row::load(simd, &costs.0[row(0)]));
    for next in (1..SIDE).map(row) {
        let (old, next_costs) = (Row::load(simd, &totals.0[next]), Row::load(simd, &costs.0[next]));
        let arrivals = Rule::arrivals(current, current_costs, next_costs);
        fell |= arrivals.0[0].simd_lt(old.0[0]) | arrivals.0[1].simd_lt(old.0[1]);
        (current, current_costs) = (arrivals.min(old), next_costs);
        current.store(&mut totals.0[next]);
    }
    fell.any_true()
}

/// A block at a time, each as wide as the machine's vectors.
#[inline(always)]
fn transpose<S: Simd>(simd: S, from: &Sheet, to: &mut Sheet) {
    let lanes = S::f64s::LEN;
    for top in (0..SIDE / lanes).map(|block| block * lanes) {
        for left in (0..SIDE / lanes).map(|block| block * lanes) {
            let mut block = [S::f64s::splat(simd, 0.0); 8];
            for row in 0..lanes {
                block[row] = S::f64s::from_slice(simd, &from.0[top + row][left..left + lanes]);
            }
            // Each round moves one bit of the row's index into the column's, and one back.
            for _ in 0..lanes.ilog2() {
                let rows = block;
                for pair in 0..lanes / 2 {
                    (block[2 * pair], block[2 * pair + 1]) = rows[pair].interleave(rows[pair + lanes / 2]);
                }
            }
            for row in 0..lanes {
                block[row].store_slice(&mut to.0[left + row][top..top + lanes]);
            }
        }
    }
}

/// A line of a tile, in registers.
#[derive(Clone, Copy)]
struct Row<S: Simd>([f64x8<S>; 2]);

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn load(simd: S, line: &Line) -> Self {
        Self([f64x8::from_slice(simd, &line[..8]), f64x8::from_slice(simd, &line[8..])])
    }

    #[inline(always)]
    fn store(self, line: &mut Line) {
        self.0[0].store_slice(&mut line[..8]);
        self.0[1].store_slice(&mut line[8..]);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    #[inline(always)]
    fn shifted_left(self) -> Self {
        Self([self.0[0].slide::<1>(self.0[1]), self.0[1].slide::<1>(UNREACHED)])
    }

    #[inline(always)]
    fn shifted_right(self) -> Self {
        Self([self.0[0].shift_elements_right::<1>(UNREACHED), self.0[0].slide::<7>(self.0[1])])
    }
}
