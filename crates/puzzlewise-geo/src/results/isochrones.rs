//! For each of some totals, the polygons around the cells that are reached within it.
//!
//! The method is marching squares. An outline crosses the line between two centres where the total
//! would be met. So outlines never touch, and a centre is inside just if its cell is within the total.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use geojson::{Feature, Geometry};

use super::geographic::Coordinates;
use crate::host::Host;
use crate::map::Map;
use crate::place::Point;
use crate::raster::Layer;

/// A row and a column, which may be just outside the grid.
type Spot = (isize, isize);

/// Points in columns and rows. The first is not repeated.
type Ring = Vec<Point>;

pub struct Isochrones<'a> {
    map: &'a Map,
    coordinates: Coordinates<'a>,
}

impl<'a> Isochrones<'a> {
    /// Refuses, before any search, a map that cannot be put in the file at `path`.
    pub fn new(path: &Path, map: &'a Map) -> Result<Self> {
        Ok(Self { map, coordinates: Coordinates::of(path, map, true)? })
    }

    pub fn write(
        &self,
        out: &mut impl Write,
        totals: &[f64],
        levels: &[f64],
        host: &dyn Host,
    ) -> Result<()> {
        let totals = self.map.layer(totals);
        let feature = |&level: &f64| {
            let polygons = Vec::from_iter(
                Field { totals: &totals, level }.polygons().iter().map(|rings| self.place(rings)),
            );
            let geometry = match <[_; 1]>::try_from(polygons) {
                Ok([only]) => Some(Geometry::new_polygon(only)),
                Err(all) => (!all.is_empty()).then(|| Geometry::new_multi_polygon(all)),
            };
            let mut feature = Feature { geometry, ..Feature::default() };
            feature.set_property("total", level);
            Ok(feature)
        };
        self.coordinates.write_geojson(out, self.map, levels.iter().map(feature), host)
    }

    /// Longitudes run on across the antimeridian, and a ring around a pole is closed through it.
    fn place(&self, rings: &[Ring]) -> Vec<Vec<[f64; 2]>> {
        let (placement, mut placed) =
            (self.map.georeference.placement.unwrap_or_default(), Vec::<Vec<[f64; 2]>>::new());
        for ring in rings {
            let mut near = placed.first().map_or(0.0, |outer| {
                let longitudes = outer.iter().map(|point| point[0]);
                longitudes
                    .clone()
                    .fold(f64::MAX, f64::min)
                    .midpoint(longitudes.fold(f64::MIN, f64::max))
            });
            let mut convert = |at: &Point| {
                let point = self.coordinates.of_point(placement.point_at(at.y, at.x), near)?;
                near = point.x;
                Some([point.x, point.y])
            };
            let mut points = Vec::from_iter(ring.iter().chain(&ring[..1]).filter_map(&mut convert));
            let [first, _, _, .., last] = points[..] else { continue };
            if self.coordinates.are_degrees() && (first[0] - last[0]).abs() > 180.0 {
                let pole = 90_f64.copysign(first[1]);
                points.extend([[last[0], pole], [first[0], pole]]);
            }
            if points.last() != Some(&first) {
                points.push(first);
            }
            // RFC 7946 asks for the inside on the left.
            let area: f64 = points
                .windows(2)
                .map(|it| (it[0][0] - it[1][0]) * (it[0][1] + it[1][1] - 2.0 * first[1]))
                .sum();
            if (area > 0.0) != placed.is_empty() {
                points.reverse();
            }
            placed.push(points);
        }
        placed
    }
}

struct Field<'a> {
    totals: &'a Layer<'a, f64>,
    level: f64,
}

impl Field<'_> {
    /// Each is its outer ring, and then its holes.
    fn polygons(&self) -> Vec<Vec<Ring>> {
        // For each place where a known outline passes between a cell and the one to its left, its polygon.
        let (mut owners, mut polygons) = (HashMap::<Spot, usize>::new(), Vec::<Vec<Ring>>::new());
        for row in 0..self.totals.rows() {
            let (mut was_inside, mut current) = (false, 0);
            for (column, &total) in (0..).zip(self.totals.row(row).iter().chain([&f64::INFINITY])) {
                let (is_inside, here) = (total <= self.level, (row as isize, column));
                if is_inside == std::mem::replace(&mut was_inside, is_inside) {
                    continue;
                }
                if !owners.contains_key(&here) {
                    // A new outline is a hole if it is met from inside, and then it is in the last polygon.
                    if is_inside {
                        current = polygons.len();
                        polygons.push(Vec::new());
                    }
                    let left = (here.0, column - 1);
                    let (inside, outside) = if is_inside { (here, left) } else { (left, here) };
                    polygons[current]
                        .push(self.trace(inside, outside, |spot| _ = owners.insert(spot, current)));
                }
                current = owners.remove(&here).unwrap_or(current);
            }
        }
        polygons
    }

    /// Follows the outline that passes between two cells. `note` is given the right one of each pair in a row.
    fn trace(&self, mut inside: Spot, mut outside: Spot, mut note: impl FnMut(Spot)) -> Ring {
        let (first, mut ring) = ((inside, outside), Ring::new());
        while ring.is_empty() || (inside, outside) != first {
            if inside.0 == outside.0 {
                note(inside.max(outside));
            }
            ring.push(self.crossing(inside, outside));
            let ahead = (inside.1 - outside.1, outside.0 - inside.0);
            let [by_inside, by_outside] =
                [inside, outside].map(|(row, column)| (row + ahead.0, column + ahead.1));
            // Two cells that touch at a corner are joined if the middle of the four is inside.
            let middle = || {
                [inside, outside, by_inside, by_outside]
                    .map(|it| self.total(it) / 4.0)
                    .iter()
                    .sum::<f64>()
            };
            (inside, outside) = match [by_inside, by_outside].map(|it| self.total(it) <= self.level)
            {
                [true, false] => (by_inside, by_outside),
                [true, true] => (by_outside, outside),
                [false, true] if middle() <= self.level => (by_outside, outside),
                [false, _] => (inside, by_inside),
            };
        }
        ring
    }

    fn crossing(&self, inside: Spot, outside: Spot) -> Point {
        let (near, far) = (self.total(inside), self.total(outside));
        // At a wall it follows the side of the cell, and it never passes through a centre.
        let share = if far.is_finite() {
            ((self.level - near) / (far - near)).clamp(0.01, 0.99)
        } else {
            0.5
        };
        let between = |from: isize, to: isize| from as f64 + 0.5 + share * (to - from) as f64;
        Point { x: between(inside.1, outside.1), y: between(inside.0, outside.0) }
    }

    fn total(&self, (row, column): Spot) -> f64 {
        let line =
            (0..self.totals.rows() as isize).contains(&row).then(|| self.totals.row(row as usize));
        line.and_then(|line| line.get(column as usize)).copied().unwrap_or(f64::INFINITY)
    }
}
