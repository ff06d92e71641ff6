//! Bringing features into a map's coordinates, and results into longitude and latitude.
//!
//! As in GDAL, only the vertices are converted, and straight lines join them on the map.

use anyhow::{Context, Result, bail, ensure};
use puzzlewise_text::{Advice, Mention};

use super::Map;
use crate::host::{Host, Refusal};
use crate::place::{Conversion, CoordinateSystem, Extent, Kind, Point, Unit};
use crate::vector::{Feature, Features, Part, Stated};

const NAME_THE_SYSTEM: &str = "name the columns lon and lat, or give the file a .prj file";

/// A file's features in a map's coordinates.
pub struct Projected {
    pub name: String,
    pub counted: &'static str,
    pub features: Vec<Feature>,
    /// For each feature, its first point as the file has it. It is `None` if there is no geometry.
    pub originals: Vec<Option<Point>>,
    /// What may be wrong, should they lie outside the map.
    pub doubt: Option<Advice>,
}

impl Map {
    pub(super) fn project(&self, features: Features, host: &dyn Host) -> Result<Projected> {
        let Features { name, mut features, counted, system } = features;
        features
            .iter_mut()
            .for_each(|feature| feature.parts.retain(|part| part.points().next().is_some()));
        let points =
            || features.iter().flat_map(|feature| feature.parts.iter().flat_map(Part::points));
        ensure!(
            points().all(|point| point.x.abs().max(point.y.abs()) < 1e15),
            "{name} has a coordinate that is huge, or not a number"
        );
        let originals =
            Vec::from_iter(features.iter().map(|feature| feature.parts.first()?.points().next()));
        let Some(first) = points().next() else { bail!("{name} has no geometry") };
        let source = self.source_of(system, &features, counted, &name, host)?;
        let is_stated = source.is_some();
        let Some(source) = source
            .filter(|source| !source.is_same(&self.georeference.system) || self.is_in_angles())
        else {
            let is_doubtful = !is_stated || self.holds(first.swapped(), None);
            let doubt = is_doubtful.then(|| self.advice_for(first, None, NAME_THE_SYSTEM.into()));
            return Ok(Projected { name, counted, features, originals, doubt });
        };
        let conversion = self
            .conversion(&source, &self.georeference.system)
            .with_context(|| format!("cannot place {name} on {}", self.name))?;
        let (canvas, middle) = (self.canvas()?, self.middle()?);
        for feature in &mut features {
            let mut parts = Vec::new();
            for part in std::mem::take(&mut feature.parts) {
                let pieces =
                    Vec::from_iter(part.chains().map(|chain| {
                        convert_chain(&conversion, chain, matches!(part, Part::Line(_)))
                    }));
                let is_whole = part
                    .chains()
                    .zip(&pieces)
                    .all(|(chain, pieces)| pieces.len() == 1 && pieces[0].len() == chain.len());
                let mut pieces = pieces.into_iter().flatten();
                match part {
                    Part::Point(_) => parts.extend(pieces.map(|piece| Part::Point(piece[0]))),
                    Part::Line(_) => parts.extend(pieces.map(Part::Line)),
                    Part::Polygon(_) if is_whole => parts.push(Part::Polygon(pieces.collect())),
                    Part::Polygon(_) => {
                        let around = Extent::of(
                            part.points().filter_map(|point| conversion.from.to_degrees(point)),
                        );
                        ensure!(
                            !around.contains(middle)
                                && pieces.all(|piece| piece
                                    .iter()
                                    .all(|&it| canvas.locate(it).is_none())),
                            "{counted} {} of {name} reaches too far around the globe for {}\nhelp: clip it to the area of the raster",
                            feature.number,
                            self.georeference.system.name
                        );
                    }
                }
            }
            feature.parts = parts;
        }
        let is_swapped = self.holds(first.swapped(), Some(&conversion));
        Ok(Projected {
            name,
            counted,
            features,
            originals,
            doubt: is_swapped
                .then(|| self.advice_for(first, Some(&conversion), NAME_THE_SYSTEM.into())),
        })
    }

    /// The system that a file's `features` are in, or `None` if they are the map's own.
    fn source_of(
        &self,
        stated: Stated,
        features: &[Feature],
        counted: &str,
        name: &str,
        host: &dyn Host,
    ) -> Result<Option<CoordinateSystem>> {
        let own = &self.georeference.system;
        let wgs84 = CoordinateSystem::wgs84();
        let points = || features.iter().flat_map(|it| it.parts.iter().flat_map(Part::points));
        let stray = features
            .iter()
            .find(|it| !it.parts.iter().flat_map(Part::points).all(Point::could_be_degrees));
        let fit_as_degrees = || {
            let conversion = self.conversion(wgs84, own);
            conversion.is_ok_and(|it| {
                points().any(|point| point.could_be_degrees() && self.holds(point, Some(&it)))
            })
        };
        let in_degrees = || self.needs_a_system(&format!("{name} is in longitude and latitude"));
        Ok(match (stated, &own.kind) {
            (Stated::Unit(metres), _) => {
                let fits =
                    |unit| matches!(unit, Unit::Metres(own) if (own / metres - 1.0).abs() < 1e-4);
                ensure!(
                    own.unit().is_none_or(fits),
                    "the header of {name} names another unit than {} has",
                    own.name
                );
                None
            }
            (Stated::Nothing, _) => {
                ensure!(
                    stray.is_some() || !self.hides_degrees() || !fit_as_degrees(),
                    "{name} names no coordinate system, and lies on {} both in degrees and in its units\n\
                     help: for degrees, {NAME_THE_SYSTEM}. Otherwise name a unit, as in `x (m)`",
                    self.name
                );
                None
            }
            (Stated::Degrees, Kind::Unknown) if self.has_minutes && stray.is_none() => {
                bail!(in_degrees())
            }
            (Stated::Degrees | Stated::UsuallyDegrees, Kind::Local(_) | Kind::Unknown) => None,
            (Stated::Degrees | Stated::UsuallyDegrees, _) => match stray {
                None => Some(wgs84.clone()),
                Some(stray) if !self.is_in_angles() && fit_as_degrees() => bail!(
                    "{name} is in longitude and latitude, but its {counted} {} cannot be",
                    stray.number
                ),
                Some(_) => None,
            },
            (Stated::System(system), _) if !system.is_known() => None,
            (Stated::System(system), Kind::Unknown) => {
                ensure!(!matches!(system.unit(), Some(Unit::Degrees(_))), in_degrees());
                host.note(&format!(
                    "{} names no coordinate system, so it is taken to have that of {name}",
                    self.name
                ));
                None
            }
            (Stated::System(system), _) => Some(system),
        })
    }

    pub(crate) fn needs_a_system(&self, since: &str) -> Refusal {
        let cause = format!("{since}, but {} names no coordinate system", self.name);
        Refusal::new(
            cause,
            Advice::new("to give it one, {}", [Mention::Set("crs", "EPSG:N".into())]),
        )
    }

    /// For points on the map. One of the two systems is the map's own.
    pub(crate) fn conversion<'a>(
        &self,
        from: &'a CoordinateSystem,
        to: &'a CoordinateSystem,
    ) -> Result<Conversion<'a>> {
        let size = self.placement()?.cell_size();
        let cell = match self.georeference.system.unit() {
            Some(Unit::Degrees(degrees)) => size.y * degrees * 111_000.0,
            Some(Unit::Metres(metres)) => size.x.min(size.y) * metres,
            None => 0.0,
        };
        Conversion::new(from, to, self.middle()?, cell)
    }

    /// In degrees, if the map is on a globe.
    fn middle(&self) -> Result<Point> {
        let Extent { least, greatest } = self.extent()?;
        let degrees = self
            .georeference
            .system
            .projection()
            .and_then(|it| it.to_degrees(least.midpoint(greatest)));
        Ok(degrees.unwrap_or(Point { x: f64::NAN, y: f64::NAN }))
    }

    fn is_in_angles(&self) -> bool {
        matches!(self.georeference.system.unit(), Some(Unit::Degrees(_)))
    }

    /// On a projected raster of a continent or the world, any degrees are also a point by the origin.
    pub(super) fn hides_degrees(&self) -> bool {
        matches!(self.georeference.system.unit(), Some(Unit::Metres(_)))
            && self.extent().is_ok_and(|it| it.greatest.x - it.least.x >= 100_000.0)
    }

    fn holds(&self, point: Point, conversion: Option<&Conversion<'_>>) -> bool {
        let point = conversion.map_or(Some(point), |conversion| conversion.apply(point));
        point.zip(self.canvas().ok()).is_some_and(|(point, canvas)| canvas.locate(point).is_some())
    }

    /// For a `point` that lies outside the map after its `conversion`.
    pub(super) fn advice_for(
        &self,
        point: Point,
        conversion: Option<&Conversion<'_>>,
        for_degrees: Advice,
    ) -> Advice {
        let (own, wgs84) = (&self.georeference.system, CoordinateSystem::wgs84());
        let is_projected =
            conversion.is_none() && !self.extent().is_ok_and(|extent| extent.could_be_degrees());
        let from_degrees = self.conversion(wgs84, own).ok().filter(|_| is_projected);
        if self.holds(point.swapped(), conversion) {
            format!("x and y seem to be swapped. X, or longitude, comes first: {}", point.swapped())
                .into()
        } else if is_projected && point.could_be_degrees() && !own.is_known() {
            let advice =
                "the point seems to be in degrees, but the raster names no coordinate system: {}";
            Advice::new(advice, [Mention::Set("crs", "EPSG:N".into())])
        } else if from_degrees.is_some_and(|it| {
            [point, point.swapped()].into_iter().any(|point| self.holds(point, Some(&it)))
        }) {
            Advice::from("the point seems to be in degrees: ").then(for_degrees)
        } else if conversion.is_some() {
            "check that the point and the raster are of the same area".into()
        } else {
            "give X,Y in the raster's own coordinate system, or in a file that names another".into()
        }
    }
}

/// The pieces of `chain` that the map's projection can show. Far from its area, a projection may
/// fail, or tear a segment apart so that it seems to cross the map.
fn convert_chain(conversion: &Conversion<'_>, chain: &[Point], is_line: bool) -> Vec<Vec<Point>> {
    /// In metres. No shorter segment is torn.
    const LONG: f64 = 1e6;
    let (mut pieces, mut last) = (Vec::<Vec<Point>>::new(), None::<(Point, Point)>);
    for &original in chain {
        let mut point = conversion.apply(original);
        let is_joined = match (last, &mut point, conversion.to.unit) {
            (Some((_, before)), Some(point), Unit::Degrees(size)) => {
                // A step of over half a turn crosses the antimeridian, unless it is the side of a wide box.
                let turns = (point.x - before.x) * size / 360.0;
                let is_wide =
                    conversion.from.unit == conversion.to.unit && (!is_line || turns.abs() == 1.0);
                point.x -= if is_wide { 0.0 } else { turns.round() * 360.0 / size };
                true
            }
            (Some((earlier, before)), Some(point), Unit::Metres(metres)) => {
                let (length, middle) = (before.distance(*point), before.midpoint(*point));
                let is_near = |it: Point| it.distance(middle) < length / 4.0;
                length * metres < LONG
                    || conversion.apply(earlier.midpoint(original)).is_some_and(is_near)
            }
            _ => false,
        };
        match (point, pieces.last_mut()) {
            (Some(point), Some(piece)) if is_joined => piece.push(point),
            (point, _) => pieces.extend(point.map(|point| vec![point])),
        }
        last = point.map(|point| (original, point));
    }
    pieces
}
