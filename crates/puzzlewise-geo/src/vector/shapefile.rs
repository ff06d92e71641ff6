//! A shapefile: the `.shp` file, and the `.shx`, `.dbf`, `.cpg` and `.prj` files that it has.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use shapefile::dbase::encoding::DynEncoding;
use shapefile::dbase::{self, FieldIndex, FieldValue};
use shapefile::record::traits::HasXY;
use shapefile::{Shape, ShapeReader};

use super::{Feature, Layer, Part, Stated, name_field};
use crate::host::{Host, InputFile};
use crate::place::Point;
use crate::raster::sidecars::Sidecars;

pub const MAGIC: &[u8] = &[0, 0, 0x27, 0x0a];

pub fn read(file: InputFile, host: &dyn Host) -> Result<Layer> {
    let sidecars = Sidecars::of(&file, host);
    let bytes = |file: InputFile| file.into_bytes(host).map(Cursor::new);
    let (shapes, index) =
        (bytes(file)?, sidecars.with_extension(&["shx"])?.map(bytes).transpose()?);
    let mut reader = match index {
        Some(index) => ShapeReader::with_shx(shapes, index),
        None => ShapeReader::new(shapes),
    }
    .context("it or its .shx file is damaged")?;
    let mut features = Vec::new();
    for (number, shape) in (0..).zip(reader.iter_shapes()) {
        let shape = shape.with_context(|| format!("feature {number} is damaged or cut short"))?;
        features.push(Feature::new(number, None, parts(shape)?));
    }
    ensure!(
        reader.shape_count().ok().is_none_or(|count| count == features.len()),
        "its .shx file lists more features than it holds"
    );
    if let Some(table) = sidecars.with_extension(&["dbf"])? {
        let (name, page) = (table.name.clone(), sidecars.with_extension(&["cpg"])?);
        let encoding = page
            .map(|page| page.into_text(host))
            .transpose()?
            .and_then(|it| DynEncoding::from_name(it.text()));
        features = with_names(features, bytes(table)?, encoding)
            .with_context(|| format!("{name} is damaged"))?;
    }
    let system = sidecars.projection()?.map_or(Stated::Nothing, Stated::System);
    Ok(Layer { features, counted: "feature", system })
}

/// It also leaves out the features that the table marks as deleted.
fn with_names(
    features: Vec<Feature>,
    table: Cursor<Vec<u8>>,
    encoding: Option<DynEncoding>,
) -> Result<Vec<Feature>> {
    let mut table = match encoding {
        Some(encoding) => dbase::File::open_with_encoding(table, encoding)?,
        None => dbase::File::open(table)?,
    };
    ensure!(
        table.num_records() == features.len(),
        "it has {} rows for {} features",
        table.num_records(),
        features.len()
    );
    let (column, mut kept) =
        (name_field(table.fields().iter().map(|field| field.name())), Vec::new());
    for (row, feature) in features.into_iter().enumerate() {
        let mut record = table.record(row).context("a row is missing")?;
        if record.is_deleted()? {
            continue;
        }
        let name = match column.map(|column| record.read_field(FieldIndex(column))).transpose()? {
            Some(FieldValue::Character(name)) => name,
            Some(FieldValue::Numeric(number)) => number.map(|number| number.to_string()),
            _ => None,
        };
        kept.push(Feature::new(feature.number, name.as_deref(), feature.parts));
    }
    Ok(kept)
}

fn parts(shape: Shape) -> Result<Vec<Part>> {
    fn chain(points: &[impl HasXY]) -> Vec<Point> {
        points.iter().map(|point| Point { x: point.x(), y: point.y() }).collect()
    }
    fn points(points: &[impl HasXY]) -> Vec<Part> {
        chain(points).into_iter().map(Part::Point).collect()
    }
    fn lines(lines: &[Vec<impl HasXY>]) -> Vec<Part> {
        lines.iter().map(|line| Part::Line(chain(line))).collect()
    }
    fn polygon(rings: &[shapefile::PolygonRing<impl HasXY>]) -> Vec<Part> {
        vec![Part::Polygon(rings.iter().map(|ring| chain(ring.points())).collect())]
    }
    Ok(match shape {
        Shape::NullShape => Vec::new(),
        Shape::Point(it) => points(&[it]),
        Shape::PointM(it) => points(&[it]),
        Shape::PointZ(it) => points(&[it]),
        Shape::Multipoint(it) => points(it.points()),
        Shape::MultipointM(it) => points(it.points()),
        Shape::MultipointZ(it) => points(it.points()),
        Shape::Polyline(it) => lines(it.parts()),
        Shape::PolylineM(it) => lines(it.parts()),
        Shape::PolylineZ(it) => lines(it.parts()),
        Shape::Polygon(it) => polygon(it.rings()),
        Shape::PolygonM(it) => polygon(it.rings()),
        Shape::PolygonZ(it) => polygon(it.rings()),
        Shape::Multipatch(_) => {
            bail!("it holds surfaces in three dimensions, not points, lines or polygons")
        }
    })
}
