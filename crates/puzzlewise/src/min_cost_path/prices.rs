//! The price of a step under any rules: one at a time, or all those of a tile.
//!
//! Both use the same formulas, since the walks back compare their results exactly.

use super::costs::WALL;
use super::graph::Graph;
use super::steps::{DIAGONALS, EDGES, KNIGHTS, ends_of, opposite, sides_of};
use super::terrain::{Factor, with_factor};
use super::vectors::{AREA, Matrix, Padded, SIDE};
use super::{Corners, Pricing};
use crate::Cell;

impl Graph<'_> {
    /// The price of `step` from the cell `from`, which [`Self::after`] must allow. It is infinite if
    /// the step is forbidden.
    pub fn price(&self, from: Cell, step: usize) -> f64 {
        let [start, end] = ends_of(step);
        let anchor = self.wrapped(from.moved((-(start.row as isize), -(start.column as isize))));
        let index = |within: Cell| self.index(self.wrapped(anchor.plus(within)));
        let cost = |within| self.cost(index(within)).map_or(WALL, |cost| cost.to_f64());
        if self.prices_cells() {
            return by_cells(cost(start), cost(end), self.pays_on_leaving());
        }
        if self.has_simple_steps() {
            return self.step_cost(cost(start), cost(end), step);
        }
        let length = self.terrain.lengths.map_or(self.lengths[step], |it| it.at(anchor, step));
        let sides = if step >= KNIGHTS { sides_of(step).map(cost) } else { [0.0; 2] };
        let flat = flat([cost(start), cost(end)], sides, self.weight(step), length);
        let Some(heights) = self.terrain.heights else { return or_wall(flat) };
        let height = |within| heights.at(index(within)).map_or(WALL, |it| it.to_f64());
        let slope = (height(end) - height(start)) / length;
        let factors = with_factor!(self.terrain.slope, factor => factor.both_ways(slope));
        sloping(flat, factors[usize::from(self.is_reversed)], slope, self.steepest())
    }

    #[inline(always)]
    fn steepest(&self) -> f64 {
        self.terrain.max_slope.min(with_factor!(self.terrain.slope, factor => factor.steepest()))
    }

    /// What the sum of a step's cells is multiplied by, besides its length.
    #[inline(always)]
    fn weight(&self, step: usize) -> f64 {
        self.terrain.pace * if step >= KNIGHTS { 0.25 } else { 0.5 }
    }

    /// On the way back, a route that pays for the cells that it enters pays for those that it leaves.
    fn pays_on_leaving(&self) -> bool {
        self.is_reversed && self.pricing == Pricing::Entered
    }
}

#[inline(always)]
fn by_cells(from: f64, to: f64, pays_on_leaving: bool) -> f64 {
    if pays_on_leaving && to < WALL { from } else { to }
}

#[inline(always)]
fn flat(ends: [f64; 2], sides: [f64; 2], weight: f64, length: f64) -> f64 {
    ((ends[0] + ends[1]) + (sides[0] + sides[1])) * (weight * length)
}

#[inline(always)]
fn sloping(flat: f64, factor: f64, slope: f64, steepest: f64) -> f64 {
    if (slope.abs() <= steepest) & (flat * factor < WALL) { flat * factor } else { WALL }
}

/// Zero times infinity is not a number.
#[inline(always)]
fn or_wall(price: f64) -> f64 {
    if price < WALL { price } else { WALL }
}

/// Each step's price is kept at its anchor. It means nothing if the step would leave the tile.
///
/// The loops below run over a whole tile as if it were one row, and become vector instructions.
#[derive(Default)]
pub(super) struct TilePrices {
    by_step: [Matrix<f64>; 16],
    /// If not, a step and its opposite share a matrix.
    pub is_directed: bool,
    costs: Padded,
    heights: Padded,
    lengths: Padded,
    slopes: Matrix<f64>,
    factors: Matrix<f64>,
}

impl TilePrices {
    #[inline(always)]
    pub fn of(&self, step: usize) -> &Matrix<f64> {
        &self.by_step[if self.is_directed { step } else { step.min(opposite(step)) }]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fill(&mut self, graph: &Graph<'_>, top_left: Cell, costs: &Matrix<f64>) {
        self.is_directed = graph.prices_cells() || graph.is_directed();
        *self.costs.rows_mut() = costs.0;
        if let Some(heights) = &graph.terrain.heights {
            graph.read_tile(heights, top_left, self.heights.rows_mut());
            for (cost, height) in self.costs.0.iter_mut().zip(&self.heights.0) {
                *cost = if height.abs() < WALL { *cost } else { WALL };
            }
        }
        let has_wall = self.costs.0[..AREA].iter().fold(false, |any, &cost| any | (cost == WALL));
        for &step in &EDGES[..graph.moves.edge_count()] {
            self.price_edge(graph, top_left, step);
            if has_wall && (DIAGONALS..KNIGHTS).contains(&step) {
                self.mind_corners(graph.corners, step);
            }
        }
        for step in (0..DIAGONALS).filter(|step| !graph.steps().contains(step)) {
            self.by_step[step].0 = [[WALL; SIDE]; SIDE];
        }
    }

    #[inline(always)]
    fn price_edge(&mut self, graph: &Graph<'_>, top_left: Cell, step: usize) {
        let Self { by_step, costs, heights, lengths, slopes, factors, .. } = self;
        let [there, _, back] = &mut by_step[step..][..3] else { unreachable!() };
        let (there, back) = (there.as_one_row(), back.as_one_row());
        let [start, end] = ends_of(step);
        let (from, to) = (costs.from(start), costs.from(end));
        if graph.prices_cells() {
            let pays_on_leaving = graph.pays_on_leaving();
            for index in 0..AREA {
                there[index] = by_cells(from[index], to[index], pays_on_leaving);
                back[index] = by_cells(to[index], from[index], pays_on_leaving);
            }
            return;
        }
        match graph.terrain.lengths {
            Some(measured) => measured.read_tile(top_left, step, lengths),
            None => *lengths.rows_mut() = [[graph.lengths[step]; SIDE]; SIDE],
        }
        let (lengths, weight) = (lengths.from(Cell::new(0, 0)), graph.weight(step));
        if step >= KNIGHTS {
            let [one, other] = sides_of(step).map(|side| costs.from(side));
            for index in 0..AREA {
                let (ends, sides) = ([from[index], to[index]], [one[index], other[index]]);
                there[index] = or_wall(flat(ends, sides, weight, lengths[index]));
            }
        } else {
            for index in 0..AREA {
                there[index] =
                    or_wall(flat([from[index], to[index]], [-0.0; 2], weight, lengths[index]));
            }
        }
        if graph.terrain.heights.is_some() {
            let [start, end] = if graph.is_reversed { [end, start] } else { [start, end] };
            let (from, to) = (heights.from(start), heights.from(end));
            // In one long loop, the processor would wait for each division and each factor.
            let (slopes, factors) = (slopes.as_one_row(), factors.as_one_row());
            for index in 0..AREA {
                slopes[index] = (to[index] - from[index]) / lengths[index];
            }
            with_factor!(graph.terrain.slope, factor => for index in 0..AREA {
                [factors[index], back[index]] = factor.both_ways(slopes[index]);
            });
            let steepest = graph.steepest();
            for index in 0..AREA {
                back[index] = sloping(there[index], back[index], slopes[index], steepest);
                there[index] = sloping(there[index], factors[index], slopes[index], steepest);
            }
        } else if self.is_directed {
            *back = *there;
        }
    }

    #[inline(always)]
    fn mind_corners(&mut self, corners: Corners, step: usize) {
        let [one, other] = sides_of(step).map(|side| self.costs.from(side));
        for step in [step, opposite(step)].into_iter().take(1 + usize::from(self.is_directed)) {
            for (index, price) in self.by_step[step].as_one_row().iter_mut().enumerate() {
                let is_blocked = corners.blocks(one[index] == WALL, other[index] == WALL);
                *price = if is_blocked { WALL } else { *price };
            }
        }
    }
}
