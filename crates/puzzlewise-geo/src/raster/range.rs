//! A value or a range of values, as a wall or a class is written.

use std::ops::RangeInclusive;

use puzzlewise_catalog::input::{Cells, Raster};
use puzzlewise_text::Numeral;

#[derive(Debug, Clone, Copy)]
pub enum ValueRange {
    One(Numeral),
    /// With both ends.
    Between(f64, f64),
}

impl ValueRange {
    /// `5`, `10..19`, `..0` or `100..`. Its numbers are read by `number`.
    pub fn parse(
        text: &str,
        number: impl Fn(&str) -> Option<Numeral>,
    ) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected a number, or a range such as 10..19 or ..0";
        // Word processors and spreadsheets make one character of three points.
        let text = text.replace('…', "...");
        let Some((low, high)) = text.split_once("...").or(text.split_once("..")) else {
            return number(text.trim()).map(Self::One).ok_or(EXPECTED);
        };
        let end = |text: &str, open| match text.trim() {
            "" => Ok(open),
            text => number(text).map(Numeral::to_f64).ok_or(EXPECTED),
        };
        match (end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?) {
            (low, high) if low <= high => Ok(Self::Between(low, high)),
            _ => Err("a range must start at its lower end"),
        }
    }

    pub(crate) fn bounds(self) -> RangeInclusive<f64> {
        match self {
            Self::One(value) => value.to_f64()..=value.to_f64(),
            Self::Between(low, high) => low..=high,
        }
    }
}

/// A cell of float32 holds 0.1 rounded, so the ends of a range are rounded too.
pub fn as_stored(range: &RangeInclusive<f64>, raster: &Raster) -> RangeInclusive<f64> {
    let rounded =
        |end: f64| if let Cells::F32(_) = raster.cells() { f64::from(end as f32) } else { end };
    rounded(*range.start())..=rounded(*range.end())
}
