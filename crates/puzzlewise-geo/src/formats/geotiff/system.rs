//! The coordinate system that a GeoTIFF's keys give. The numbers are those of the OGC standard.

use geotiff_core::geokeys::{
    GEOG_ANGULAR_UNITS, GEOG_CITATION, GEOG_GEODETIC_DATUM, GEOGRAPHIC_TYPE, GT_CITATION,
    GT_MODEL_TYPE, GT_RASTER_TYPE, PROJ_CITATION, PROJ_COORD_TRANS, PROJ_LINEAR_UNITS,
    PROJECTED_CS_TYPE, PROJECTION,
};
use geotiff_core::{GeoKeyDirectory, ModelType};
use puzzlewise_text::{clipped, visible};

use crate::place::{CoordinateSystem, Kind, Projection, Unit};

pub const USER_DEFINED: u16 = 32767;

/// ArcGIS and GDAL read well-known text from a citation that starts with this.
pub const TEXT_PREFIX: &str = "ESRI PE String = ";

const ANGULAR_UNIT_SIZE: u16 = 2055;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const TO_WGS84: u16 = 2062;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// Writers differ in which key holds a parameter. The first one that a file has is used.
const PARALLELS: [u16; 2] = [3078, 3079];
const LONGITUDE: &[u16] = &[3080, 3084, 3088, 3095];
const LATITUDE: &[u16] = &[3081, 3085, 3089];
const EASTING: &[u16] = &[3082, 3086, 3090];
const NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE: &[u16] = &[3092, 3093];
const AZIMUTH: u16 = 3094;
const GRID_ANGLE: u16 = 3096;

/// `citations` has all of the keys' text. The result has no definition.
pub fn read(keys: &GeoKeyDirectory, citations: &str) -> Option<CoordinateSystem> {
    let (keys, citation) = (
        Keys(keys),
        [PROJ_CITATION, GT_CITATION, GEOG_CITATION].iter().find_map(|&key| keys.get_ascii(key)),
    );
    let text = citations.split_once(TEXT_PREFIX).and_then(|(_, rest)| rest.split('|').next());
    let is_projected = match keys.0.get_short(GT_MODEL_TYPE).map(ModelType::from_code) {
        Some(ModelType::Projected) => true,
        Some(ModelType::Geographic) => false,
        _ if text.is_some() && keys.code(PROJECTED_CS_TYPE).is_none() => {
            return text.map(CoordinateSystem::from_text);
        }
        _ if keys.0.get(PROJECTED_CS_TYPE).is_some() => true,
        None if keys.code(GEOGRAPHIC_TYPE).is_some() => false,
        _ if keys.0.keys.iter().all(|key| [GT_RASTER_TYPE, GT_MODEL_TYPE].contains(&key.id)) => {
            return None;
        }
        _ => return Some(keys.local()),
    };
    let unit = if is_projected {
        keys.linear_unit().map(Unit::Metres)
    } else {
        keys.angular_unit().map(Unit::Degrees)
    };
    if let Some(code) = keys.code(if is_projected { PROJECTED_CS_TYPE } else { GEOGRAPHIC_TYPE }) {
        let mut system = CoordinateSystem::from_code(code);
        match (system.projection(), unit) {
            // As in GDAL, the key for the unit overrides the code.
            (Some(projection), Some(unit)) if differ(projection.unit, unit) => {
                let kind = Kind::of(Some(projection.clone().with_unit(unit)));
                system = CoordinateSystem {
                    name: format!("{} in another unit", system.name),
                    kind,
                    ..CoordinateSystem::default()
                };
            }
            (None, _) if !Projection::is_misread(Some(code)) => {
                system = text.map_or(system, CoordinateSystem::from_text)
            }
            _ => {}
        }
        return Some(system);
    }
    // Some writers say no more than that the raster is on some plane.
    if is_projected
        && text.is_none()
        && keys.0.get(PROJ_COORD_TRANS).is_none()
        && keys.code(PROJECTION).is_none()
    {
        return Some(keys.local());
    }
    let from_text =
        text.map(CoordinateSystem::from_text).filter(|system| system.projection().is_some());
    from_text.or_else(|| {
        let name = citation.unwrap_or("a user-defined system").split('|').next()?;
        let projection = keys
            .user_defined(is_projected)
            .map(|it| unit.map_or(it.clone(), |unit| it.with_unit(unit)));
        let name = format!("`{}`", clipped(&visible(name), 60));
        Some(CoordinateSystem { name, kind: Kind::of(projection), ..CoordinateSystem::default() })
    })
}

fn differ(one: Unit, other: Unit) -> bool {
    matches!((one, other), (Unit::Metres(a), Unit::Metres(b)) | (Unit::Degrees(a), Unit::Degrees(b)) if (a / b - 1.0).abs() > 1e-9)
}

/// The metres in the unit with this EPSG code.
pub fn metres_in(unit: u16) -> Option<f64> {
    Some(match unit {
        9001 => 1.0,
        9002 => 0.3048,
        9003 => 1200.0 / 3937.0,
        9005 => 0.304_797_265_4,
        9014 => 1.8288,
        9030 => 1852.0,
        9035 => 6_336_000.0 / 3937.0,
        9036 => 1000.0,
        9093 => 1609.344,
        9096 => 0.9144,
        _ => return None,
    })
}

struct Keys<'a>(&'a GeoKeyDirectory);

impl Keys<'_> {
    fn code(&self, key: u16) -> Option<u32> {
        self.0.get_short(key).filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from)
    }

    fn number(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|&key| self.0.get_double(key)?.first().copied())
    }

    fn linear_unit(&self) -> Option<f64> {
        let size =
            || self.number(&[LINEAR_UNIT_SIZE]).filter(|metres| (1e-9..1e9).contains(metres));
        metres_in(self.0.get_short(PROJ_LINEAR_UNITS)?).or_else(size)
    }

    fn angular_unit(&self) -> Option<f64> {
        match self.0.get_short(GEOG_ANGULAR_UNITS)? {
            9101 => Some(1_f64.to_degrees()),
            9103 => Some(1.0 / 60.0),
            9104 => Some(1.0 / 3600.0),
            9105 | 9106 => Some(0.9),
            USER_DEFINED => self
                .number(&[ANGULAR_UNIT_SIZE])
                .map(f64::to_degrees)
                .filter(|it| (it - 1.0).abs() > 1e-6),
            _ => Some(1.0),
        }
    }

    fn local(&self) -> CoordinateSystem {
        let kind = Kind::Local(self.linear_unit().unwrap_or(1.0));
        CoordinateSystem { name: "a local system".into(), kind, ..CoordinateSystem::default() }
    }

    fn user_defined(&self, is_projected: bool) -> Option<Projection> {
        let base = self.code(GEOGRAPHIC_TYPE).and_then(Projection::from_code);
        let code =
            base.as_ref().and_then(|base| base.datum.code).or(self.code(GEOG_GEODETIC_DATUM));
        let registered = code.and_then(proj_core::lookup_datum_epsg).map(|it| it.ellipsoid());
        let (major, flattening) =
            (self.number(&[SEMI_MAJOR_AXIS]), self.number(&[INVERSE_FLATTENING]));
        let mut text = match (major, self.number(&[SEMI_MINOR_AXIS]), flattening, registered) {
            (Some(major), Some(minor), ..) => format!("+a={major} +b={minor}"),
            (Some(major), _, Some(inverse), _) if inverse != 0.0 => {
                format!("+a={major} +rf={inverse}")
            }
            (Some(radius), ..) => format!("+R={radius}"),
            (.., Some(it)) => format!("+a={} +b={}", it.semi_major_axis(), it.b()),
            _ if self.code(ELLIPSOID).is_none_or(|code| [7019, 7030].contains(&code)) => {
                "+ellps=WGS84".into()
            }
            _ => return None,
        };
        let declared = self
            .0
            .get_double(TO_WGS84)
            .map(|it| Vec::from_iter(it.iter().map(f64::to_string)).join(","));
        if let Some(shift) = declared.clone().or_else(|| base.as_ref()?.datum.shift.clone()) {
            text += &format!(" +towgs84={shift}");
        }
        let of_base = || Some(base.as_ref()?.to_degrees(crate::place::Point { x: 0.0, y: 0.0 })?.x);
        let meridian = of_base().or(self
            .number(&[PRIME_MERIDIAN_LONGITUDE])
            .map(|it| it * self.angular_unit().unwrap_or(1.0)));
        let method = if is_projected { self.method()? } else { "longlat".into() };
        let text = format!("+proj={method} {text} +pm={}", meridian.unwrap_or(0.0));
        Projection::from_proj4(&text, code.filter(|_| declared.is_none()))
    }

    /// The name of the projection in a PROJ string, with its parameters.
    fn method(&self) -> Option<String> {
        match self.code(PROJECTION) {
            Some(code @ 16001..=16060) => return Some(format!("utm +zone={}", code - 16000)),
            Some(code @ 16101..=16160) => {
                return Some(format!("utm +south +zone={}", code - 16100));
            }
            _ => {}
        }
        let number = |keys: &[u16]| self.number(keys).unwrap_or(0.0);
        let (longitude, latitude, scale) =
            (number(LONGITUDE), number(LATITUDE), self.number(SCALE).unwrap_or(1.0));
        let [first, second] = PARALLELS.map(|key| number(&[key]));
        let oblique = || {
            let angle = self.number(&[GRID_ANGLE, AZIMUTH]).unwrap_or(0.0);
            format!(
                "omerc +lat_0={latitude} +lonc={longitude} +alpha={} +gamma={angle} +k={scale}",
                number(&[AZIMUTH])
            )
        };
        let at_origin = |name: &str| format!("{name} +lat_0={latitude} +k={scale}");
        let cone = |name: &str| format!("{name} +lat_0={latitude} +lat_1={first} +lat_2={second}");
        let method = match self.0.get_short(PROJ_COORD_TRANS)? {
            1 => at_origin("tmerc"),
            3 => oblique() + " +no_uoff",
            7 if first != 0.0 => format!("merc +lat_ts={first}"),
            7 => format!("merc +k={scale}"),
            8 => cone("lcc"),
            9 => at_origin(&format!("lcc +lat_1={latitude}")),
            10 => at_origin("laea"),
            11 => cone("aea"),
            12 => at_origin("aeqd"),
            13 => cone("eqdc"),
            14 => at_origin("stere"),
            15 if latitude.abs() == 90.0 => at_origin("stere"),
            15 => format!("stere +lat_0={} +lat_ts={latitude}", 90_f64.copysign(latitude)),
            16 => at_origin("sterea"),
            17 => format!("eqc +lat_ts={first} +lat_0={latitude}"),
            18 => at_origin("cass"),
            19 => at_origin("gnom"),
            20 => "mill".into(),
            21 => at_origin("ortho"),
            22 => at_origin("poly"),
            23 => "robin".into(),
            24 => "sinu".into(),
            27 => at_origin("tmerc +axis=wsu"),
            28 => format!("cea +lat_ts={first}"),
            9815 => oblique(),
            _ => return None,
        };
        let [east, north] =
            [EASTING, NORTHING].map(|keys| number(keys) * self.linear_unit().unwrap_or(1.0));
        Some(format!("{method} +lon_0={longitude} +x_0={east} +y_0={north}"))
    }
}
