//! What a file says of the meaning of its values.

use anyhow::{Context, Result};
use puzzlewise_text::{clipped, visible};

#[derive(Default)]
pub struct Values {
    pub has_palette: bool,
    /// As GDAL keeps it for a band, such as "ft".
    pub unit: Option<String>,
    /// The metres in the unit of the heights, if the coordinate system has one.
    pub vertical_unit: Option<f64>,
}

impl Values {
    /// The metres in one unit, if the values are heights.
    pub fn metres_of_height(&self) -> Result<f64> {
        let Some(unit) = self.unit.as_deref().filter(|unit| !unit.trim().is_empty()) else {
            return Ok(self.vertical_unit.unwrap_or(1.0));
        };
        let word = unit.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let metres = match word.strip_suffix("asl").unwrap_or(&word).trim_end_matches('s') {
            "m" | "mamsl" => Some(1.0),
            "ft" | "foot" | "feet" | "internationalfoot" => Some(0.3048),
            "usft" | "ftu" | "footu" | "ussurveyfoot" | "ussurveyfeet" => Some(1200.0 / 3937.0),
            "dm" | "decimetre" | "decimeter" => Some(0.1),
            "cm" | "centimetre" | "centimeter" => Some(0.01),
            "mm" | "millimetre" | "millimeter" => Some(0.001),
            "km" | "kilometre" | "kilometer" => Some(1000.0),
            "unknown" | "none" => self.vertical_unit.or(Some(1.0)),
            other if other.starts_with("metre") || other.starts_with("meter") => Some(1.0),
            _ => None,
        };
        metres.with_context(|| {
            format!("their unit is `{}`, which is not a known length", clipped(&visible(unit), 40))
        })
    }
}
