//! A grid with the rules for moving over it, which every engine shares.

use std::ops::Range;

use fearless_simd::Level;

use super::costs::Costs;
use super::steps::{DIAGONALS, KNIGHTS, STEPS, edge_of, offsets};
use super::terrain::{Factor, with_factor};
use super::{Corners, Moves, Options, Pricing, Terrain};
use crate::{Cell, Error, Grid, Number};

/// Row-major indices of cells, the start first.
pub(super) type Path = Vec<u32>;

pub(super) const FLAT: &Terrain<'_> = &Terrain::new();

pub(super) const UNREACHED: f64 = f64::INFINITY;

/// An `f64` holds every integer below this.
pub(super) const EXACT_BELOW: f64 = (1_u64 << 53) as f64;

#[derive(Debug, Clone, Copy)]
pub(super) struct Graph<'a> {
    pub grid: Grid<'a>,
    pub moves: Moves,
    pub pricing: Pricing,
    /// `Squeeze` if there are no diagonal steps.
    pub corners: Corners,
    pub terrain: &'a Terrain<'a>,
    /// Whether the last column is next to the first.
    pub wraps: bool,
    /// Whether each step has the price of the way back. It is set only if that differs.
    pub is_reversed: bool,
    /// Whether every cell is free, and is searched as if it cost 1.
    pub is_free: bool,
    /// Of each of the [`STEPS`], by the spacing.
    pub lengths: [f64; 16],
    /// No step to the right, down or diagonally costs less than this times the lowest cost.
    pub least_lengths: [f64; 3],
    pub level: Level,
}

/// A cell where routes begin, and what they have paid there.
#[derive(Debug, Clone, Copy)]
pub(super) struct SourceCell {
    pub index: usize,
    pub total: f64,
}

impl<'a> Graph<'a> {
    pub fn new(grid: Grid<'a>, terrain: &'a Terrain<'a>, options: &Options) -> Result<Self, Error> {
        options.check()?;
        terrain.check(grid, options)?;
        let Options { moves, pricing, corners, spacing: (down, right), .. } = *options;
        let length = |(rows, columns): (isize, isize)| match (rows, columns) {
            (0, _) => right,
            (_, 0) => down,
            _ => ((rows as f64 * down).powi(2) + (columns as f64 * right).powi(2)).sqrt(),
        };
        let lengths = STEPS.map(length);
        let mut graph = Self {
            grid,
            moves,
            pricing,
            corners: if moves.has_diagonals() { corners } else { Corners::Squeeze },
            terrain,
            wraps: terrain.wraps && moves != Moves::RightDown && grid.columns() > 2 * moves.reach(),
            is_reversed: false,
            is_free: false,
            lengths,
            least_lengths: [right, down, lengths[DIAGONALS]],
            level: Level::new(),
        };
        if !graph.has_simple_steps() {
            graph.least_lengths = graph.find_least_lengths();
        }
        Ok(graph)
    }

    /// The least and the greatest price of `step` between cells that cost 1.
    pub fn price_range(&self, step: usize) -> [f64; 2] {
        let Terrain { lengths, heights, slope, pace, .. } = self.terrain;
        let lengths = lengths.map_or([self.lengths[step]; 2], |it| it.ranges[edge_of(step)]);
        let factors = heights.map_or([1.0; 2], |_| with_factor!(slope, factor => factor.range()));
        [0, 1].map(|end| lengths[end] * factors[end] * pace)
    }

    /// Three lengths that obey the triangle inequality, and by which no step is longer than its price.
    fn find_least_lengths(&self) -> [f64; 3] {
        /// It leaves room for rounding.
        const NEARLY_ONE: f64 = 1.0 - 1e-9;
        let least = |step| self.price_range(step)[0];
        let diagonals = self.steps().filter(|step| (DIAGONALS..KNIGHTS).contains(step));
        let diagonal = diagonals.map(least).fold(least(0) + least(1), f64::min);
        let (right, down) = (least(0).min(diagonal), least(1).min(diagonal));
        let scale_for = |step: usize| {
            least(step) / (diagonal + if STEPS[step].0.abs() == 2 { down } else { right })
        };
        let scale = self.steps().skip(KNIGHTS).map(scale_for).fold(1.0, f64::min);
        [right, down, diagonal].map(|length| length * scale * NEARLY_ONE)
    }

    /// Whether [`Self::step_cost`] gives the price of every step.
    #[inline(always)]
    pub fn has_simple_steps(&self) -> bool {
        self.terrain.is_plain() && self.moves != Moves::Sixteen && !self.is_reversed
    }

    /// Whether the grid also has edges, as all engines but the tiles and the plain search need.
    #[inline(always)]
    pub fn is_simple(&self) -> bool {
        self.has_simple_steps() && !self.wraps
    }

    /// Whether the way back along some step is forbidden, or changes the total of a route.
    pub fn is_directed(&self) -> bool {
        self.terrain.heights.is_some()
            || self.moves == Moves::RightDown
            || self.pricing == Pricing::Entered
    }

    /// The graph whose totals from a cell are this one's totals to that cell.
    pub fn reversed(self) -> Self {
        Self { is_reversed: self.is_directed(), ..self }
    }

    /// The simplest rules under which the same routes are cheapest.
    ///
    /// If all steps are equally long, a route priced by distance pays half of each end and all of
    /// every other cell. So the route that is cheapest by cells is cheapest by distance.
    pub fn simplified(self) -> Self {
        let is_even =
            self.is_simple() && self.moves != Moves::Eight && self.lengths[0] == self.lengths[1];
        if self.prices_cells() || is_even {
            let (lengths, least_lengths) = ([1.0; 16], [1.0; 3]);
            return Self { pricing: Pricing::Entered, lengths, least_lengths, ..self };
        }
        self
    }

    /// `cells`, as a grid of the same shape.
    pub fn with_cells<'b>(&self, cells: &'b [f64]) -> Result<Grid<'b>, Error> {
        Grid::new(cells, self.grid.rows(), self.grid.columns())
    }

    /// What the search takes a cell to cost, or `None` for a wall.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> Option<Number> {
        let has_height =
            |heights: &Grid<'_>| heights.at(index).is_some_and(|it| it.to_f64().is_finite());
        let cost =
            self.grid.at(index).filter(|_| self.terrain.heights.as_ref().is_none_or(has_height));
        cost.map(|cost| if self.is_free { Number::Integer(1) } else { cost })
    }

    /// The index of a cell where a route may start or end.
    pub fn locate(&self, cell: Cell) -> Result<usize, Error> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let index = self.grid.index_of(cell).ok_or(Error::EndOutside { cell, rows, columns })?;
        self.grid.at(index).ok_or(Error::EndOnWall { cell })?;
        self.cost(index).map(|_| index).ok_or(Error::NoHeight { cell })
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        // Every index fits 32 bits, and those are divided faster.
        let (index, columns) = (index as u32, self.grid.columns() as u32);
        Cell::new((index / columns) as usize, (index % columns) as usize)
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.grid.columns() + cell.column
    }

    pub fn source(&self, index: usize) -> SourceCell {
        // Adding 0 turns -0 into 0.
        SourceCell { index, total: self.start_cost(index).to_f64() + 0.0 }
    }

    /// Their places in [`STEPS`].
    #[inline(always)]
    pub fn steps(&self) -> Range<usize> {
        match self.moves {
            Moves::RightDown if self.is_reversed => 2..4,
            Moves::RightDown => 0..2,
            moves => 0..2 * moves.edge_count(),
        }
    }

    /// Whether the moves lead only away from the end.
    pub fn faces_away(&self, ends: [usize; 2]) -> bool {
        let [start, end] = ends.map(|index| self.cell(index));
        self.moves == Moves::RightDown && (end.row < start.row || end.column < start.column)
    }

    pub fn shortest_step(&self) -> f64 {
        self.least_lengths[0].min(self.least_lengths[1])
    }

    /// Whether totals are integers, which must never be rounded.
    pub fn is_exact(&self) -> bool {
        self.grid.holds_integers() && self.prices_cells()
    }

    /// Whether a cell costs the same from whichever side it is entered.
    pub fn prices_cells(&self) -> bool {
        self.pricing != Pricing::Distance
    }

    /// The price of a simple step, between cells that cost `from` and `to`.
    #[inline(always)]
    pub fn step_cost(&self, from: f64, to: f64, step: usize) -> f64 {
        match from + to {
            _ if self.prices_cells() => to,
            f64::INFINITY => (0.5 * from + 0.5 * to) * self.lengths[step],
            sum => sum * (0.5 * self.lengths[step]),
        }
    }

    /// A lower bound on the length of a route to a cell so many rows and columns away.
    #[inline(always)]
    pub fn least_length(&self, rows: f64, columns: f64) -> f64 {
        let [right, down, diagonal] = self.least_lengths;
        let saving = if self.moves.has_diagonals() { down + right - diagonal } else { 0.0 };
        rows * down + columns * right - saving * if rows < columns { rows } else { columns }
    }

    /// The index of the cell that `step` leads to from `cell`, if the grid's edges and the rule for
    /// corners allow it. That cell may be a wall.
    #[inline]
    pub fn after(&self, cell: Cell, step: usize) -> Option<usize> {
        let Cell { row, column } = self.wrapped(cell.moved(STEPS[step]));
        let index = self.grid.index_of(Cell::new(row, column))?;
        let is_wall = |row, column| self.cost(self.index(Cell::new(row, column))).is_none();
        let is_free = self.corners == Corners::Squeeze
            || !(DIAGONALS..KNIGHTS).contains(&step)
            || !self.corners.blocks(is_wall(row, cell.column), is_wall(cell.row, column));
        is_free.then_some(index)
    }

    /// On a grid that wraps, brings in a cell that lies just past the left or the right edge.
    #[inline(always)]
    pub fn wrapped(&self, Cell { row, column }: Cell) -> Cell {
        let columns = self.grid.columns();
        match column as isize {
            _ if !self.wraps || column < columns => Cell::new(row, column),
            ..0 => Cell::new(row, column.wrapping_add(columns)),
            _ => Cell::new(row, column - columns),
        }
    }

    /// The index of the cell from which `step` leads to the cell with `index`.
    #[inline(always)]
    pub fn step_back(&self, index: usize, step: usize) -> usize {
        let (down, right) = STEPS[step];
        self.index(self.wrapped(self.cell(index).moved((-down, -right))))
    }

    /// The cost of a route that has not yet left its start.
    fn start_cost(&self, start: usize) -> Number {
        let cost = self.grid.at(start).filter(|_| self.pricing == Pricing::Cells);
        cost.unwrap_or(Number::Integer(0))
    }

    pub fn total_cost(&self, costs: impl Costs, path: &[u32]) -> Result<Number, Error> {
        let cost = |index: u32| {
            let cost = costs.at(index as usize).filter(|cost| !cost.is_negative());
            cost.ok_or(Error::GridChanged)
        };
        let start = path[0] as usize;
        if self.is_exact() {
            let mut total = integer_cost(self.start_cost(start));
            for &index in &path[1..] {
                total += integer_cost(cost(index)?);
            }
            return Ok(Number::Integer(total as i128));
        }
        if !self.is_simple() {
            let price = |pair: &[u32]| {
                let [from, to] = [0, 1].map(|end| self.cell(pair[end] as usize));
                let step = self.steps().find(|&step| self.wrapped(from.moved(STEPS[step])) == to);
                step.map_or(UNREACHED, |step| self.price(from, step))
            };
            let total =
                path.windows(2).map(price).fold(self.source(start).total, |sum, it| sum + it);
            return if total == UNREACHED { Err(Error::TotalTooLarge) } else { Ok(total.into()) };
        }
        let columns = self.grid.columns() as u32;
        let (mut total, mut from_cost) = (self.source(start).total, cost(path[0])?.to_f64());
        for pair in path.windows(2) {
            let (from, to, to_cost) = (pair[0], pair[1], cost(pair[1])?.to_f64());
            let step_of_its_length = match from.abs_diff(to) {
                change if change == columns => 1,
                // With two columns, a diagonal step may also lead to the next index.
                1 if columns > 2 || from / 2 == to / 2 => 0,
                _ => DIAGONALS,
            };
            total += self.step_cost(from_cost, to_cost, step_of_its_length);
            from_cost = to_cost;
        }
        if total == f64::INFINITY { Err(Error::TotalTooLarge) } else { Ok(Number::Float(total)) }
    }

    /// Builds a path backwards from `end`. `step_into` takes `row * stride + column`, and gives the
    /// index in [`STEPS`] of the step that reached that cell, or `None` where the path starts.
    pub fn walk_back(
        &self,
        end: usize,
        stride: usize,
        step_into: impl Fn(usize) -> Option<usize>,
    ) -> Path {
        let (in_grid, in_steps) = (offsets(self.grid.columns()), offsets(stride));
        let cell = self.cell(end);
        let (mut index, mut position) = (end, cell.row * stride + cell.column);
        let mut path = vec![index as u32];
        while let Some(step) = step_into(position) {
            (index, position) = match self.wraps {
                true => (self.step_back(index, step), self.step_back(position, step)),
                false => (
                    index.wrapping_add_signed(-in_grid[step]),
                    position.wrapping_add_signed(-in_steps[step]),
                ),
            };
            path.push(index as u32);
        }
        path.reverse();
        path
    }
}

/// The cost of a cell, in a grid that holds only integers from 0 up.
#[inline]
pub(super) fn integer_cost(cost: Number) -> u128 {
    match cost {
        Number::Integer(cost) => u128::from(cost as u64),
        Number::Float(cost) => cost as u128,
    }
}
