//! Waypoints, routes and tracks in GPX.
//!
//! `gpx` does not suit: it refuses a file for a time or an element that no route needs.

use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};

use super::{Feature, Layer, Part, Stated};
use crate::place::{CoordinateSystem, Point};

pub fn read(text: &str) -> Result<Layer> {
    let document = Document::parse(text.trim_start()).context("it is not valid XML")?;
    ensure!(document.root_element().tag_name().name() == "gpx", "it is XML, but not GPX");
    let point = |node: Node<'_, '_>| {
        let number = |name| node.attribute(name)?.trim().parse().ok();
        let line = || document.text_pos_at(node.range().start).row;
        let (x, y) = number("lon")
            .zip(number("lat"))
            .with_context(|| format!("line {}: expected numbers for lat and lon", line()))?;
        anyhow::Ok(Point { x, y })
    };
    let line = |node, name| children(node, name).map(point).collect::<Result<_>>().map(Part::Line);
    let mut features = Vec::new();
    for node in document.root_element().children() {
        let parts: Vec<_> = match node.tag_name().name() {
            "wpt" => vec![Part::Point(point(node)?)],
            "rte" => vec![line(node, "rtept")?],
            "trk" => children(node, "trkseg")
                .map(|segment| line(segment, "trkpt"))
                .collect::<Result<_>>()?,
            _ => continue,
        };
        // Devices write tracks with no points.
        if parts.iter().flat_map(Part::points).next().is_none() {
            continue;
        }
        let name = children(node, "name").next().and_then(|name| name.text());
        features.push(Feature::new(features.len() as u64, name, parts));
    }
    let system = Stated::System(CoordinateSystem::wgs84().clone());
    Ok(Layer { features, counted: "feature", system })
}

fn children<'a, 't>(node: Node<'a, 't>, name: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}
