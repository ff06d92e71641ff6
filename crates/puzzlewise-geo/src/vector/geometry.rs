//! The parts that a feature is made of.

use geo_traits::{
    CoordTrait, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait,
    MultiLineStringTrait, MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};

use crate::place::Point;

pub enum Part {
    Point(Point),
    Line(Vec<Point>),
    /// Its rings. A point is inside if it is in an odd number of them.
    Polygon(Vec<Vec<Point>>),
}

impl Part {
    /// Each line or ring.
    pub fn chains(&self) -> impl Iterator<Item = &[Point]> + Clone {
        let (single, rings): (Option<&[Point]>, &[Vec<Point>]) = match self {
            Self::Point(point) => (Some(std::slice::from_ref(point)), &[]),
            Self::Line(points) => (Some(points), &[]),
            Self::Polygon(rings) => (None, rings),
        };
        single.into_iter().chain(rings.iter().map(Vec::as_slice))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.chains().flatten().copied()
    }
}

/// Adds the parts of well-known text or binary.
pub fn collect(geometry: &impl GeometryTrait<T = f64>, parts: &mut Vec<Part>) {
    match geometry.as_type() {
        GeometryType::Point(it) => parts.extend(point(it)),
        GeometryType::MultiPoint(it) => parts.extend(it.points().filter_map(|it| point(&it))),
        GeometryType::LineString(it) => parts.push(Part::Line(chain(it))),
        GeometryType::MultiLineString(it) => {
            parts.extend(it.line_strings().map(|it| Part::Line(chain(&it))))
        }
        GeometryType::Polygon(it) => parts.push(polygon(it)),
        GeometryType::MultiPolygon(it) => parts.extend(it.polygons().map(|it| polygon(&it))),
        GeometryType::GeometryCollection(it) => it.geometries().for_each(|it| collect(&it, parts)),
        GeometryType::Rect(_) | GeometryType::Triangle(_) | GeometryType::Line(_) => {
            unreachable!("neither format has these")
        }
    }
}

fn point(point: &impl PointTrait<T = f64>) -> Option<Part> {
    point.coord().map(|it| Part::Point(Point { x: it.x(), y: it.y() }))
}

fn chain(line: &impl LineStringTrait<T = f64>) -> Vec<Point> {
    line.coords().map(|it| Point { x: it.x(), y: it.y() }).collect()
}

fn polygon(polygon: &impl PolygonTrait<T = f64>) -> Part {
    Part::Polygon(
        polygon
            .exterior()
            .into_iter()
            .chain(polygon.interiors())
            .map(|ring| chain(&ring))
            .collect(),
    )
}
