//! Features in GeoJSON, with the `crs` member that GDAL and QGIS still write.
//!
//! `geojson` does not suit for reading: it refuses a file for members that no feature needs, such as
//! the `"properties": []` that PHP writes, or a height of `null`.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use puzzlewise_text::{clipped, visible};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Feature, Layer, Part, Stated, name_field};
use crate::place::{CoordinateSystem, Point};

/// The file may also hold one object after another, as GeoJSONL does.
pub fn read(text: &str) -> Result<Layer> {
    let (mut features, mut system, text) =
        (Vec::new(), Stated::UsuallyDegrees, text.replace('\u{1e}', " "));
    // A parsed feature takes many times the memory of its text, so only one is parsed at a time.
    for members in
        serde_json::Deserializer::from_str(&text).into_iter::<HashMap<String, &RawValue>>()
    {
        let mut members = members.context("it is not valid JSON")?;
        let list = members.remove("features");
        let parsed =
            |(key, text): (String, &RawValue)| anyhow::Ok((key, serde_json::from_str(text.get())?));
        let root = Value::Object(members.into_iter().map(parsed).collect::<Result<_>>()?);
        if !root["crs"].is_null() {
            system = Stated::System(named_system(&root["crs"])?);
        }
        if root["type"] != "FeatureCollection" {
            add(&root, &mut features)?;
            continue;
        }
        let list: Vec<&RawValue> = list
            .and_then(|it| serde_json::from_str(it.get()).ok())
            .context("`features` is not a list")?;
        for text in list {
            let number = features.len();
            add(&serde_json::from_str(text.get())?, &mut features)
                .with_context(|| format!("feature {number}"))?;
        }
    }
    Ok(Layer { features, counted: "feature", system })
}

fn named_system(crs: &Value) -> Result<CoordinateSystem> {
    match (crs["properties"]["name"].as_str().or(crs.as_str()), &crs["properties"]["code"]) {
        (Some(name), _) => Ok(CoordinateSystem::from_text(name)),
        (None, Value::Null) => bail!("its `crs` has no name"),
        (None, code) => {
            Ok(CoordinateSystem::from_text(&format!("EPSG:{}", code.to_string().trim_matches('"'))))
        }
    }
}

fn add(object: &Value, features: &mut Vec<Feature>) -> Result<()> {
    let mut parts = Vec::new();
    if object["type"] != "Feature" {
        collect(object, &mut parts)?;
        // Outside a feature, nothing says that several points belong together.
        let are_points = parts.iter().all(|part| matches!(part, Part::Point(_)));
        let groups = if are_points {
            parts.into_iter().map(|part| vec![part]).collect()
        } else {
            vec![parts]
        };
        groups
            .into_iter()
            .for_each(|parts| features.push(Feature::new(features.len() as u64, None, parts)));
        return Ok(());
    }
    if !object["geometry"].is_null() {
        collect(&object["geometry"], &mut parts)?;
    }
    let name = object["properties"].as_object().and_then(|properties| {
        match properties.values().nth(name_field(properties.keys().map(String::as_str))?)? {
            Value::String(name) => Some(name.clone()),
            other => other.is_number().then(|| other.to_string()),
        }
    });
    features.push(Feature::new(features.len() as u64, name.as_deref(), parts));
    Ok(())
}

fn collect(geometry: &Value, parts: &mut Vec<Part>) -> Result<()> {
    let (coordinates, line, rings) = (
        &geometry["coordinates"],
        |it: &Value| each(it, point),
        |it: &Value| each(it, |ring| each(ring, point)),
    );
    match geometry["type"].as_str().context("expected a GeoJSON object, which has a `type`")? {
        "Point" if coordinates.as_array().is_some_and(Vec::is_empty) => {}
        "Point" => parts.push(Part::Point(point(coordinates)?)),
        "MultiPoint" => parts.extend(line(coordinates)?.into_iter().map(Part::Point)),
        "LineString" => parts.push(Part::Line(line(coordinates)?)),
        "MultiLineString" => parts.extend(rings(coordinates)?.into_iter().map(Part::Line)),
        "Polygon" => parts.push(Part::Polygon(rings(coordinates)?)),
        "MultiPolygon" => parts.extend(each(coordinates, rings)?.into_iter().map(Part::Polygon)),
        "GeometryCollection" => _ = each(&geometry["geometries"], |it| collect(it, parts))?,
        other => {
            bail!("expected points, lines or polygons, found a {}", clipped(&visible(other), 40))
        }
    }
    Ok(())
}

fn each<T>(list: &Value, read: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
    list.as_array().with_context(|| found("a list", list))?.iter().map(read).collect()
}

fn point(position: &Value) -> Result<Point> {
    let (x, y) = position[0]
        .as_f64()
        .zip(position[1].as_f64())
        .with_context(|| found("[x, y]", position))?;
    Ok(Point { x, y })
}

fn found(expected: &str, value: &Value) -> String {
    format!("expected {expected}, found {}", clipped(&value.to_string(), 40))
}
