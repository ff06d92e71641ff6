//! A coordinate system as text: a code, well-known text, or the older format of ArcInfo.

use proj4wkt::builder::Node;
use proj4wkt::{Builder, Formatter};
use puzzlewise_text::{clipped, visible};

use super::{CoordinateSystem, Definition, Kind, Projection, Unit};

const US_FOOT: f64 = 1200.0 / 3937.0;

/// The parser of well-known text calls itself for each bracket.
const MAX_BRACKETS: usize = 1000;

impl CoordinateSystem {
    pub(crate) fn from_text(text: &str) -> Self {
        let (text, upper) = (text.trim(), text.trim().to_uppercase());
        let own_name = text.split('"').nth(1).or(text.lines().next()).unwrap_or_default();
        let mut system = match code(&upper) {
            Some(code) => Self::from_code(code),
            None => {
                Self { name: format!("`{}`", clipped(&visible(own_name), 60)), ..Self::default() }
            }
        };
        if system.projection().is_none() && !Projection::is_misread(system.code) {
            system.kind = match upper.split(['[', ' ']).next().unwrap_or_default() {
                "" => return Self::default(),
                "LOCAL_CS" | "ENGCRS" | "ENGINEERINGCRS" => {
                    Kind::Local(first_unit(&upper).unwrap_or(1.0))
                }
                _ if upper.starts_with("PROJECTION") => {
                    arc_info(&upper).unwrap_or(Kind::Unsupported)
                }
                _ if text.starts_with('+') => Kind::of(Projection::from_proj4(text, None)),
                _ => Kind::of(well_known_text(text)),
            };
        }
        Self { definition: Definition::Text(text.into()), ..system }
    }

    /// The metres in the unit of heights, if its text gives one.
    pub(crate) fn vertical_unit(&self) -> Option<f64> {
        let Definition::Text(text) = &self.definition else { return None };
        let text = text.to_uppercase();
        let in_feet = text
            .lines()
            .any(|line| line.split_whitespace().eq(["ZUNITS", "FEET"]))
            .then_some(US_FOOT);
        in_feet.or_else(|| {
            ["VERT_CS[", "VERTCS[", "VERTCRS["]
                .iter()
                .find_map(|key| first_unit(text.split_once(key)?.1))
        })
    }
}

/// That of a name such as `urn:ogc:def:crs:EPSG::32633`, or of the whole of some well-known text,
/// which is its last item.
fn code(text: &str) -> Option<u32> {
    let text = text.replace(char::is_whitespace, "");
    if let Some(items) = text.strip_suffix("]]") {
        return items.rsplit_once("[\"EPSG\",")?.1.trim_matches('"').parse().ok();
    }
    match text.rsplit([':', '/']).next()? {
        "CRS84" | "CRS84H" => Some(4326),
        "CRS83" => Some(4269),
        "CRS27" => Some(4267),
        last => last.parse().ok().filter(|_| text.contains("EPSG") && !text.contains([',', '+'])),
    }
}

fn first_unit(text: &str) -> Option<f64> {
    let number = text.split_once("UNIT[")?.1.split([',', ']']).nth(1)?;
    number.trim().parse().ok().filter(|metres| (1e-9..1e9).contains(metres))
}

fn well_known_text(text: &str) -> Option<Projection> {
    let text = Some(text).filter(|text| text.matches(['[', '(']).count() < MAX_BRACKETS)?;
    let (node, mut proj4) = (Builder::new().parse(text).ok()?, Vec::new());
    Formatter::new(&mut proj4).format(&node).ok()?;
    // GDAL writes Web Mercator as the ordinary Mercator, and corrects that in an extension.
    let proj4 = match &node {
        Node::PROJCRS(system) if system.proj4_extension.is_some() => system.proj4_extension?,
        _ => str::from_utf8(&proj4).ok()?,
    };
    let name = text
        .split_once("DATUM[")
        .or(text.split_once("ENSEMBLE["))
        .and_then(|it| it.1.split('"').nth(1));
    let datum =
        name.and_then(proj_core::lookup_datum_code_for_name).filter(|_| !text.contains("TOWGS84["));
    let projection = Projection::from_proj4(proj4, datum)?;
    let Node::GEOGCRS(system) = &node else { return Some(projection) };
    // The degree is written to a few figures.
    let degrees = system
        .unit
        .as_ref()
        .map(|unit| unit.factor.to_degrees())
        .filter(|it| (it - 1.0).abs() > 1e-6);
    Some(projection.with_unit(Unit::Degrees(degrees.unwrap_or(1.0))))
}

/// Lines of a key and a value, and then one parameter a line. An angle is degrees, minutes and seconds.
fn arc_info(text: &str) -> Option<Kind> {
    let (header, parameters) = text.split_once("PARAMETERS").unwrap_or((text, ""));
    let value = |key| header.lines().find_map(|line| Some(line.trim().strip_prefix(key)?.trim()));
    let number = |line: &str| {
        let words = line.split("/*").next()?.split_whitespace().zip([1.0, 60.0, 3600.0]);
        let size: f64 = words
            .map(|(word, parts)| Some(word.parse::<f64>().ok()?.abs() / parts))
            .sum::<Option<_>>()?;
        Some(if line.starts_with('-') { -size } else { size })
    };
    let numbers: Vec<_> = parameters
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(number)
        .collect::<Option<_>>()?;
    let unit = match value("UNITS").unwrap_or("METERS") {
        "METERS" => Unit::Metres(1.0),
        "FEET" => Unit::Metres(US_FOOT),
        "DD" => Unit::Degrees(1.0),
        "DS" => Unit::Degrees(1.0 / 3600.0),
        _ => return None,
    };
    let (method, keys): (String, &[&str]) = match (value("PROJECTION")?, unit) {
        ("GEOGRAPHIC", Unit::Degrees(_)) => ("longlat".into(), &[]),
        (_, Unit::Degrees(_)) => return None,
        // Its zones are not known here, but all are true to scale.
        ("STATEPLANE", Unit::Metres(metres)) => return Some(Kind::Local(metres)),
        ("UTM", _) => {
            let (zone, shift): (i32, f64) =
                (value("ZONE")?.parse().ok()?, value("YSHIFT").unwrap_or("0").parse().ok()?);
            (
                format!(
                    "utm +zone={}{}",
                    zone.abs(),
                    if zone < 0 || shift == 1e7 { " +south" } else { "" }
                ),
                &[],
            )
        }
        ("ALBERS", _) => ("aea".into(), &["lat_1", "lat_2", "lon_0", "lat_0", "x_0", "y_0"]),
        ("LAMBERT", _) => ("lcc".into(), &["lat_1", "lat_2", "lon_0", "lat_0", "x_0", "y_0"]),
        ("TRANSVERSE", _) => ("tmerc".into(), &["k", "lon_0", "lat_0", "x_0", "y_0"]),
        _ => return None,
    };
    let settings: String =
        keys.iter().zip(&numbers).map(|(key, number)| format!(" +{key}={number}")).collect();
    let datum = match value("DATUM") {
        Some("NAD27") => Some(6267),
        Some("NAD83") => Some(6269),
        Some("WGS84") => Some(6326),
        name => name.and_then(proj_core::lookup_datum_code_for_name),
    };
    // ArcInfo's default is Clarke's of 1866.
    let ellipsoid = match (datum.and_then(proj_core::lookup_datum_epsg), value("SPHEROID")) {
        (Some(datum), _) => {
            format!("+a={} +b={}", datum.ellipsoid().semi_major_axis(), datum.ellipsoid().b())
        }
        (None, Some("WGS84" | "GRS80" | "GRS1980")) => "+ellps=GRS80".into(),
        (None, None | Some("CLARKE1866")) => "+ellps=clrk66".into(),
        (None, Some(_)) => return None,
    };
    let projection =
        Projection::from_proj4(&format!("+proj={method}{settings} {ellipsoid}"), datum)?;
    (numbers.len() >= keys.len()).then(|| Kind::of(Some(projection.with_unit(unit))))
}

#[test]
fn only_the_code_of_the_whole_system_counts() {
    let earth =
        r#"GEOGCS["WGS 84", DATUM["D", SPHEROID["S", 6378137, 298.3]], AUTHORITY["EPSG", "4326"]]"#;
    let projected = format!(r#"PROJCS["UTM",{earth},UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#);
    let names = [
        earth,
        &projected,
        "urn:ogc:def:crs:OGC:1.3:CRS84",
        "http://www.opengis.net/def/crs/EPSG/0/2056",
    ];
    assert_eq!(
        names.map(|text| code(&text.to_uppercase())),
        [Some(4326), None, Some(4326), Some(2056)]
    );
}
