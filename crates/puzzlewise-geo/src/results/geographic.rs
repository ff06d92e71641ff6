//! GeoJSON and GPX are in longitude and latitude.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use geojson::{Feature, FeatureWriter};

use crate::host::{Host, name_of};
use crate::map::Map;
use crate::place::{Conversion, CoordinateSystem, Kind, Point};

/// The coordinates of a file of results.
pub struct Coordinates<'a>(Option<Conversion<'a>>);

impl<'a> Coordinates<'a> {
    /// If they `may_be_local`, a map with no place on the Earth keeps its own.
    pub fn of(path: &Path, map: &'a Map, may_be_local: bool) -> Result<Self> {
        let (own, name) = (&map.georeference.system, name_of(path));
        let is_elsewhere = own.projection().is_some_and(|it| !it.datum.is_on_earth())
            || map.georeference.placement.is_none();
        match &own.kind {
            Kind::Unknown | Kind::Local(_) if may_be_local => Ok(Self(None)),
            _ if may_be_local && is_elsewhere => Ok(Self(None)),
            Kind::Unknown => bail!(map.needs_a_system(&format!("{name} needs longitude and latitude"))),
            _ => map.conversion(own, CoordinateSystem::wgs84()).map(|it| Self(Some(it))).map_err(|error| {
                anyhow!("{name} needs longitude and latitude, but {error}\nhelp: a .csv or .tif file has the raster's own coordinates")
            }),
        }
    }

    pub fn are_degrees(&self) -> bool {
        self.0.is_some()
    }

    /// A longitude is within half a turn of `near`.
    pub fn of_point(&self, point: Point, near: f64) -> Option<Point> {
        let Some(conversion) = &self.0 else { return Some(point) };
        // Nine decimals are a tenth of a millimetre.
        let rounded = |angle: f64| (angle * 1e9).round() / 1e9;
        let Point { x, y } = conversion.apply(point)?;
        Some(Point {
            x: rounded(x - 360.0 * (rounded(x) - near + 180.0).div_euclid(360.0)),
            y: rounded(y),
        })
    }

    /// The features are made one at a time.
    pub fn write_geojson(
        &self,
        out: &mut impl Write,
        map: &Map,
        features: impl Iterator<Item = Result<Feature>>,
        host: &dyn Host,
    ) -> Result<()> {
        if !self.are_degrees() {
            host.note(&format!(
                "{} has no known place on the Earth, so the GeoJSON is in its coordinates",
                map.name
            ));
        }
        let plain = |error| match error {
            geojson::Error::Io(error) => error.into(),
            // It would call a full disk an error "while deserializing".
            geojson::Error::MalformedGeoJson(error) => io::Error::from(error).into(),
            other => anyhow::Error::from(other),
        };
        let mut writer = FeatureWriter::from_writer(&mut *out);
        for feature in features {
            writer.write_feature(&feature?).map_err(plain)?;
        }
        writer.finish().map_err(plain)?;
        drop(writer);
        Ok(writeln!(out)?)
    }
}
