//! Routes as GeoJSON, GPX, CSV and JSON. Only one route at a time is held as coordinates.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use geojson::{Feature, FeatureWriter, Geometry};
use puzzlewise::Number;
use puzzlewise_text::visible;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Route, Routes};
use crate::host::{Host, extension_of, name_of};
use crate::map::Map;
use crate::place::{Conversion, CoordinateSystem, Kind, Point};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    GeoJson,
    Gpx,
    Csv,
}

/// A file of routes to write, whose name gives its format.
#[derive(Clone)]
pub struct RouteFile {
    pub path: PathBuf,
    format: Format,
}

/// What every format says of a route, but for its path.
#[derive(Serialize)]
struct Facts<'a> {
    start: Option<usize>,
    end: usize,
    total: Option<Total>,
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_name: Option<&'a str>,
}

impl RouteFile {
    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let format = match &*extension_of(Path::new(name)) {
            "geojson" => Format::GeoJson,
            "gpx" => Format::Gpx,
            "csv" => Format::Csv,
            _ => return Err("the name must end in .geojson, .gpx or .csv"),
        };
        Ok(Self { path: name.into(), format })
    }

    /// Refuses, before any search, a file that the map's routes cannot be put in.
    pub fn check(&self, map: &Map) -> Result<()> {
        self.conversion(map, &CoordinateSystem::wgs84()).map(drop)
    }

    pub fn write(&self, out: &mut impl Write, routes: &Routes<'_>, host: &dyn Host) -> Result<()> {
        let (map, wgs84) = (routes.map, CoordinateSystem::wgs84());
        let conversion = self.conversion(map, &wgs84)?;
        match self.format {
            Format::Csv => write_csv(out, routes),
            Format::Gpx => write_gpx(out, routes, conversion.as_ref()),
            Format::GeoJson => {
                if conversion.is_none() {
                    let name = name_of(&self.path);
                    host.note(&format!(
                        "{} has no known place on the Earth, so {name} is in its coordinates",
                        map.name
                    ));
                }
                write_geojson(out, routes, conversion.as_ref())
            }
        }
    }

    /// To longitude and latitude, or `None` if the file is in the map's coordinates.
    fn conversion<'a>(
        &self,
        map: &'a Map,
        wgs84: &'a CoordinateSystem,
    ) -> Result<Option<Conversion<'a>>> {
        let (own, name) = (&map.georeference.system, name_of(&self.path));
        let is_elsewhere = own.projection().is_some_and(|it| !it.datum.is_on_earth())
            || map.georeference.placement.is_none();
        match (self.format, &own.kind) {
            (Format::Csv, _) | (Format::GeoJson, Kind::Unknown | Kind::Local(_)) => Ok(None),
            (Format::GeoJson, _) if is_elsewhere => Ok(None),
            (_, Kind::Unknown) => bail!(map.needs_a_system(&format!("{name} needs longitude and latitude"))),
            _ => map.conversion(own, wgs84).map(Some).map_err(|error| {
                anyhow::anyhow!("{name} needs longitude and latitude, but {error}\nhelp: a .csv file has the raster's own coordinates")
            }),
        }
    }
}

impl<'a> Facts<'a> {
    fn of(routes: &Routes<'a>, end: usize, route: Option<&Route>) -> Self {
        Self {
            start: route.map(|route| route.start),
            end,
            total: route.map(|route| Total(route.solution.total())),
            length: route.and_then(|route| route.length),
            start_name: route.and_then(|route| routes.starts.name(route.start)),
            end_name: routes.ends.name(end),
        }
    }
}

/// The centres of the route's cells.
fn points(map: &Map, route: &Route, conversion: Option<&Conversion<'_>>) -> Result<Vec<Point>> {
    let centres = route
        .solution
        .path()
        .map(|cell| map.georeference.placement.unwrap_or_default().centre(cell));
    let Some(conversion) = conversion else { return Ok(centres.collect()) };
    // Nine decimals are a tenth of a millimetre.
    let rounded = |angle: f64| (angle * 1e9).round() / 1e9;
    let degrees = |centre| {
        let Point { x, y } = conversion
            .apply(centre)
            .with_context(|| format!("the point {centre} has no longitude and latitude"))?;
        Ok(Point { x: (rounded(x) + 180.0).div_euclid(360.0).mul_add(-360.0, x), y })
            .map(|it| Point { x: rounded(it.x), y: rounded(it.y) })
    };
    centres.map(degrees).collect()
}

fn write_geojson(
    out: &mut impl Write,
    routes: &Routes<'_>,
    conversion: Option<&Conversion<'_>>,
) -> Result<()> {
    let plain = |error| match error {
        geojson::Error::Io(error) => error.into(),
        // It would call a full disk an error "while deserializing".
        geojson::Error::MalformedGeoJson(error) => io::Error::from(error).into(),
        other => anyhow::Error::from(other),
    };
    let mut writer = FeatureWriter::from_writer(&mut *out);
    for end in 0..routes.ends.count() {
        let route = routes.get(end)?;
        let points =
            route.as_ref().map(|route| points(routes.map, route, conversion)).transpose()?;
        let mut facts = Facts::of(routes, end, route.as_ref());
        // No GIS has integers past 64 bits.
        if let Some(Total(total @ Number::Integer(0x1_0000_0000_0000_0000..))) = &mut facts.total {
            *total = total.to_f64().into();
        }
        let Value::Object(properties) = serde_json::to_value(facts)? else {
            unreachable!("it is a struct")
        };
        let geometry = points.map(|points| line(&points, conversion.is_some()));
        writer
            .write_feature(&Feature {
                geometry,
                properties: Some(properties),
                ..Feature::default()
            })
            .map_err(plain)?;
    }
    writer.finish().map_err(plain)?;
    drop(writer);
    Ok(writeln!(out)?)
}

/// RFC 7946 asks that a line be cut where it crosses the antimeridian.
fn line(points: &[Point], are_degrees: bool) -> Geometry {
    let mut pieces = vec![vec![[points[0].x, points[0].y]]];
    // A line needs two points, even if the start is the end.
    for (from, to) in points.iter().zip(&points[usize::from(points.len() > 1)..]) {
        if are_degrees && (to.x - from.x).abs() > 180.0 {
            let side = 180_f64.copysign(from.x);
            let latitude =
                from.y + (to.y - from.y) * (side - from.x) / (to.x + 2.0 * side - from.x);
            pieces.last_mut().into_iter().for_each(|piece| piece.push([side, latitude]));
            pieces.push(vec![[-side, latitude]]);
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.push([to.x, to.y]));
    }
    match <[_; 1]>::try_from(pieces) {
        Ok([whole]) => Geometry::new_line_string(whole),
        Err(pieces) => Geometry::new_multi_line_string(pieces),
    }
}

/// A track for each end that is reached.
fn write_gpx(
    out: &mut impl Write,
    routes: &Routes<'_>,
    conversion: Option<&Conversion<'_>>,
) -> Result<()> {
    let mut writer = quick_xml::Writer::new_with_indent(&mut *out, ' ', 1);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let attributes = [
        ("version", "1.1"),
        ("creator", "puzzlewise"),
        ("xmlns", "http://www.topografix.com/GPX/1/1"),
    ];
    writer.create_element("gpx").with_attributes(attributes).write_inner_content(|writer| {
        for end in 0..routes.ends.count() {
            let Some(route) = routes.get(end).map_err(io::Error::other)? else { continue };
            let points = points(routes.map, &route, conversion).map_err(io::Error::other)?;
            // XML cannot hold control characters.
            let name =
                |name: Option<&str>, noun, number| name.map_or(format!("{noun} {number}"), visible);
            let [from, to] = [
                name(routes.starts.name(route.start), "Start", route.start),
                name(routes.ends.name(end), "end", end),
            ];
            let length =
                route.length.map(|length| format!(", length {length}")).unwrap_or_default();
            writer.create_element("trk").write_inner_content(|writer| {
                writer
                    .create_element("name")
                    .write_text_content(BytesText::new(&format!("{from} to {to}")))?;
                writer.create_element("desc").write_text_content(BytesText::new(&format!(
                    "total {}{length}",
                    route.solution.total()
                )))?;
                writer.create_element("trkseg").write_inner_content(|writer| {
                    points.iter().try_for_each(|Point { x, y }| {
                        let place = [("lat", &*y.to_string()), ("lon", &*x.to_string())]
                            .map(|(name, value)| (name, value.to_owned()));
                        writer
                            .create_element("trkpt")
                            .with_attributes(place.iter().map(|(name, value)| (*name, &**value)))
                            .write_empty()
                            .map(drop)
                    })
                })?;
                Ok(())
            })?;
        }
        Ok(())
    })?;
    Ok(writeln!(out)?)
}

fn write_csv(out: &mut impl Write, routes: &Routes<'_>) -> Result<()> {
    let (placement, has_names) = (
        routes.map.georeference.placement.unwrap_or_default(),
        routes.starts.have_names() || routes.ends.have_names(),
    );
    writeln!(
        out,
        "start,end,x,y,row,column{}",
        if has_names { ",start_name,end_name,length" } else { "" }
    )?;
    for end in 0..routes.ends.count() {
        let Some(Route { start, solution, length }) = routes.get(end)? else { continue };
        let mut rest = csv::Writer::from_writer(Vec::new());
        let [from, to] = [routes.starts.name(start), routes.ends.name(end)].map(as_text);
        rest.serialize(("", from, to, length))?;
        let rest = if has_names { String::from_utf8(rest.into_inner()?)? } else { "\n".into() };
        for cell in solution.path() {
            write!(
                out,
                "{start},{end},{},{},{}{rest}",
                placement.centre(cell),
                cell.row,
                cell.column
            )?;
        }
    }
    Ok(())
}

/// A spreadsheet would run a name that starts as a formula does.
pub(super) fn as_text(name: Option<&str>) -> String {
    let name = name.unwrap_or_default();
    format!("{}{name}", if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

/// One line of JSON, in which a path is a list of `[row, column]`.
pub fn write_routes_json(out: &mut impl Write, routes: &Routes<'_>) -> io::Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(serialize_with = "entries")]
        routes: &'a Routes<'a>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        facts: Facts<'a>,
        #[serde(serialize_with = "cells")]
        path: Option<Route>,
    }
    fn entries<S: Serializer>(routes: &Routes<'_>, out: S) -> Result<S::Ok, S::Error> {
        use serde::ser::{Error, SerializeSeq};
        let mut list = out.serialize_seq(None)?;
        for end in 0..routes.ends.count() {
            let path = routes.get(end).map_err(S::Error::custom)?;
            list.serialize_element(&Entry { facts: Facts::of(routes, end, path.as_ref()), path })?;
        }
        list.end()
    }
    fn cells<S: Serializer>(route: &Option<Route>, out: S) -> Result<S::Ok, S::Error> {
        let cells = route.iter().flat_map(|route| route.solution.path());
        out.collect_seq(cells.map(|cell| [cell.row, cell.column]))
    }
    serde_json::to_writer(&mut *out, &Report { routes })?;
    writeln!(out)
}

/// A float keeps its point even when it is whole, since a GIS gives the field that type.
struct Total(Number);

impl Serialize for Total {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Number::Integer(total) => out.serialize_i128(total),
            Number::Float(total) => out.serialize_f64(total),
        }
    }
}
