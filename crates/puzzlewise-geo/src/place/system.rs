//! A coordinate system: what it is called, what it means, and how its file wrote it.

use std::sync::LazyLock;

use super::{Projection, Unit};

const WGS84: u32 = 4326;

#[derive(Clone, Default)]
pub struct CoordinateSystem {
    /// For messages.
    pub name: String,
    /// In the EPSG register.
    pub code: Option<u32>,
    pub kind: Kind,
    pub definition: Definition,
}

#[derive(Clone, Default)]
pub enum Kind {
    /// The file names no system.
    #[default]
    Unknown,
    /// A flat plane with no known place. Its unit has this many metres.
    Local(f64),
    Globe(Box<Projection>),
    /// The file names a system, but not one that can be converted here.
    Unsupported,
}

/// As the input wrote it.
#[derive(Clone, Default)]
pub enum Definition {
    #[default]
    None,
    /// The tags of a GeoTIFF that hold its keys.
    GeoKeys(Vec<tiff_core::Tag>),
    /// The text of a `.prj` file, which is usually "well-known text".
    Text(String),
}

impl Kind {
    pub fn of(projection: Option<Projection>) -> Self {
        projection.map_or(Self::Unsupported, |projection| Self::Globe(Box::new(projection)))
    }
}

impl CoordinateSystem {
    pub(crate) fn wgs84() -> &'static Self {
        static SYSTEM: LazyLock<CoordinateSystem> =
            LazyLock::new(|| CoordinateSystem::from_code(WGS84));
        &SYSTEM
    }

    pub(crate) fn from_code(code: u32) -> Self {
        let (name, kind) = (format!("EPSG:{code}"), Kind::of(Projection::from_code(code)));
        Self { name, code: Some(code), kind, definition: Definition::None }
    }

    /// `EPSG:N` or `local`, as a user gives it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().to_uppercase();
        if text == "LOCAL" {
            return Ok(Self {
                name: "a local system".into(),
                kind: Kind::Local(1.0),
                ..Self::default()
            });
        }
        let code = text.strip_prefix("EPSG:").unwrap_or(&text).trim().parse();
        match Self::from_code(code.map_err(|_| "expected EPSG:N, such as EPSG:4326, or local")?) {
            Self { kind: Kind::Unsupported, name, .. } => {
                Err(format!("{name} is unknown, or cannot be converted"))
            }
            system => Ok(system),
        }
    }

    pub(crate) fn projection(&self) -> Option<&Projection> {
        if let Kind::Globe(projection) = &self.kind { Some(projection) } else { None }
    }

    pub(crate) fn is_known(&self) -> bool {
        !matches!(self.kind, Kind::Unknown)
    }

    /// `None` if it is not known.
    pub(crate) fn unit(&self) -> Option<Unit> {
        match &self.kind {
            Kind::Local(metres) => Some(Unit::Metres(*metres)),
            Kind::Globe(projection) => Some(projection.unit),
            Kind::Unknown | Kind::Unsupported => None,
        }
    }

    /// Whether coordinates need no conversion. If not, the two may still mean the same.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.code.is_some() && self.code == other.code)
            || matches!((&self.definition, &other.definition), (Definition::Text(one), Definition::Text(other)) if one == other)
            || matches!((&self.kind, &other.kind), (Kind::Local(one), Kind::Local(other)) if one == other)
    }
}
