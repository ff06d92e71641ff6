//! Routes as GeoJSON, GPX, CSV and JSON. Only one route at a time is held as coordinates.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use geojson::{Feature, Geometry};
use puzzlewise::Number;
use serde::{Serialize, Serializer};

use super::geographic::Coordinates;
use super::{Route, Routes, gpx};
use crate::host::{Host, extension_of};
use crate::map::Map;
use crate::place::Point;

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
    #[serde(flatten)]
    climb: Option<Climb>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_name: Option<&'a str>,
}

/// On a map with heights.
#[derive(Serialize)]
struct Climb {
    ascent: Option<f64>,
    descent: Option<f64>,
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

    pub fn is_csv(&self) -> bool {
        self.format == Format::Csv
    }

    /// Refuses, before any search, a file that the map's routes cannot be put in.
    pub fn check(&self, map: &Map) -> Result<()> {
        if self.is_csv() { Ok(()) } else { self.coordinates(map).map(drop) }
    }

    pub fn write(&self, out: &mut impl Write, routes: &Routes<'_>, host: &dyn Host) -> Result<()> {
        match self.format {
            Format::Csv => write_csv(out, routes),
            Format::Gpx => gpx::write(out, routes, &self.coordinates(routes.map)?),
            Format::GeoJson => {
                let coordinates = self.coordinates(routes.map)?;
                let features =
                    (0..routes.ends.count()).map(|end| feature(routes, end, &coordinates));
                coordinates.write_geojson(out, routes.map, features, host)
            }
        }
    }

    fn coordinates<'a>(&self, map: &'a Map) -> Result<Coordinates<'a>> {
        Coordinates::of(&self.path, map, self.format == Format::GeoJson)
    }
}

impl<'a> Facts<'a> {
    fn of(routes: &Routes<'a>, end: usize, route: Option<&Route>) -> Self {
        Self {
            start: route.map(|route| route.start),
            end,
            total: route.map(|route| Total(route.solution.total())),
            length: route.and_then(|route| route.length),
            climb: routes.map.heights().map(|_| Climb {
                ascent: route.and_then(|it| it.ascent),
                descent: route.and_then(|it| it.descent),
            }),
            start_name: route.and_then(|route| routes.starts.name(route.start)),
            end_name: routes.ends.name(end),
        }
    }
}

fn feature(routes: &Routes<'_>, end: usize, coordinates: &Coordinates<'_>) -> Result<Feature> {
    let route = routes.get(end)?;
    let points = route.as_ref().map(|route| routes.points(route, coordinates)).transpose()?;
    let mut facts = Facts::of(routes, end, route.as_ref());
    // No GIS has integers past 64 bits.
    if let Some(Total(total @ Number::Integer(0x1_0000_0000_0000_0000..))) = &mut facts.total {
        *total = total.to_f64().into();
    }
    let geometry = points.map(|points| line(&points, coordinates.are_degrees()));
    Ok(Feature {
        geometry,
        properties: serde_json::from_value(serde_json::to_value(facts)?)?,
        ..Feature::default()
    })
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
        let Some(Route { start, solution, length, .. }) = routes.get(end)? else { continue };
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

pub(super) fn as_text(name: Option<&str>) -> String {
    puzzlewise_text::as_cell(name.unwrap_or_default())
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
