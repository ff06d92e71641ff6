//! What gives the search for a route its sense of direction.

use super::SIDE;
use crate::Cell;
use crate::min_cost_path::graph::Graph;

/// Small enough to decide only between tiles that are about equally promising.
const TIE_BREAK: f64 = 1.0 / 1024.0;

/// The same, as a part of the key itself, for where steps are free or are lost in rounding.
const RELATIVE_TIE_BREAK: f64 = 1.0 / (1 << 28) as f64;

/// The end of a route, and the straight line that leads there.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    end: (f64, f64),
    /// Of length 1, unless the start is the end.
    direction: (f64, f64),
    /// What each unit of length is sure to cost.
    lowest_cost: f64,
    /// The columns after which the grid repeats. It is infinite unless the grid wraps.
    period: f64,
    pub is_sharp: bool,
}

impl Aim {
    pub fn new(graph: &Graph<'_>, start: Cell, end: Cell, lowest_cost: f64) -> Self {
        let (start, end) = (point(start), point(end));
        let (down, right) = (end.0 - start.0, end.1 - start.1);
        let length = (down * down + right * right).sqrt().max(1.0);
        let period = if graph.wraps { graph.grid.columns() as f64 } else { f64::INFINITY };
        Self {
            end,
            direction: (down / length, right / length),
            lowest_cost,
            period,
            is_sharp: true,
        }
    }

    /// If the lower bound is nearly the true cost, tiles are visited long before their borders are
    /// final, and so again and again. A weaker bound brings the order closer to Dijkstra's.
    pub fn soften(&mut self) {
        (self.lowest_cost, self.is_sharp) = (0.75 * self.lowest_cost, false);
    }

    /// For each cell of a border that begins at `first`, the least that a route on from it can cost.
    #[inline(always)]
    pub fn lower_bounds(&self, graph: &Graph<'_>, first: Cell, is_row: bool) -> [f64; SIDE] {
        let (down, right) = self.offset(first);
        let (per_row, per_column) = if is_row { (0.0, 1.0) } else { (1.0, 0.0) };
        let mut bounds = [0.0; SIDE];
        for (place, bound) in (0_u8..).map(f64::from).zip(&mut bounds) {
            let (rows, columns) = (down + place * per_row, right + place * per_column);
            let (across, around) = (columns.abs(), (self.period - columns.abs()).abs());
            let columns = if around < across { around } else { across };
            *bound = self.lowest_cost * graph.least_length(rows.abs(), columns);
        }
        bounds
    }

    /// How far `cell` is from the line, plus how far it is along the line from the end.
    #[inline]
    pub fn remoteness(&self, cell: Cell) -> f64 {
        let ((down, right), (per_row, per_column)) = (self.offset(cell), self.direction);
        (down * per_row + right * per_column).abs() + (down * per_column - right * per_row).abs()
    }

    /// What is added to the `key` of the tile around `middle`. On even ground many tiles tie, and the
    /// search then follows the line.
    #[inline]
    pub fn tie_break(&self, graph: &Graph<'_>, middle: Cell, key: f64) -> f64 {
        let least = RELATIVE_TIE_BREAK * key + f64::MIN_POSITIVE;
        (TIE_BREAK * self.lowest_cost * graph.least_lengths[0]).max(least) * self.remoteness(middle)
    }

    #[inline(always)]
    fn offset(&self, cell: Cell) -> (f64, f64) {
        (point(cell).0 - self.end.0, point(cell).1 - self.end.1)
    }
}

#[inline(always)]
fn point(cell: Cell) -> (f64, f64) {
    (f64::from(cell.row as u32), f64::from(cell.column as u32))
}
