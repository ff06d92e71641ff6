//! Files of points, lines and polygons, in a module for each format.

mod csv;
mod geojson;
mod geometry;
#[cfg(feature = "geopackage")]
mod geopackage;
mod gpx;
mod shapefile;

use anyhow::{Context, Result, bail, ensure};

use crate::host::{Host, InputFile, extension_of};
use crate::place::CoordinateSystem;
pub use geometry::Part;

/// The extensions of other files that hold features.
const OTHER_FORMATS: [&str; 10] =
    ["kml", "kmz", "fgb", "gml", "gdb", "parquet", "xlsx", "xls", "ods", "osm"];

/// The names that a feature's name may have, in any case.
const NAME_FIELDS: [&str; 3] = ["name", "title", "label"];

/// What one file holds, in its order.
pub struct Features {
    /// That of the file.
    pub(crate) name: String,
    pub(crate) features: Vec<Feature>,
    /// What the features' numbers count: "line" or "feature".
    pub(crate) counted: &'static str,
    pub(crate) system: Stated,
}

pub struct Feature {
    pub name: Option<String>,
    pub number: u64,
    pub parts: Vec<Part>,
}

/// What a file says of its coordinates.
pub enum Stated {
    System(CoordinateSystem),
    /// They are called longitude and latitude.
    Degrees,
    /// Its format has longitude and latitude, but people also fill it with the raster's own.
    UsuallyDegrees,
    /// They are the raster's own, in a unit of this many metres.
    Unit(f64),
    Nothing,
}

impl Features {
    /// `layer` chooses one of a GeoPackage's.
    #[cfg_attr(not(feature = "geopackage"), expect(unused_variables))]
    pub fn read(file: InputFile, layer: Option<&str>, host: &dyn Host) -> Result<Self> {
        let (name, extension) = (file.name.clone(), extension_of(&file.path));
        let read = || match &*extension {
            _ if file.starts_with(shapefile::MAGIC) => shapefile::read(file, host),
            #[cfg(feature = "geopackage")]
            _ if file.starts_with(geopackage::MAGIC) => geopackage::read(file, layer, host),
            "shp" | "gpkg" => bail!("it is damaged: it does not start as a .{extension} file does"),
            "dbf" | "prj" | "cpg" => {
                bail!("it is only a part of a shapefile\nhelp: give the .shp file")
            }
            "zip" => bail!("it is an archive\nhelp: unpack it, and give the file that is in it"),
            other if OTHER_FORMATS.contains(&other) => bail!(
                "it is not GeoJSON, a GeoPackage, a shapefile, GPX or CSV\nhelp: save it as one of those"
            ),
            _ => {
                let projection = crate::raster::sidecars::Sidecars::of(&file, host);
                let source = file.into_text(host)?;
                match source.text().trim_start().chars().next() {
                    None => {
                        Ok(Layer { features: Vec::new(), counted: "line", system: Stated::Nothing })
                    }
                    Some('{' | '\u{1e}') => geojson::read(source.text()),
                    Some('<') => gpx::read(source.text()),
                    Some(_) => csv::read(&name, source.text(), &projection, host),
                }
            }
        };
        let Layer { features, counted, system } =
            read().with_context(|| format!("cannot read {name}"))?;
        ensure!(!features.is_empty(), "{name} has no points, lines or polygons");
        Ok(Self { name, features, counted, system })
    }
}

/// What a format's reader gives: the fields of [`Features`].
struct Layer {
    features: Vec<Feature>,
    counted: &'static str,
    system: Stated,
}

impl Feature {
    fn new(number: u64, name: Option<&str>, parts: Vec<Part>) -> Self {
        Self {
            name: name.map(str::trim).filter(|name| !name.is_empty()).map(String::from),
            number,
            parts,
        }
    }
}

/// Which of `fields` holds the features' names.
fn name_field<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    NAME_FIELDS
        .iter()
        .find_map(|name| fields.clone().position(|field| field.eq_ignore_ascii_case(name)))
}
