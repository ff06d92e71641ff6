//! A checked question, and the rules that every engine shares.

use std::f64::consts::SQRT_2;

use super::{Moves, Options, Pricing};
use crate::{Cell, Error, Grid, Number};

/// Row-major indices of cells, the start first.
pub(super) type Path = Vec<u32>;

/// Changes of row and column. Each kind of [`Moves`] takes a prefix.
pub(super) const STEPS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// A grid with two ends that are inside it and are not walls.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub grid: Grid<'a>,
    pub start: usize,
    pub end: usize,
    pub moves: Moves,
    pub pricing: Pricing,
}

impl<'a> Problem<'a> {
    pub fn new(grid: Grid<'a>, options: &Options) -> Result<Self, Error> {
        let (rows, columns) = (grid.rows(), grid.columns());
        let locate = |cell| {
            let index = grid.index_of(cell).ok_or(Error::EndOutside { cell, rows, columns })?;
            grid.at(index).map(|_| index).ok_or(Error::EndOnWall { cell })
        };
        Ok(Self {
            grid,
            start: locate(options.start.unwrap_or(Cell::new(0, 0)))?,
            end: locate(options.end.unwrap_or(Cell::new(rows - 1, columns - 1)))?,
            moves: options.moves,
            pricing: options.pricing,
        })
    }

    pub fn steps(&self) -> &'static [(isize, isize)] {
        match self.moves {
            Moves::RightDown => &STEPS[..2],
            Moves::Four => &STEPS[..4],
            Moves::Eight => &STEPS,
        }
    }

    /// Whether totals are integers, which must never be rounded.
    pub fn is_exact(&self) -> bool {
        self.grid.holds_integers() && self.pricing != Pricing::Distance
    }

    /// Whether a cell costs the same from whichever side it is entered.
    ///
    /// Without diagonals that holds for distance pricing too: every route pays half of each end
    /// and all of every other cell, so the route that is cheapest by cells is cheapest by distance.
    pub fn prices_cells(&self) -> bool {
        self.pricing != Pricing::Distance || self.moves != Moves::Eight
    }

    /// The cost of a route that has not yet left the start.
    fn opening_cost(&self) -> Number {
        match self.grid.at(self.start) {
            Some(cost) if self.pricing == Pricing::Cells => cost,
            _ => Number::Integer(0),
        }
    }

    /// The cost of one step between cells that cost `from` and `to`.
    #[inline]
    fn step_cost(&self, from: f64, to: f64, is_diagonal: bool) -> f64 {
        match self.pricing {
            Pricing::Cells | Pricing::Entered => to,
            // Halving first keeps two huge costs from overflowing.
            Pricing::Distance => (0.5 * from + 0.5 * to) * if is_diagonal { SQRT_2 } else { 1.0 },
        }
    }

    /// What a search should count for a step. Every route pays the same for the start, so
    /// searches leave that out.
    #[inline]
    pub fn search_cost(&self, from: f64, to: f64, is_diagonal: bool) -> f64 {
        if self.prices_cells() { to } else { self.step_cost(from, to, is_diagonal) }
    }

    /// The total of a route that avoids the walls.
    pub fn price(&self, path: &[u32]) -> Number {
        let cost = |index: u32| self.grid.at(index as usize).expect("a route avoids the walls");
        if self.is_exact() {
            let entered: u128 = path[1..].iter().map(|&index| whole(cost(index))).sum();
            return Number::Integer((whole(self.opening_cost()) + entered) as i128);
        }
        let columns = self.grid.columns() as u32;
        let (mut total, mut from_cost) =
            (self.opening_cost().to_f64() + 0.0, cost(path[0]).to_f64());
        for step in path.windows(2) {
            let (from, to, to_cost) = (step[0], step[1], cost(step[1]).to_f64());
            let is_diagonal = !self.prices_cells()
                && from / columns != to / columns
                && from % columns != to % columns;
            total += self.step_cost(from_cost, to_cost, is_diagonal);
            from_cost = to_cost;
        }
        Number::Float(total)
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.grid.columns())
    }

    /// Follows `step_into`, which gives the index in [`STEPS`] by which a cell was reached. It is
    /// asked by `row * stride + column`.
    pub fn walk_back(&self, stride: usize, step_into: impl Fn(usize) -> usize) -> Path {
        let offsets = |stride: usize| STEPS.map(|(down, right)| down * stride as isize + right);
        let (in_grid, in_steps) = (offsets(self.grid.columns()), offsets(stride));
        let end = self.cell(self.end);
        let (mut index, mut place) = (self.end, end.row * stride + end.column);
        let mut path = vec![index as u32];
        while index != self.start {
            let step = step_into(place);
            (index, place) = (
                index.wrapping_add_signed(-in_grid[step]),
                place.wrapping_add_signed(-in_steps[step]),
            );
            path.push(index as u32);
        }
        path.reverse();
        path
    }
}

/// A cost from a grid of integers that are not negative.
#[inline]
pub(super) fn whole(cost: Number) -> u128 {
    match cost {
        Number::Integer(cost) => cost as u128,
        Number::Float(cost) => cost as u128,
    }
}
