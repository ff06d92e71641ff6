//! The open cell nearest to a point on a wall.
//!
//! Rows are tried outwards from the point. In each, the nearest open cell is found by bisection among
//! its runs of open cells. The ground is taken to be as it is at the point.

use std::cell::OnceCell;
use std::ops::Range;

use puzzlewise::Cell;

use super::{Ground, Map};
use crate::place::Point;

pub struct Snapper<'a> {
    map: &'a Map,
    ground: &'a Ground,
    distance: f64,
    /// For each row, found when it is first needed.
    open_runs: Vec<OnceCell<Vec<Range<usize>>>>,
}

impl<'a> Snapper<'a> {
    pub fn new(map: &'a Map, ground: &'a Ground, distance: f64) -> Self {
        Self { map, ground, distance, open_runs: vec![OnceCell::new(); map.grid().rows()] }
    }

    /// `at` is in `cell`, and counts columns and rows. The distance is to the centre of the other cell.
    pub fn nearest(&self, cell: Cell, at: Point) -> Option<Cell> {
        let (rows, columns) = (self.map.grid().rows(), self.map.grid().columns());
        // Below the last row there may be no ground, as at the pole.
        let above =
            Cell::new(cell.row - usize::from(cell.row + 1 == rows && rows > 1), cell.column);
        let right = self.ground.step_length(cell, (0, 1)).max(f64::MIN_POSITIVE);
        let [down, falling] = [(1, 0), (1, 1)].map(|step| self.ground.step_length(above, step));
        let rising = self.ground.step_length(Cell::new(above.row + 1, above.column), (-1, 1));
        // On sheared ground, each row lies this many columns further right, and this far from the last.
        let shear = Some((falling.powi(2) - rising.powi(2)) / (4.0 * right * right))
            .filter(|it| it.is_finite())
            .unwrap_or(0.0);
        let between_rows = (down.powi(2) - (shear * right).powi(2)).max(0.0).sqrt().min(f64::MAX);

        let (mut best, mut least) = (None, self.distance * (1.0 + 1e-9));
        let shifts: &[f64] =
            if self.map.wraps() { &[0.0, columns as f64, -(columns as f64)] } else { &[0.0] };
        for offset in 0..rows {
            if (offset as f64 - 0.5) * between_rows > least {
                break;
            }
            let both = [
                cell.row.checked_sub(offset),
                Some(cell.row + offset).filter(|&row| row < rows && offset > 0),
            ];
            for (row, shift) in both
                .into_iter()
                .flatten()
                .flat_map(|row| shifts.iter().map(move |shift| (row, shift)))
            {
                let below = row as f64 + 0.5 - at.y;
                let ideal = at.x + shift - shear * below - 0.5;
                for column in self.open_columns_around(row, ideal) {
                    let distance = (below * between_rows).hypot((column as f64 - ideal) * right);
                    if distance < least || (distance == least && best.is_none()) {
                        (best, least) = (Some(Cell::new(row, column)), distance);
                    }
                }
            }
        }
        best
    }

    /// The nearest in each of the two runs around `ideal`.
    fn open_columns_around(&self, row: usize, ideal: f64) -> impl Iterator<Item = usize> {
        let runs = self.open_runs[row].get_or_init(|| {
            let (grid, mut runs) = (self.map.grid(), Vec::<Range<usize>>::new());
            for column in
                (0..grid.columns()).filter(|&column| self.map.is_open(Cell::new(row, column)))
            {
                match runs.last_mut() {
                    Some(run) if run.end == column => run.end += 1,
                    _ => runs.push(column..column + 1),
                }
            }
            runs
        });
        let after = runs.partition_point(|run| (run.start as f64) < ideal);
        runs[after.saturating_sub(1)..]
            .iter()
            .take(2)
            .map(move |run| (ideal.round() as usize).clamp(run.start, run.end - 1))
    }
}
