//! Between cells and map coordinates.

use std::fmt;

use anyhow::{Result, ensure};
use puzzlewise::Cell;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// Where a grid lies whose sides follow the map's axes.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    /// The outer corner of cell [0, 0].
    pub origin: Point,
    /// What one column adds to x, and one row to y. With north at the top, `y` is negative.
    pub step: Point,
}

pub struct Extent {
    pub least: Point,
    pub greatest: Point,
}

/// Where QGIS shows a raster that has no georeferencing.
impl Default for Placement {
    fn default() -> Self {
        Self { origin: Point { x: 0.0, y: 0.0 }, step: Point { x: 1.0, y: -1.0 } }
    }
}

impl Placement {
    /// From an affine transform, in GDAL's order.
    pub fn new(transform: [f64; 6]) -> Result<Self> {
        /// Over a million cells, less rotation than this moves a cell by a thousandth of its size.
        const ROUNDING: f64 = 1e-9;
        let [x, x_per_column, x_per_row, y, y_per_column, y_per_row] = transform;
        ensure!(
            transform.iter().all(|number| number.is_finite()),
            "its georeferencing holds a number that is not finite"
        );
        ensure!(
            x_per_row.abs() <= ROUNDING * x_per_column.abs()
                && y_per_column.abs() <= ROUNDING * y_per_row.abs(),
            "its grid is rotated or sheared\nhelp: put north at the top with `gdalwarp`"
        );
        ensure!(x_per_column != 0.0 && y_per_row != 0.0, "its cell size is 0");
        Ok(Self { origin: Point { x, y }, step: Point { x: x_per_column, y: y_per_row } })
    }

    pub fn cell_size(&self) -> Point {
        Point { x: self.step.x.abs(), y: self.step.y.abs() }
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.point_at(cell.row as f64 + 0.5, cell.column as f64 + 0.5)
    }

    pub fn extent(&self, rows: usize, columns: usize) -> Extent {
        Extent::of([self.origin, self.point_at(rows as f64, columns as f64)].into_iter())
    }

    pub fn point_at(&self, row: f64, column: f64) -> Point {
        Point { x: self.origin.x + column * self.step.x, y: self.origin.y + row * self.step.y }
    }
}

impl Point {
    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    pub(crate) fn swapped(self) -> Self {
        Self { x: self.y, y: self.x }
    }

    pub(crate) fn midpoint(self, other: Self) -> Self {
        Self { x: self.x.midpoint(other.x), y: self.y.midpoint(other.y) }
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// Some files count longitude from 0 to 360, or go a little past the antimeridian.
    pub(crate) fn could_be_degrees(self) -> bool {
        (-181.0..=361.0).contains(&self.x) && self.y.abs() <= 90.001
    }

    /// Ten figures give millimetres, and hide the rounding of a sum.
    pub(crate) fn rounded(self) -> Self {
        let [x, y] = [self.x, self.y].map(|value| format!("{value:.9e}").parse().unwrap_or(value));
        Self { x, y }
    }
}

impl Extent {
    pub fn of(points: impl Iterator<Item = Point>) -> Self {
        let far = Point { x: f64::INFINITY, y: f64::INFINITY };
        points.fold(
            Self { least: far, greatest: far.scaled(-1.0) },
            |Self { least, greatest }, it| Self {
                least: Point { x: least.x.min(it.x), y: least.y.min(it.y) },
                greatest: Point { x: greatest.x.max(it.x), y: greatest.y.max(it.y) },
            },
        )
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.least.x..=self.greatest.x).contains(&point.x)
            && (self.least.y..=self.greatest.y).contains(&point.y)
    }

    pub fn could_be_degrees(&self) -> bool {
        self.least.could_be_degrees() && self.greatest.could_be_degrees()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, greatest) = (self.least.rounded(), self.greatest.rounded());
        write!(f, "x from {} to {} and y from {} to {}", least.x, greatest.x, least.y, greatest.y)
    }
}
