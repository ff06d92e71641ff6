//! The shift from a datum to WGS 84. It is the one that PROJ takes when it has no grid files.

use proj_core::{AreaOfUse, Coord, CoordinateOperation, CrsDef, GeographicCrsDef, OperationMethod};
use proj4rs::Proj;

use super::Point;

const EARTH_RADIUS: f64 = 6_378_137.0;

/// In metres: how far an old datum may be from WGS 84, and how good a shift usually is.
const UNKNOWN_SHIFT: f64 = 1000.0;
const USUAL_ACCURACY: f64 = 10.0;

/// Datums that count from Paris, Ferro, Rome and the like, each with its twin that counts from Greenwich.
/// The older Swiss datums have their successor, whose shift is the same.
#[rustfmt::skip]
const TWINS: [(u32, u32); 17] = [
    (6149, 6150), (6801, 6150), (6802, 6218), (6803, 6207), (6804, 6257), (6805, 6312), (6806, 6265),
    (6807, 6275), (6809, 6215), (6810, 6297), (6811, 6304), (6813, 6211), (6814, 6308),
    (6815, 6120), (6816, 6223), (6817, 6273), (6818, 6156),
];

/// The register's shift for it is 160 m from PROJ's.
const KERTAU_RSO: u32 = 6751;

/// WGS 84, and then ETRS89, which is all that some of Europe's datums have a shift to.
const TARGETS: [u32; 2] = [4326, 4258];

#[derive(Clone, PartialEq)]
pub struct Datum {
    /// In the EPSG register.
    pub code: Option<u32>,
    /// The shift that the file gives, as three or seven numbers with commas between them.
    pub shift: Option<String>,
    /// The equatorial and the polar, in metres.
    pub radii: (f64, f64),
}

pub struct Shift {
    /// Longitude and latitude on the datum. It is `None` if they are taken as those of WGS 84.
    pub system: Option<Proj>,
    /// In metres.
    pub accuracy: f64,
}

impl Datum {
    pub fn is_on_earth(&self) -> bool {
        (self.radii.0 / EARTH_RADIUS - 1.0).abs() < 0.01
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self == other || (self.code.is_some() && self.code == other.code)
    }

    /// The best for a place in degrees.
    pub fn shift_near(&self, place: Point) -> Shift {
        let (equatorial, polar) = self.radii;
        let declared = || Some((self.shift.clone()?, 0.0));
        let Some((numbers, accuracy)) = self.registered_shift(place).or_else(declared) else {
            // A datum on GRS 80 was surveyed with satellites, and a sphere only serves a projection.
            let is_modern = equatorial == polar || (equatorial - EARTH_RADIUS).abs() < 1.0;
            return Shift { system: None, accuracy: if is_modern { 0.0 } else { UNKNOWN_SHIFT } };
        };
        // Every GIS takes NAD83, ETRS89 and their like for WGS 84, though continents drift.
        if numbers.split(',').all(|number| number.parse() == Ok(0.0))
            && (equatorial - EARTH_RADIUS).abs() < 1.0
        {
            return Shift { system: None, accuracy: 0.0 };
        }
        let text = format!("+proj=longlat +a={equatorial} +b={polar} +towgs84={numbers}");
        let system = Proj::from_proj_string(&text).ok();
        Shift { accuracy: if system.is_some() { accuracy } else { UNKNOWN_SHIFT }, system }
    }

    fn registered_shift(&self, place: Point) -> Option<(String, f64)> {
        let code = self.code.filter(|&code| code != KERTAU_RSO)?;
        let datum = proj_core::lookup_datum_epsg(
            TWINS.iter().find(|twins| twins.0 == code).map_or(code, |twins| twins.1),
        )?;
        let source = CrsDef::Geographic(GeographicCrsDef::new(0, datum, ""));
        let size = |area: &AreaOfUse| {
            (area.east - area.west).rem_euclid(360.001) * (area.north - area.south)
        };
        let candidate = |operation: CoordinateOperation| {
            let area = operation
                .areas_of_use
                .iter()
                .find(|area| area.contains_point(Coord::new(place.x, place.y)))?;
            let numbers = match operation.method {
                _ if operation.deprecated || operation.superseded => return None,
                OperationMethod::Identity => "0,0,0".into(),
                OperationMethod::Helmert { params: it } => {
                    [it.dx(), it.dy(), it.dz(), it.rx(), it.ry(), it.rz(), it.ds()]
                        .map(|it| it.to_string())
                        .join(",")
                }
                _ => return None,
            };
            Some((numbers, operation.accuracy.map_or(USUAL_ACCURACY, |it| it.meters), size(area)))
        };
        let best = TARGETS.into_iter().filter_map(proj_core::lookup_epsg).find_map(|target| {
            let candidates =
                proj_core::operations_between(&source, &target).into_iter().filter_map(candidate);
            candidates.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))
        })?;
        Some((best.0, best.1))
    }
}
