//! The cells that a point, a line or a polygon covers.
//!
//! They are those that GDAL burns: all that a line touches, and those whose centres are in a polygon.

use std::ops::Range;

use anyhow::Result;
use puzzlewise::Cell;

use super::Map;
use crate::place::{Placement, Point};
use crate::vector::Part;

/// It is given a row, and some of its columns.
type Paint<'a> = &'a mut dyn FnMut(usize, Range<usize>);

/// A grid. Its points have x in columns and y in rows, from the outer corner of the first cell.
#[derive(Clone, Copy)]
pub struct Canvas {
    placement: Placement,
    rows: usize,
    columns: usize,
    /// The columns in a turn of the globe, if longitude can be counted in more than one way.
    turn: Option<f64>,
}

impl Map {
    pub(super) fn canvas(&self) -> Result<Canvas> {
        let turn = self.cylinder.map(|it| it.period.map_or(it.turn, |period| period as f64));
        Ok(Canvas {
            placement: self.placement()?,
            rows: self.grid().rows(),
            columns: self.grid().columns(),
            turn,
        })
    }
}

impl Canvas {
    /// Where a point in map coordinates is, if that is on the grid or its border.
    pub fn locate(&self, point: Point) -> Option<Point> {
        /// In cells. The far border is rounded.
        const MARGIN: f64 = 1e-7;
        let is_inside = |at: f64, count: usize| (-MARGIN..=count as f64 + MARGIN).contains(&at);
        let mut copies = self.shifts().map(|shift| self.to_grid(point, shift));
        copies.find(|at| is_inside(at.x, self.columns) && is_inside(at.y, self.rows))
    }

    /// A point on a line between cells is in the later cell.
    pub fn cell_at(&self, at: Point) -> Cell {
        Cell::new((at.y as usize).min(self.rows - 1), (at.x as usize).min(self.columns - 1))
    }

    /// The distance between two points in map coordinates.
    pub fn cells_between(&self, one: Point, other: Point) -> f64 {
        self.to_grid(one, 0.0).distance(self.to_grid(other, 0.0))
    }

    /// A cell may be painted more than once.
    pub fn draw(&self, part: &Part, paint: Paint<'_>) {
        let mut is_painted = false;
        match part {
            Part::Point(point) => {
                self.locate(*point)
                    .map(|at| self.cell_at(at))
                    .into_iter()
                    .for_each(|cell| paint(cell.row, cell.column..cell.column + 1));
                return;
            }
            Part::Line(_) => {}
            Part::Polygon(rings) => self.shifts().for_each(|shift| {
                self.fill(rings, shift, &mut |row, run| {
                    is_painted = true;
                    paint(row, run);
                });
            }),
        }
        // A polygon on the grid that holds no centre would vanish, so its outline is drawn.
        let is_on_grid = || part.points().all(|point| self.locate(point).is_some());
        if matches!(part, Part::Line(_)) || (!is_painted && is_on_grid()) {
            for (shift, chain) in
                self.shifts().flat_map(|shift| part.chains().map(move |chain| (shift, chain)))
            {
                let segments = chain.iter().zip(chain.iter().skip(usize::from(chain.len() > 1)));
                segments.for_each(|(&from, &to)| {
                    self.segment(self.to_grid(from, shift), self.to_grid(to, shift), paint)
                });
            }
        }
    }

    fn shifts(&self) -> impl Iterator<Item = f64> + use<> {
        [0.0].into_iter().chain(self.turn.into_iter().flat_map(|turn| [turn, -turn]))
    }

    fn to_grid(self, point: Point, shift: f64) -> Point {
        let Placement { origin, step } = self.placement;
        Point { x: (point.x - origin.x) / step.x + shift, y: (point.y - origin.y) / step.y }
    }

    /// Each row shares a column with the next, so there is no diagonal gap.
    fn segment(&self, from: Point, to: Point, paint: Paint<'_>) {
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (rows, columns) = (self.rows as f64, self.columns as f64);
        if bottom.y < 0.0
            || top.y > rows
            || top.x.max(bottom.x) < 0.0
            || top.x.min(bottom.x) > columns
        {
            return;
        }
        for row in self.cell_at(top).row..=self.cell_at(bottom).row {
            let (upper, lower) = (row as f64, row as f64 + 1.0);
            let enters = if upper <= top.y && top.y < lower || top.y == bottom.y {
                top.x
            } else {
                crossing(top, bottom, upper)
            };
            let leaves = if bottom.y <= lower { bottom.x } else { crossing(top, bottom, lower) };
            let (left, right) = (enters.min(leaves), enters.max(leaves));
            if right >= 0.0 && left <= columns {
                paint(
                    row,
                    (left as usize).min(self.columns - 1)
                        ..(right as usize).min(self.columns - 1) + 1,
                );
            }
        }
    }

    fn fill(&self, rings: &[Vec<Point>], shift: f64, paint: Paint<'_>) {
        // The first row or column whose centre is at `at` or after it.
        let first_from = |at: f64, count: usize| ((at - 0.5).ceil() as usize).min(count);
        let mut crossings = Vec::new();
        for (&from, &to) in
            rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        {
            let (from, to) = (self.to_grid(from, shift), self.to_grid(to, shift));
            let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
            for row in first_from(top.y, self.rows)..first_from(bottom.y, self.rows) {
                let column = (crossing(top, bottom, row as f64 + 0.5) + 0.5) as usize;
                crossings.push((row as u32, column.min(self.columns) as u32));
            }
        }
        crossings.sort_unstable();
        for [(row, left), (_, right)] in
            crossings.as_chunks().0.iter().copied().filter(|[left, right]| left != right)
        {
            paint(row as usize, left as usize..right as usize);
        }
    }
}

/// The x at which a segment has this `y`.
fn crossing(top: Point, bottom: Point, y: f64) -> f64 {
    if y == bottom.y {
        bottom.x
    } else {
        top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y)
    }
}
