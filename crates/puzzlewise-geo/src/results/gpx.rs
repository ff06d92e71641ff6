//! Routes as GPX, with a track for each end that is reached.

use std::io::{self, Write};

use anyhow::Result;
use puzzlewise_text::visible;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::geographic::Coordinates;
use super::{Route, Routes};

pub fn write(
    out: &mut impl Write,
    routes: &Routes<'_>,
    coordinates: &Coordinates<'_>,
) -> Result<()> {
    let mut writer = Writer::new_with_indent(&mut *out, ' ', 1);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let attributes = [
        ("version", "1.1"),
        ("creator", "puzzlewise"),
        ("xmlns", "http://www.topografix.com/GPX/1/1"),
    ];
    writer.create_element("gpx").with_attributes(attributes).write_inner_content(|writer| {
        for end in 0..routes.ends.count() {
            let Some(route) = routes.get(end).map_err(io::Error::other)? else { continue };
            writer
                .create_element("trk")
                .write_inner_content(|writer| write_track(writer, routes, &route, coordinates))?;
        }
        Ok(())
    })?;
    Ok(writeln!(out)?)
}

fn write_track(
    writer: &mut Writer<impl Write>,
    routes: &Routes<'_>,
    route: &Route,
    coordinates: &Coordinates<'_>,
) -> io::Result<()> {
    // XML cannot hold control characters.
    let from = routes.starts.name(route.start).map_or(format!("Start {}", route.start), visible);
    let to = routes.ends.name(route.end).map_or(format!("end {}", route.end), visible);
    let facts = [("length", route.length), ("ascent", route.ascent), ("descent", route.descent)];
    let facts = String::from_iter(
        facts.iter().filter_map(|&(name, value)| Some(format!(", {name} {}", value?))),
    );
    write_text(writer, "name", &format!("{from} to {to}"))?;
    write_text(writer, "desc", &format!("total {}{facts}", route.solution.total()))?;
    let points = routes.points(route, coordinates).map_err(io::Error::other)?;
    writer.create_element("trkseg").write_inner_content(|writer| {
        for (point, cell) in points.iter().zip(route.solution.path()) {
            let (latitude, longitude) = (point.y.to_string(), point.x.to_string());
            let element = writer
                .create_element("trkpt")
                .with_attributes([("lat", &*latitude), ("lon", &*longitude)]);
            match routes.map.height(cell) {
                Some(height) => element.write_inner_content(|writer| {
                    write_text(writer, "ele", &format!("{height:.2}"))
                })?,
                None => element.write_empty()?,
            };
        }
        Ok(())
    })?;
    Ok(())
}

fn write_text(writer: &mut Writer<impl Write>, element: &str, text: &str) -> io::Result<()> {
    writer.create_element(element).write_text_content(BytesText::new(text)).map(drop)
}
