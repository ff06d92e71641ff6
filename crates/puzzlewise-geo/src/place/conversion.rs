//! From one coordinate system to another, through WGS 84 if their datums differ.

use anyhow::{Context, Result, ensure};
use proj4rs::Proj;

use super::projection::reproject;
use super::{CoordinateSystem, Point, Projection};

pub struct Conversion<'a> {
    pub from: &'a Projection,
    pub to: &'a Projection,
    /// Longitude and latitude on the two datums, if they differ.
    datums: Option<[Proj; 2]>,
}

impl<'a> Conversion<'a> {
    /// For points near a `place` in degrees. It is refused unless it is good to a `cell`, in metres.
    pub fn new(
        from: &'a CoordinateSystem,
        to: &'a CoordinateSystem,
        place: Point,
        cell: f64,
    ) -> Result<Self> {
        let projection = |system: &'a CoordinateSystem| {
            system.projection().with_context(|| {
                format!("{} cannot be converted to another coordinate system", system.name)
            })
        };
        let (names, from, to) = ([&from.name, &to.name], projection(from)?, projection(to)?);
        if from.datum.is_same(&to.datum) {
            return Ok(Self { from, to, datums: None });
        }
        let shifts = [from, to].map(|it| it.datum.shift_near(place));
        for (projection, name) in [from, to].into_iter().zip(names) {
            ensure!(projection.datum.is_on_earth(), "{name} is not on the Earth");
        }
        let (accuracy, worse) = (
            shifts[0].accuracy + shifts[1].accuracy,
            usize::from(shifts[0].accuracy < shifts[1].accuracy),
        );
        ensure!(
            accuracy <= cell,
            "the datum of {} can be converted here only to within {accuracy} m, but a cell is {} m\n\
             help: give points in the raster's own system, and write routes as .csv",
            names[worse],
            (cell * 100.0).round() / 100.0
        );
        if shifts.iter().all(|shift| shift.system.is_none()) {
            return Ok(Self { from, to, datums: None });
        }
        let wgs84 = Proj::from_proj_string("+proj=longlat +datum=WGS84")?;
        Ok(Self {
            from,
            to,
            datums: Some(shifts.map(|shift| shift.system.unwrap_or_else(|| wgs84.clone()))),
        })
    }

    pub fn apply(&self, point: Point) -> Option<Point> {
        let mut degrees = self.from.to_degrees(point)?;
        if let Some([from, to]) = &self.datums {
            degrees =
                reproject(from, to, degrees.scaled(1_f64.to_radians()))?.scaled(1_f64.to_degrees());
        }
        self.to.project(degrees)
    }
}
