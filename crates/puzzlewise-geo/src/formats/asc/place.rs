//! Where the header of an ASCII raster puts it on the map.

use puzzlewise_text::{Diagnostic, Token};

use super::{Header, find, recognise};
use crate::place::{CoordinateSystem, Georeference, Placement};

/// The number that GRASS gives to longitude and latitude.
const GRASS_DEGREES: &str = "3";

/// `text` has been read as a raster of this size.
pub fn georeference(text: &str, rows: usize, columns: usize) -> Result<Georeference, Diagnostic> {
    let Some((_, header, _)) = recognise(text) else { return Ok(Georeference::default()) };
    let is_grass = find(&header, "north:").is_some();
    let transform = if is_grass {
        grass(&header, rows as f64, columns as f64)?
    } else if header.iter().all(|(key, _)| ["nrows", "ncols", "nodata_value"].contains(key)) {
        return Ok(Georeference::default());
    } else {
        esri(&header, rows as f64)?
    };
    let placement =
        Placement::new(transform).map_err(|error| Diagnostic::new(error.to_string()))?;
    let is_in_degrees = find(&header, "proj:").is_some_and(|kind| kind.text == GRASS_DEGREES)
        || find(&header, "north:").is_some_and(|north| north.text.ends_with(['N', 'S', 'n', 's']));
    let system =
        if is_in_degrees { CoordinateSystem::wgs84().clone() } else { CoordinateSystem::default() };
    Ok(Georeference { placement: Some(placement), system })
}

fn esri(header: &Header<'_>, rows: f64) -> Result<[f64; 6], Diagnostic> {
    let size = |key| {
        let value = find(header, key).map_or_else(|| required(header, "cellsize"), Ok)?;
        number(value.text).filter(|&size| size > 0.0).ok_or(value.expected("a cell size above 0"))
    };
    let edge = |corner, centre, size: f64| {
        let (value, inset) = match find(header, centre) {
            Some(value) => (value, size / 2.0),
            None => (required(header, corner)?, 0.0),
        };
        number(value.text).map(|at| at - inset).ok_or(value.expected("a coordinate"))
    };
    let (width, height) = (size("dx")?, size("dy")?);
    let (west, south) =
        (edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?);
    Ok([west, width, 0.0, south + rows * height, 0.0, -height])
}

fn grass(header: &Header<'_>, rows: f64, columns: f64) -> Result<[f64; 6], Diagnostic> {
    let edge = |key| {
        let value = required(header, key)?;
        number(value.text).or_else(|| angle(value.text)).ok_or(value.expected("a coordinate"))
    };
    let (north, south) = (edge("north:")?, edge("south:")?);
    let (east, west) = (edge("east:")?, edge("west:")?);
    if north <= south || east <= west {
        return Err(Diagnostic::new("`north` must be above `south`, and `east` above `west`"));
    }
    Ok([west, (east - west) / columns, 0.0, north, 0.0, (south - north) / rows])
}

fn required<'a>(header: &Header<'a>, key: &str) -> Result<Token<'a>, Diagnostic> {
    find(header, key).ok_or_else(|| Diagnostic::at(0..0, format!("this header has no `{key}`")))
}

/// As in the cells, a comma is a decimal mark.
fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Degrees, minutes and seconds, such as `45:30:15N`.
fn angle(text: &str) -> Option<f64> {
    let text = text.to_uppercase();
    let sign = if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let parts = text.strip_suffix(['N', 'S', 'E', 'W'])?.splitn(3, ':');
    parts
        .zip([1.0, 60.0, 3600.0])
        .map(|(part, per_degree)| Some(sign * number(part)? / per_degree))
        .sum()
}
