//! The values of a raster that are walls, and the scale that gives stored numbers their values.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use puzzlewise::Number;
use puzzlewise_catalog::input::{Cells, Raster, parse_cost};
use puzzlewise_text::{Numeral, clipped};

use super::no_data::with_extremes;
use super::{ValueRange, map_cells};

#[derive(Default)]
pub struct Walls {
    pub values: Vec<Numeral>,
    ranges: Vec<RangeInclusive<f64>>,
}

/// A value is the stored number times `scale`, plus `offset`.
#[derive(Clone, Copy, PartialEq)]
pub struct Scaling {
    pub scale: f64,
    pub offset: f64,
}

impl Scaling {
    pub const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// `text_of` is asked for the "scale" and the "offset".
    pub fn read<'t>(text_of: impl Fn(&str) -> Option<&'t str>) -> Result<Self> {
        let number = |role, default| {
            let Some(text) = text_of(role) else { return Ok(default) };
            (parse_cost(text.trim()).map(Numeral::to_f64).filter(|number| number.is_finite()))
                .with_context(|| format!("its {role} is `{}`, not a number", clipped(text, 40)))
        };
        Ok(Self { scale: number("scale", 1.0)?, offset: number("offset", 0.0)? })
    }
}

impl Walls {
    pub fn new(given: impl IntoIterator<Item = ValueRange>) -> Self {
        let mut walls = Self::default();
        for range in given {
            match range {
                ValueRange::One(value) => walls.values.push(value),
                ValueRange::Between(..) => walls.ranges.push(range.bounds()),
            }
        }
        Self { values: with_extremes(&walls.values), ..walls }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.ranges.is_empty()
    }

    pub fn is_in_a_range(&self, value: f64) -> bool {
        self.ranges.iter().any(|range| range.contains(&value))
    }

    /// The values of the `stored` numbers, with these walls.
    pub fn apply(&self, mut stored: Raster, scaling: Scaling) -> Result<Raster> {
        if scaling != Scaling::NONE {
            let value = |stored: Option<Number>| {
                stored.map_or(f64::INFINITY, |it| self.scaled(it.to_f64(), scaling))
            };
            let (grid, values) = (stored.grid(), map_cells(stored.grid(), value)?);
            let mut raster =
                Raster::new(Cells::F64(values), grid.rows(), grid.columns(), Vec::new())?;
            raster.note = stored.note;
            return Ok(raster);
        }
        if !self.ranges.is_empty() {
            let ranges =
                Vec::from_iter(self.ranges.iter().map(|range| super::as_stored(range, &stored)));
            let is_wall =
                |value: Number| ranges.iter().any(|range| range.contains(&value.to_f64()));
            stored.hide(map_cells(stored.grid(), |value| value.is_none_or(is_wall))?);
        }
        Ok(stored.with_walls(&self.values))
    }

    /// Infinite for a wall. Scaling rounds, so that 3 times 0.1 is only close to the wall 0.3.
    fn scaled(&self, stored: f64, Scaling { scale, offset }: Scaling) -> f64 {
        let value = stored * scale + offset;
        let rounding = 4.0 * f64::EPSILON * ((stored * scale).abs() + offset.abs());
        let is_wall = self.values.iter().any(|wall| (value - wall.to_f64()).abs() <= rounding)
            || [-rounding, rounding].iter().any(|error| self.is_in_a_range(value + error));
        if is_wall { f64::INFINITY } else { value }
    }
}
