//! Features in CSV: points in two columns, or any geometry as well-known text in one.

use anyhow::{Context, Result};

use super::{Feature, Layer, Part, Stated, geometry, name_field};
use crate::host::Host;
use crate::place::Point;
use crate::raster::sidecars::Sidecars;
use crate::table::{Heading, Row, Table, column_named};

/// The names that the two columns may have. The first kind that a file has is used.
const ON_THE_MAP: [&[&str]; 2] = [
    &[
        "x",
        "pointx",
        "easting",
        "xcoord",
        "xcoordinate",
        "coordx",
        "xm",
        "eastingm",
        "east",
        "utmx",
    ],
    &[
        "y",
        "pointy",
        "northing",
        "ycoord",
        "ycoordinate",
        "coordy",
        "ym",
        "northingm",
        "north",
        "utmy",
    ],
];
const IN_DEGREES: [&[&str]; 2] = [
    &[
        "longitude",
        "lon",
        "long",
        "lng",
        "decimallongitude",
        "londd",
        "longdd",
        "londeg",
        "longitudedeg",
    ],
    &["latitude", "lat", "decimallatitude", "latdd", "latdeg", "latitudedeg"],
];
const GEOMETRY: &[&str] = &["wkt", "geometry", "geom", "thegeom", "wktgeom"];

/// The parser of well-known text calls itself for each collection.
const MAX_COLLECTIONS: usize = 100;

pub fn read(name: &str, text: &str, sidecars: &Sidecars<'_>, host: &dyn Host) -> Result<Layer> {
    let pair = |headings: &[Heading], names: [&[&str]; 2]| {
        names.iter().map(|it| column_named(headings, it)).collect()
    };
    let find_columns = |headings: &[Heading]| {
        let points: Option<Vec<_>> = pair(headings, ON_THE_MAP);
        points
            .or_else(|| pair(headings, IN_DEGREES))
            .or_else(|| Some(vec![column_named(headings, GEOMETRY)?]))
    };
    let table = Table::find(name, text, host, find_columns)?.context(
        "expected GeoJSON, GPX, or CSV with columns named x and y, or lon and lat\n\
         help: without a header, each line must hold just the two numbers",
    )?;
    let names = name_field(table.headings.iter().map(|heading| &*heading.word));
    let called =
        |column: usize, otherwise| table.headings.get(column).map_or(otherwise, |it| &*it.word);
    let feature = |row: Result<Row>| {
        let row = row?;
        let parts = match table.columns[..] {
            [x, y] => vec![Part::Point(Point {
                x: row.number(x, called(x, "x"), &['°'])?,
                y: row.number(y, called(y, "y"), &['°'])?,
            })],
            _ => well_known_text(&row, table.columns[0])?,
        };
        Ok(Feature::new(row.line(), names.map(|column| row.field(column)), parts))
    };
    let system = match table.headings.get(table.columns[0]).map(|it| (&*it.word, &*it.unit)) {
        Some((word, _)) if IN_DEGREES[0].contains(&word) => Stated::Degrees,
        // A raster of the same name may own the `.prj` file, but then its system is right too.
        _ if let Some(system) = sidecars.projection()? => Stated::System(system),
        Some((word, _)) if GEOMETRY.contains(&word) => Stated::UsuallyDegrees,
        Some((_, "°" | "deg" | "degree" | "degrees" | "dd" | "lon" | "longitude")) => {
            Stated::Degrees
        }
        Some((_, "m" | "metre" | "metres" | "meter" | "meters") | ("xm" | "eastingm", _)) => {
            Stated::Unit(1.0)
        }
        Some((_, "km")) => Stated::Unit(1000.0),
        Some((_, "ft" | "feet" | "usft" | "ftus")) => Stated::Unit(0.3048),
        _ => Stated::Nothing,
    };
    Ok(Layer {
        features: table.rows().map(feature).collect::<Result<_>>()?,
        counted: "line",
        system,
    })
}

fn well_known_text(row: &Row, column: usize) -> Result<Vec<Part>> {
    let (text, mut parts) = (row.field(column), Vec::new());
    if !text.is_empty() {
        let text = Some(text).filter(|text| {
            text.matches(['G', 'g']).count() < MAX_COLLECTIONS || !text.starts_with(['G', 'g'])
        });
        let parsed = text.and_then(|text| text.parse::<wkt::Wkt<f64>>().ok());
        geometry::collect(
            &parsed
                .with_context(|| row.expected(column, "well-known text, such as POINT (1 2)"))?,
            &mut parts,
        );
    }
    Ok(parts)
}
